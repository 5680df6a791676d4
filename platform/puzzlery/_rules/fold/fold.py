"""The one step that adds a finished play to the state that earlier plays built.

The live commit, `try`, the backtest and every recomputation call `fold`. It is the only code,
outside `verify`, that builds priors, so they cannot disagree about what a play implies.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import PersonalBest, PlayKind
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import CONTEXT_NAMES, Reads
from puzzlery._rules.content.structs import AggregateStat, Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.effects import Effects, Priors, Stats
from puzzlery._rules.evaluation.evaluate import (
    add_priors,
    add_results,
    evaluate,
    with_persisted_deeds,
)
from puzzlery._rules.fold.context import (
    Context,
    DayPlay,
    about_player,
    about_today,
    only_what_is_read,
    weekday_of,
)
from puzzlery._rules.fold.records import Record, RecordKey, Tally
from puzzlery._rules.fold.site_totals import Addition, SiteTotals
from puzzlery._rules.fold.streaks import StreakDays

Records = dict[RecordKey, Record]

_OF_HISTORY = "$player", "$today"
_ANY_TIME = dt.datetime(2000, 1, 1, 12)  # noqa: DTZ001


@dataclass(slots=True)
class State:
    """What earlier plays have built. Whatever was not loaded into it starts empty."""

    # By player.
    records: defaultdict[int, Records] = field(default_factory=lambda: defaultdict(dict))
    # By puzzle.
    tallies: defaultdict[int, Tally] = field(default_factory=lambda: defaultdict(Tally))
    site: SiteTotals = field(default_factory=SiteTotals)
    streak_days: StreakDays = field(default_factory=StreakDays)
    # By player and date, their dailies. None if no rule will read `$today`.
    days: defaultdict[tuple[int, dt.date], list[DayPlay]] | None = None


class PlayFacts(Struct, frozen=True):
    """All that the fold needs to know of a play."""

    deeds: PlayDeeds
    kind: PlayKind
    player_id: int = 0
    puzzle_id: int = 0
    # The puzzle's.
    date: dt.date = _ANY_TIME.date()
    seconds_since_open: float | None = None
    on_voided_puzzle: bool = False
    # Of the finish, on the site's clock.
    hour: int = 12
    imported: bool = False
    # How many games had a puzzle on its date.
    offered: int = 1
    # The boards whose champions' league its player is in.
    champion_of: Collection[str] = ()
    # For a past play whose player's other plays are not being folded, its `$player` and `$today`.
    context: Context | None = None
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
    # What backfilled rules read of the context, in any section.
    later_reads: Reads = Reads()

    @property
    def context_reads(self) -> Reads:
        own = self.resolved.context_reads
        return Reads(own | self.later_reads) if self.later_reads else own


class Folded(Struct, frozen=True):
    effects: Effects
    personal_bests: list[PersonalBest]
    added_to_site: list[Addition]
    # The site's stats that its achievements read, or None if they read none.
    site_seen: dict[str, Number] | None
    # What its rules read of `$player` and `$today`, or None if nothing.
    context: Context | None


def begin(
    state: State, play: PlayFacts, rules: Rules, show_leaderboards: Collection[str] = ()
) -> Effects:
    """The first half of `fold`. It reads only the player's own state, and changes nothing."""
    resolved, deeds = rules.resolved, play.deeds
    context = _context(state, play, rules)
    if context or resolved.names:
        deeds = replace(deeds, given={**resolved.names, **context})
    effects = with_persisted_deeds(resolved.augmentations, deeds)
    if "$today" in context and play.context is None:
        # Only now is it known which deeds this play keeps.
        today = _today(state, play, resolved.game, _persisted(effects))
        effects.scope["$today"] = effects.given["$today"] = today
    add_results(resolved.augmentations, effects, show_leaderboards, play.champion_of)
    return effects


def fold(state: State, play: PlayFacts, rules: Rules, begun: Effects | None = None) -> Folded:
    """Evaluate the play and add it to `state`. Plays must come in commit order.

    `begun` is what `begin` gave, for a caller that did that half before taking shared locks.
    """
    augmentations, solved = rules.resolved.augmentations, play.deeds.solved
    game = rules.resolved.game
    effects = begun or begin(state, play, rules)
    record = state.records[play.player_id].setdefault(RecordKey.of(rules.resolved), Record())
    priors = _priors(state, play, rules.resolved, record)
    add_priors(augmentations, effects, priors, solved=solved)
    for stage in rules.later:
        _add_stage(stage, effects, priors)

    state.tallies[play.puzzle_id].add(effects)
    record.add(effects, solved=solved)
    if play.kind == "daily" and solved:
        state.streak_days.solved.add((play.player_id, game, play.date))
    if play.kind == "daily" and state.days is not None:
        day_play = DayPlay(game, _persisted(effects), solved, play.on_voided_puzzle)
        state.days[play.player_id, play.date].append(day_play)

    site_seen = _site_seen(rules.resolved, priors.site, effects.site_stats)
    context = None
    if "$player" in effects.given or "$today" in effects.given:
        seen = {name: effects.given[name] for name in _OF_HISTORY if name in effects.given}
        context = only_what_is_read(seen, rules.context_reads)
    if play.on_voided_puzzle:
        # Its player keeps their stats and badges, but a broken puzzle sets no record.
        effects.stories, effects.site_stats = [], {}
        return Folded(effects, [], [], site_seen, context)
    added = state.site.update(effects.site_stats, rules.runs) if effects.site_stats else []
    bests = record.add_bests(effects, rules.resolved.bests_prefix, solved=solved)
    return Folded(effects, bests, added, site_seen, context)


