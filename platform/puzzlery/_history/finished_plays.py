"""The one type for a finished daily or archive play, and its loader."""

import datetime as dt
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import asyncpg

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._base.wire.completions import PlayKind
from puzzlery._catalog.plays.completions import Receipt, read_receipt
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._catalog.puzzles.store import Puzzle, puzzles_by_id
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.fold.fold import PlayFacts

_RANKED = "kind in ('daily', 'archive')"


@dataclass(frozen=True)
class FinishedPlay:
    # Commit order is the order of these.
    completion_id: int
    play_id: int
    player_id: int
    puzzle: Puzzle
    date: dt.date
    kind: PlayKind
    solved: bool
    voided: bool
    finished_at: dt.datetime
    # The time on the site's clock that decides which events applied to it.
    event_time: dt.datetime
    hour: int
    seconds_since_open: float
    revision_id: int
    receipt: Receipt
    persisted: Mapping[str, Any]
    # Empty once they are wiped, unless a replay has given them back.
    transient: Mapping[str, Any]
    has_moves: bool
    imported: bool = False

    @cached_property
    def gone(self) -> frozenset[str]:
        """The names of the deeds that it had, and has no longer."""
        return frozenset(self.receipt.transient).difference(self.transient)

    @cached_property
    def counted_deeds(self) -> PlayDeeds:
        """As its own rules saw them, after `persistedDeeds` had run."""
        had = {name: self.transient.get(name) for name in self.receipt.transient}
        return self._deeds({**had, **self.persisted})

    @cached_property
    def reported_deeds(self) -> PlayDeeds:
        """As the game reported them, for evaluating under other rules."""
        return self._deeds({**self.transient, **self.persisted, **self.receipt.overwritten})

    @property
    def reaches_boards(self) -> bool:
        return self.kind == "daily" and not self.voided and not self.puzzle.voided

    def with_finish_at(self, moment: dt.datetime, calendar: Calendar) -> Self:
        return replace(self, **_times(calendar, moment, self.date, self.kind))

    def facts(self, deeds: PlayDeeds) -> PlayFacts:
        """With `$player` and `$today` as its receipt has them."""
        return PlayFacts(
            deeds,
            self.kind,
            self.player_id,
            self.puzzle.id,
            self.date,
            self.seconds_since_open,
            on_voided_puzzle=self.puzzle.voided,
            hour=self.hour,
            imported=self.imported,
            champion_of=self.receipt.champion_of,
            context=self.receipt.context or {},
        )

    def _deeds(self, stored: Mapping[str, Any]) -> PlayDeeds:
        # jsonb gives a large double back as a whole number of many digits.
        scope = {n: tidy(v) if is_finite(v) else v for n, v in stored.items() if v is not None}
        persisted = frozenset(self.persisted.keys() & scope.keys())
        return PlayDeeds(
            scope, persisted, (), self.solved, self.receipt.event_values, gone=self.gone
        )


async def load_plays(
    connection: Connection, calendar: Calendar, completion_ids: Collection[int]
) -> list[FinishedPlay]:
    """In commit order."""
    rows = await connection.fetch(
        f"""
        select c.id, play_id, player_id, puzzle_id, date, kind, solved, voided, finished_at,
               revision_id, deeds, imported, {RECEIPT} as receipt,
               (select t.deeds from transient_deeds t where t.play_id = c.play_id) as transient,
               (select true from moves m where m.play_id = c.play_id limit 1) as has_moves
        from completions c where id = any($1) order by id
        """,
        list(completion_ids),
    )
    puzzles = await puzzles_by_id(connection, {row["puzzle_id"] for row in rows})
    return [_play(row, puzzles[row["puzzle_id"]], calendar) for row in rows]


async def load_play(
    connection: Connection, calendar: Calendar, play_id: int, staged_by: int | None = None
) -> FinishedPlay:
    """`staged_by` also allows a play that this designer finished in staging."""
    query = f"""
        select id from completions
        where play_id = $1 and ({_RANKED} or kind = 'staging' and player_id = $2)
    """
    if (completion_id := await connection.fetchval(query, play_id, staged_by)) is None:
        raise NotFoundError(f"There is no finished daily or archive play {play_id}.", field="id")
    [play] = await load_plays(connection, calendar, [completion_id])
    return play


async def completion_ids(
    connection: Connection,
    *,
    player_id: int | None = None,
    puzzle_id: int | None = None,
    game: str | None = None,
    first: dt.date | None = None,
    last: dt.date | None = None,
    after: int = 0,
    through: int | None = None,
    limit: int | None = None,
    voided_too: bool = False,
) -> list[int]:
    """Of the daily and archive plays that meet every condition given, in commit order."""
    conditions = {
        "player_id = {}": player_id,
        # The game and the date let this use an index.
        "(game, date, puzzle_id) = (select game, date, id from puzzles where id = {})": puzzle_id,
        "game = {}": game,
        "date >= {}": first,
        "date <= {}": last,
        "id > {}": after,
        "id <= {}": through,
        "voided = {}": None if voided_too else False,
    }
    given = {text: value for text, value in conditions.items() if value is not None}
    where = " and ".join(text.format(f"${place}") for place, text in enumerate(given, 2))
    rows = await connection.fetch(
        f"select id from completions where {_RANKED} and {where} order by id limit $1",
        limit,
        *given.values(),
    )
    return [row["id"] for row in rows]


def _play(row: asyncpg.Record, puzzle: Puzzle, calendar: Calendar) -> FinishedPlay:
    return FinishedPlay(
        completion_id=row["id"],
        play_id=row["play_id"],
        player_id=row["player_id"],
        puzzle=puzzle,
        date=row["date"],
        kind=row["kind"],
        solved=row["solved"],
        voided=row["voided"],
        **_times(calendar, row["finished_at"], row["date"], row["kind"]),
        revision_id=row["revision_id"],
        receipt=read_receipt(row["receipt"]),
        persisted=row["deeds"],
        transient=row["transient"] or {},
        has_moves=bool(row["has_moves"]),
        imported=row["imported"],
    )


def _times(
    calendar: Calendar, finished_at: dt.datetime, date: dt.date, kind: PlayKind
) -> dict[str, Any]:
    """The fields of a FinishedPlay that follow from the moment of its finish."""
    return {
        "finished_at": finished_at,
        "event_time": calendar.event_time(finished_at, date if kind == "daily" else None),
        "hour": calendar.event_time(finished_at).hour,
        "seconds_since_open": (finished_at - calendar.opens_at(date)).total_seconds(),
    }


async def games_and_dates(connection: Connection, player_id: int) -> tuple[set[str], set[dt.date]]:
    """Those that the player has finished a play of."""
    rows = await connection.fetch(
        "select game, date from completions where player_id = $1", player_id
    )
    return {row["game"] for row in rows}, {row["date"] for row in rows}
