"""The first half of a batch's evaluation, which needs only its players' locks."""

import copy
import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.plays.days import day_plays, games_offered
from puzzlery._results.leaderboards.champions import champions_among
from puzzlery._results.stats.streaks import streak_days
from puzzlery._rules.content.champions import has_league
from puzzlery._rules.content.reads import reads_history
from puzzlery._rules.evaluation.effects import Effects
from puzzlery._rules.fold.fold import PlayFacts, Rules, State, begin, fold


class Unprepared(NamedTuple):
    facts: PlayFacts
    rules: Rules
    reads_streak: bool
    show_leaderboards: Collection[str]

    @property
    def counts(self) -> bool:
        """A practice or staging play is evaluated as a first play, and counts for nothing."""
        return self.facts.kind in ("daily", "archive")


async def prepare(
    connection: Connection, state: State, plays: Sequence[Unprepared], today: dt.date
) -> list[tuple[PlayFacts, Effects]]:
    """Loads into `state` what the plays' rules mention, and nothing else. Then begins each."""
    counted = [play for play in plays if play.counts]
    await _load_streaks(connection, state, counted, today)
    offered = await _load_days(connection, state, counted)
    leagues = [_leagues(play) for play in plays]
    champions = await champions_among(connection, {each for asked in leagues for each in asked})

    # A play may read its player's earlier play in this batch, which has not been folded yet.
    last_reader = {p.facts.player_id: p for p in counted if reads_history(p.rules.context_reads)}
    draft, prepared = state, []
    for play, asked in zip(plays, leagues, strict=True):
        facts, rules = play.facts, play.rules
        if asked or offered:
            champion_of = [each[1] for each in asked if each in champions]
            facts = facts._replace(offered=offered.get(facts.date, 1), champion_of=champion_of)
        effects = begin(draft if play.counts else State(), facts, rules, play.show_leaderboards)
        prepared.append((facts, effects))
        if play.counts and last_reader.get(facts.player_id, play) is not play:
            draft = copy.deepcopy(state) if draft is state else draft
            fold(draft, facts, rules)
    return prepared


async def _load_streaks(
    connection: Connection, state: State, plays: Sequence[Unprepared], today: dt.date
) -> None:
    dailies = [play for play in plays if play.facts.kind == "daily"]
    # A streak may run back through a play whose own rules do not read it.
    readers = {play.facts.player_id for play in dailies if play.reads_streak}
    eves = {
        (facts.player_id, rules.resolved.game, facts.date - DAY)
        for facts, rules, _, _ in dailies
        if facts.player_id in readers
    }
    state.streak_days = await streak_days(connection, eves, today)


async def _load_days(
    connection: Connection, state: State, plays: Sequence[Unprepared]
) -> dict[dt.date, int]:
    """Returns how many games each date offered, where that is read."""
    readers = [play for play in plays if play.rules.context_reads.reaches("$today")]
    if not readers:
        return {}
    found = await day_plays(connection, {(p.facts.player_id, p.facts.date) for p in readers})
    state.days = defaultdict(list, {key: list(day.values()) for key, day in found.items()})
    dates = {p.facts.date for p in readers if p.rules.context_reads.reaches("$today", "offered")}
    return await games_offered(connection, dates) if dates else {}


def _leagues(play: Unprepared) -> list[tuple[int, str, dt.date]]:
    facts, boards = play.facts, play.rules.resolved.augmentations.leaderboards
    return [
        (facts.player_id, board.stable_id, facts.date)
        for board in (boards if facts.kind == "daily" else ())
        if has_league(board)
    ]