def first_play(
    resolved: Resolved,
    deeds: PlayDeeds,
    show_leaderboards: Collection[str] = (),
    *,
    at: dt.datetime = _ANY_TIME,
    offered: int = 1,
) -> Effects:
    """For a trial: a newcomer's daily on an empty site, begun as the day opened."""
    since_open = deeds.scope.get("time", 0)
    play = PlayFacts(
        deeds, "daily", date=at.date(), seconds_since_open=since_open, hour=at.hour, offered=offered
    )
    state, rules = State(), Rules(resolved)
    return fold(state, play, rules, begin(state, play, rules, show_leaderboards)).effects


def with_context(deeds: PlayDeeds, effects: Effects) -> PlayDeeds:
    """Other deeds of the play that `effects` is of, with its `$play`, `$player` and `$today`."""
    context = {name: effects.given[name] for name in CONTEXT_NAMES if name in effects.given}
    return replace(deeds, given={**deeds.given, **context}) if context else deeds


def about_play(play: PlayFacts, resolved: Resolved) -> dict[str, Any]:
    return {
        "game": resolved.game,
        "variant": resolved.variant,
        "date": play.date.isoformat(),
        "weekday": weekday_of(play.date),
        "hour": play.hour,
        "solved": play.deeds.solved,
        "archive": play.kind == "archive",
        "imported": play.imported,
        "secondsSinceOpen": play.seconds_since_open,
    }


def _context(state: State, play: PlayFacts, rules: Rules) -> dict[str, Any]:
    """Only the names that some rule reads. `$today` does not have this play's deeds yet."""
    if not (reads := rules.context_reads):
        return {}
    resolved, context = rules.resolved, dict[str, Any]()
    if reads.reaches("$play"):
        context["$play"] = about_play(play, resolved)
    if play.context is not None:
        return {**context, **play.context}
    if reads.reaches("$player"):
        record = state.records[play.player_id].get(RecordKey.of(resolved)) or Record()
        context["$player"] = about_player(record, resolved, _streak(state, play, resolved.game))
    if reads.reaches("$today"):
        context["$today"] = _today(state, play, resolved.game, {})
    return context


def _today(state: State, play: PlayFacts, game: str, persisted: Context) -> dict[str, Any]:
    plays = list(state.days[play.player_id, play.date]) if state.days else []
    if play.kind != "archive":
        plays.append(DayPlay(game, persisted, play.deeds.solved, play.on_voided_puzzle))
    return about_today(plays, play.offered)


def _persisted(effects: Effects) -> dict[str, Any]:
    return {name: effects.scope[name] for name in effects.persisted}


def _streak(state: State, play: PlayFacts, game: str) -> int:
    """With this play. Only a solved daily has one."""
    if play.kind != "daily" or not play.deeds.solved:
        return 0
    return 1 + state.streak_days.ending(play.player_id, game, play.date - dt.timedelta(days=1))


def _priors(state: State, play: PlayFacts, resolved: Resolved, record: Record) -> Priors:
    augmentations = resolved.augmentations
    streak = _streak(state, play, resolved.game) if augmentations.news else 0
    records = state.records[play.player_id]
    return Priors(
        game=resolved.game,
        puzzle=state.tallies[play.puzzle_id].stats,
        player=record.stats,
        player_by_symbol={key.symbol: each.stats for key, each in records.items()},
        seconds_since_open=play.seconds_since_open if play.kind == "daily" else None,
        site=state.site.all_time if play.site_seen is None else play.site_seen,
        played=record.played,
        bests=record.best_values(resolved) if augmentations.news else {},
        streak=streak,
    )


def _add_stage(stage: Stage, effects: Effects, priors: Priors) -> None:
    rules = stage.augmentations
    if rules.achievements:
        # An achievement reads the stats with this play in them, and a stat those without it.
        priors = replace(priors, player=effects.user_stats)
    more = evaluate(rules, with_context(stage.deeds, effects), priors)
    effects.user_stats |= _only(more.user_stats, rules.user_aggregate_stats)
    effects.puzzle_stats |= _only(more.puzzle_stats, rules.puzzle_aggregate_stats)
    effects.site_stats |= more.site_stats
    effects.badges += more.badges
    effects.attempts += more.attempts


def _only(values: Stats, stats: Sequence[AggregateStat]) -> dict[str, Number]:
    return {stat.stable_id: values[stat.stable_id] for stat in stats if stat.stable_id in values}


def _site_seen(resolved: Resolved, before: Stats, changed: Stats) -> dict[str, Number] | None:
    """The site's stats that achievements read, which the receipt keeps for a recomputation."""
    reads = resolved.achievements_reads
    if not reads or not reads.reaches("game", "everyone"):
        return None
    return {
        stable_id: value
        for stable_id, value in {**before, **changed}.items()
        if reads.reaches("game", "everyone", scope_name(stable_id))
    }
