"""The one step that adds a finished play to the state that earlier plays built.

The live commit, `try`, the backtest and every recomputation call `fold`. It is the only code,
outside `verify`, that builds priors, so they cannot disagree about what a play implies.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import PersonalBest, PlayKind
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import reads_of
from puzzlery._rules.content.sections import ACHIEVEMENTS, NEWS
from puzzlery._rules.content.structs import AggregateStat, Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.effects import Effects, Priors, Stats
from puzzlery._rules.evaluation.evaluate import add_priors, evaluate, evaluate_alone
from puzzlery._rules.fold.records import Record, RecordKey, Tally
from puzzlery._rules.fold.site_totals import Addition, SiteTotals
from puzzlery._rules.fold.streaks import StreakDays

Records = dict[RecordKey, Record]


@dataclass(slots=True)
class State:
    """What earlier plays have built. Whatever was not loaded into it starts empty."""

    # By player.
    records: defaultdict[int, Records] = field(default_factory=lambda: defaultdict(dict))
    # By puzzle.
    tallies: defaultdict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    site: SiteTotals = field(default_factory=SiteTotals)
    streak_days: StreakDays = field(default_factory=StreakDays)


class PlayFacts(NamedTuple):
    """All that the fold needs to know of a play."""

    deeds: PlayDeeds
    kind: PlayKind
    player_id: int = 0
    puzzle_id: int = 0
    # The puzzle's.
    date: dt.date = dt.date(2000, 1, 1)
    seconds_since_open: float | None = None
    on_voided_puzzle: bool = False
    # For a past play, the site's stats as its achievements saw them.
    site_seen: Stats | None = None


class Stage(NamedTuple):
    """Some rules, with the play's deeds as those rules' revision works them out."""

    augmentations: Augmentations
    deeds: PlayDeeds


class Rules(NamedTuple):
    resolved: Resolved
    # The events that were running.
    runs: Sequence[Run] = ()
    # For a past play, rules that backfills have applied since. They run after `resolved`, in order.
    later: Sequence[Stage] = ()


class Folded(NamedTuple):
    effects: Effects
    personal_bests: list[PersonalBest]
    added_to_site: list[Addition]
    # The site's stats that its achievements read, or None if they read none.
    site_seen: dict[str, Number] | None


def fold(state: State, play: PlayFacts, rules: Rules, begun: Effects | None = None) -> Folded:
    """Evaluate the play and add it to `state`. Plays must come in commit order.

    `begun` is what `evaluate_alone` gave, for a caller that did that part before taking its locks.
    """
    augmentations, solved = rules.resolved.augmentations, play.deeds.solved
    effects = begun or evaluate_alone(augmentations, play.deeds, ())
    record = state.records[play.player_id].setdefault(RecordKey.of(rules.resolved), Record())
    if play.kind == "daily" and solved:
        state.streak_days.solved.add((play.player_id, rules.resolved.game, play.date))

    priors = _priors(state, play, rules.resolved, record)
    add_priors(augmentations, effects, priors, solved=solved)
    for stage in rules.later:
        _add_stage(stage, effects, priors)

    state.tallies[play.puzzle_id].add(effects)
    record.add(effects)
    site_seen = _site_seen(augmentations, priors.site, effects.site_stats)
    if play.on_voided_puzzle:
        # Its player keeps their stats and badges, but a broken puzzle sets no record.
        effects.stories, effects.site_stats = [], {}
        return Folded(effects, [], [], site_seen)
    added = state.site.update(effects.site_stats, rules.runs) if effects.site_stats else []
    return Folded(effects, record.add_bests(effects, solved=solved), added, site_seen)


def first_play(
    resolved: Resolved, deeds: PlayDeeds, show_leaderboards: Collection[str] = ()
) -> Effects:
    """For a trial: a newcomer's daily on an empty site, begun as the day opened."""
    play = PlayFacts(deeds, "daily", seconds_since_open=deeds.scope.get("time", 0))
    begun = evaluate_alone(resolved.augmentations, deeds, show_leaderboards)
    return fold(State(), play, Rules(resolved), begun).effects


def reads_streak(augmentations: Augmentations) -> bool:
    return any(reads_of(rule, NEWS).reaches("streak") for rule in augmentations.news)


def _priors(state: State, play: PlayFacts, resolved: Resolved, record: Record) -> Priors:
    augmentations, streak = resolved.augmentations, 0
    if play.kind == "daily" and play.deeds.solved and augmentations.news:
        streak = state.streak_days.ending(play.player_id, resolved.game, play.date)
    records = state.records[play.player_id]
    return Priors(
        game=resolved.game,
        puzzle=state.tallies[play.puzzle_id].stats,
        player=record.stats,
        player_by_symbol={key.symbol: each.stats for key, each in records.items()},
        seconds_since_open=play.seconds_since_open if play.kind == "daily" else None,
        site=state.site.all_time if play.site_seen is None else play.site_seen,
        played=record.played,
        bests=record.best_values(augmentations.leaderboards) if augmentations.news else {},
        streak=streak,
    )


def _add_stage(stage: Stage, effects: Effects, priors: Priors) -> None:
    rules = stage.augmentations
    if rules.achievements:
        # An achievement reads the stats with this play in them, and a stat those without it.
        priors = replace(priors, player=effects.user_stats)
    more = evaluate(rules, stage.deeds, priors)
    effects.user_stats |= _only(more.user_stats, rules.user_aggregate_stats)
    effects.puzzle_stats |= _only(more.puzzle_stats, rules.puzzle_aggregate_stats)
    effects.site_stats |= more.site_stats
    effects.badges += more.badges
    effects.attempts += more.attempts


def _only(values: Stats, stats: Sequence[AggregateStat]) -> dict[str, Number]:
    return {stat.stable_id: values[stat.stable_id] for stat in stats if stat.stable_id in values}


def _site_seen(rules: Augmentations, before: Stats, changed: Stats) -> dict[str, Number] | None:
    """Other players' plays made these, so a recomputation of one player has to be told them."""
    readers = [reads_of(each, ACHIEVEMENTS) for each in rules.achievements]
    if not (readers := [reads for reads in readers if reads.reaches("game", "everyone")]):
        return None
    return {
        stable_id: value
        for stable_id, value in {**before, **changed}.items()
        if any(reads.reaches("game", "everyone", scope_name(stable_id)) for reads in readers)
    }
