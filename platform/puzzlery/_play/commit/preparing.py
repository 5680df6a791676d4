"""The first half of a batch's evaluation, which needs only its players' locks."""

import copy
import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import Read, Write, read
from puzzlery._catalog.plays.completions import DeedName, reading_deed_names
from puzzlery._catalog.plays.days import reading_day_plays, reading_games_offered
from puzzlery._results.badges.awarding import reading_held
from puzzlery._results.checklists.store import ProgressKey, reading_progress
from puzzlery._results.leaderboards.board import board_key
from puzzlery._results.leaderboards.champions import reading_champions
from puzzlery._results.leaderboards.posting import Posters, Targets, reading_targets
from puzzlery._results.leaderboards.store import BoardKey
from puzzlery._results.stats.streaks import reading_streak_days
from puzzlery._rules.content.champions import with_champions
from puzzlery._rules.content.reads import reads_history
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.fold.checklists import Progress
from puzzlery._rules.fold.fold import PlayFacts, Rules, State, begin, fold
from puzzlery._rules.fold.streaks import StreakDays


class Unprepared(msgspec.Struct, frozen=True):
    facts: PlayFacts
    rules: Rules
    show_leaderboards: Collection[str]

    @property
    def counts(self) -> bool:
        """A practice or staging play is evaluated as a first play, and counts for nothing."""
        return self.facts.kind in ("daily", "archive")

    @property
    def has_badges(self) -> bool:
        rules = self.rules.resolved.augmentations
        return bool(rules.completion_notables or rules.achievements)

    @property
    def has_checklists(self) -> bool:
        return bool(self.rules.resolved.augmentations.checklists)


class Stored(NamedTuple):
    """What is stored already of all that the batch may write."""

    # By player and name.
    badges: set[tuple[int, str]]
    progress: dict[ProgressKey, Progress]
    deed_names: set[DeedName]
    targets: Targets


async def prepare(
    connection: Connection,
    state: State,
    plays: Sequence[Unprepared],
    today: dt.date,
    also: Iterable[Write],
) -> tuple[list[tuple[PlayFacts, Effects]], Stored]:
    """Loads into `state` what the plays' rules mention, and nothing else. Then begins each.

    The writes in `also` share the statement that reads.
    """
    counted = [play for play in plays if play.counts]
    days = [play for play in counted if play.rules.context_reads.reaches("$today")]
    dates = {p.facts.date for p in days if p.rules.context_reads.reaches("$today", "offered")}
    leagues = [_leagues(play) for play in plays]
    state.streak_days, day_plays, offered, champions, *stored, boards, results = await read(
        connection,
        _reading_streaks(counted, today),
        reading_day_plays({(play.facts.player_id, play.facts.date) for play in days}),
        reading_games_offered(dates),
        reading_champions({each for asked in leagues for each in asked}),
        reading_held({play.facts.player_id for play in counted if play.has_badges}),
        reading_progress({play.facts.player_id for play in plays if play.has_checklists}),
        reading_deed_names({(play.rules.resolved.game, play.facts.date) for play in counted}),
        *reading_targets(_posters(counted)),
        also=also,
    )
    if days:
        state.days = defaultdict(list, {key: list(day.values()) for key, day in day_plays.items()})

    # A play may read its player's earlier play in this batch, which has not been folded yet.
    last_reader = {p.facts.player_id: p for p in counted if reads_history(p.rules.context_reads)}
    draft, prepared = state, []
    for play, asked in zip(plays, leagues, strict=True):
        facts, rules = play.facts, play.rules
        if asked or offered:
            champion_of = [each[1] for each in asked if each in champions]
            facts = replace(facts, offered=offered.get(facts.date, 1), champion_of=champion_of)
        effects = begin(draft if play.counts else State(), facts, rules, play.show_leaderboards)
        prepared.append((facts, effects))
        if play.counts and last_reader.get(facts.player_id, play) is not play:
            draft = copy.deepcopy(state) if draft is state else draft
            fold(draft, facts, rules)
    badges, progress, deed_names = stored
    return prepared, Stored(badges, progress, deed_names, (boards, results))


def _reading_streaks(plays: Sequence[Unprepared], today: dt.date) -> Read[StreakDays]:
    dailies = [play for play in plays if play.facts.kind == "daily"]
    # A streak may run back through a play whose own rules do not read it.
    readers = {play.facts.player_id for play in dailies if play.rules.resolved.reads_streak}
    eves = {
        (play.facts.player_id, play.rules.resolved.game, play.facts.date - DAY)
        for play in dailies
        if play.facts.player_id in readers
    }
    return reading_streak_days(eves, today)


def _posters(plays: Sequence[Unprepared]) -> Posters:
    """Every board that a daily's rules could post it to."""
    # Plays of one puzzle share their rules, which cannot be hashed.
    alike: defaultdict[tuple[int, dt.date], list[Unprepared]] = defaultdict(list)
    for play in plays:
        if play.facts.kind == "daily":
            alike[id(play.rules), play.facts.date].append(play)
    posters: defaultdict[tuple[BoardKey, dt.date], set[int]] = defaultdict(set)
    for (_, date), group in alike.items():
        players = [play.facts.player_id for play in group]
        for board in with_champions(group[0].rules.resolved.augmentations.leaderboards):
            posters[board_key(board, date), date].update(players)
    return posters


def _leagues(play: Unprepared) -> list[tuple[int, str, dt.date]]:
    facts, leagues = play.facts, play.rules.resolved.leagues
    if not leagues or facts.kind != "daily":
        return []
    return [(facts.player_id, stable_id, facts.date) for stable_id in leagues]
