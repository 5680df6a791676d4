"""A board in memory, over all its periods, kept by the rules of a live one."""

import datetime as dt
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from puzzlery._base.formats import format_value
from puzzlery._base.wire.common import Number
from puzzlery._rules.boards.results import NO_SUBSCORE, Period, Result, next_result
from puzzlery._rules.content.champions import CHAMPION_DAYS
from puzzlery._rules.content.structs import Leaderboard
from puzzlery._rules.evaluation.effects import Posting


class Standing(NamedTuple):
    """These sort as a board lists them."""

    result: Result
    finished_at: dt.datetime
    player_id: int
    text: str | None


class Standings:
    def __init__(self, config: Leaderboard) -> None:
        self.config = config
        # Each period keeps the config that opened it.
        self._periods: dict[Period, tuple[Leaderboard, dict[int, Standing]]] = {}
        self._leads: dict[Period, Result] = {}
        self._day_bests: dict[tuple[int, Period, dt.date], Result] = {}

    def post(self, posting: Posting, player_id: int, date: dt.date, at: dt.datetime) -> None:
        """Raises OverflowError, and changes nothing, if a sum would not be finite."""
        period = Period.of(posting.board.rotation, date)
        if period not in self._periods:
            self._periods[period] = posting.board, {}
        board, entries = self._periods[period]
        day = player_id, period, date
        entry = entries[player_id].result if player_id in entries else None
        posted = Result.of(posting.value, posting.subscore, _lower_is_better(board))
        result = next_result(board.score_technique, entry, self._day_bests.get(day), posted)
        if board.score_technique == "AggregateOfBest":
            self._day_bests[day] = min(posted, self._day_bests.get(day, posted))
        if result != entry:
            entries[player_id] = Standing(result, at, player_id, posting.text)
            self._leads[period] = min(result, self._leads.get(period, result))

    def is_champion(self, player_id: int, date: dt.date) -> bool:
        """Whether they stand first on one of the days before this one.

        A live board asks the same of the database, in `_results/leaderboards/champions.py`.
        """
        for days_ago in range(1, CHAMPION_DAYS + 1):
            period = Period.of("Daily", date - dt.timedelta(days=days_ago))
            _, entries = self._periods.get(period, (None, {}))
            if player_id in entries and entries[player_id].result == self._leads[period]:
                return True
        return False

    def entry_of(self, player_id: int, date: dt.date) -> tuple[Number, str] | None:
        """Their value in this date's period, and how it is shown."""
        period = Period.of(self.config.rotation, date)
        board, entries = self._periods.get(period, (self.config, {}))
        if (standing := entries.get(player_id)) is None:
            return None
        value = standing.result.value(_lower_is_better(board))
        return value, format_value(board.format_string, value, standing.text)

    def ranks(self, in_view: Container[int]) -> dict[tuple[Period, int], int]:
        """By period and player."""
        return {
            (period, standing.player_id): rank
            for period, (_, entries) in self._periods.items()
            for rank, standing in ranked(s for s in entries.values() if s.player_id in in_view)
        }

    def entries(self, in_view: Container[int]) -> Iterator[Standing]:
        """Of every period, signed alike even where a variant opened one in the other order."""
        for board, entries in self._periods.values():
            is_alike = _lower_is_better(board) == _lower_is_better(self.config)
            for standing in entries.values():
                if standing.player_id in in_view:
                    yield standing if is_alike else _reversed(standing)

    def bests(self, in_view: Container[int]) -> Iterable[Standing]:
        bests: dict[int, Standing] = {}
        for standing in self.entries(in_view):
            best = bests.get(standing.player_id)
            if best is None or standing[:2] < best[:2]:
                bests[standing.player_id] = standing
        return bests.values()

    def value(self, standing: Standing) -> Number:
        return standing.result.value(_lower_is_better(self.config))

    def formatted(self, standing: Standing) -> str:
        return format_value(self.config.format_string, self.value(standing), standing.text)


def ranked(standings: Iterable[Standing]) -> Iterator[tuple[int, Standing]]:
    rank, previous = 0, None
    for place, standing in enumerate(sorted(standings), 1):
        if standing.result != previous:
            rank, previous = place, standing.result
        yield rank, standing


def _lower_is_better(config: Leaderboard) -> bool:
    return config.order == "Lower=better"


def _reversed(standing: Standing) -> Standing:
    score, subscore = standing.result
    return standing._replace(
        result=Result(-score, subscore if subscore == NO_SUBSCORE else -subscore)
    )
