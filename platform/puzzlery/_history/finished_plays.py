"""Finished plays, with their deeds as the game reported them, ready to be evaluated again."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

import asyncpg
import msgspec
from msgspec.structs import replace

from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.completions import PlayKind
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.completions import Receipt
from puzzlery._catalog.puzzles.store import Puzzle, puzzles_by_id
from puzzlery._history.replaying import replayed_deeds
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.reads import deeds_in
from puzzlery._rules.content.structs import Measure
from puzzlery._rules.evaluation.deeds import PlayDeeds

_SELECT = """
    select c.*, (select t.deeds from transient_deeds t where t.play_id = c.play_id) as transient
    from completions c
"""


@dataclass(frozen=True, slots=True)
class PastPlay:
    completion_id: int
    play_id: int
    player_id: int
    puzzle: Puzzle
    kind: PlayKind
    solved: bool
    finished_at: dt.datetime
    event_time: dt.datetime
    revision_id: int
    receipt: Receipt
    deeds: PlayDeeds
    # Names that it had, and that neither the database nor a replay can give.
    gone: frozenset[str]

    def deeds_under(self, content: Content) -> PlayDeeds:
        """With the names that this content's events would have given it."""
        return replace(self.deeds, events=content.events.names_at(self.event_time))

    def event_names_changed_by(self, content: Content) -> set[str]:
        then, now = self.deeds.event_values, self.deeds_under(content).event_values
        return {name for name in then | now if then.get(name) != now.get(name)}


async def past_plays(
    catalog: Catalog,
    game: str,
    first: dt.date,
    last: dt.date,
    *,
    after: int = 0,
    limit: int = 500,
    replay: bool = True,
) -> list[PastPlay]:
    """Daily and archive plays that count, in commit order, from the completion after `after`."""
    async with catalog.database.connection() as connection:
        rows = await connection.fetch(
            f"""
            {_SELECT} where game = $1 and date between $2 and $3 and id > $4
              and kind in ('daily', 'archive') and not voided
            order by id limit $5
            """,
            game,
            first,
            last,
            after,
            limit,
        )
        puzzles = await puzzles_by_id(connection, {row["puzzle_id"] for row in rows})
    return [await _past(catalog, row, puzzles[row["puzzle_id"]], replay) for row in rows]


async def past_play(catalog: Catalog, play_id: int) -> PastPlay:
    async with catalog.database.connection() as connection:
        row = await connection.fetchrow(
            f"{_SELECT} where play_id = $1 and kind in ('daily', 'archive')", play_id
        )
        if row is None:
            raise NotFoundError(f"There is no finished play {play_id}.", field="play")
        [puzzle] = (await puzzles_by_id(connection, [row["puzzle_id"]])).values()
    return await _past(catalog, row, puzzle, replay=True)


async def _past(catalog: Catalog, row: asyncpg.Record, puzzle: Puzzle, replay: bool) -> PastPlay:
    receipt = msgspec.convert(row["receipt"], Receipt)
    transient: dict[str, Any] = row["transient"] or {}
    if replay and receipt.transient and not transient:
        transient = await replayed_deeds(catalog, row["play_id"], puzzle)
    stored = transient | row["deeds"] | receipt.overwritten
    scope = {name: value for name, value in stored.items() if value is not None}
    return PastPlay(
        completion_id=row["id"],
        play_id=row["play_id"],
        player_id=row["player_id"],
        puzzle=puzzle,
        kind=row["kind"],
        solved=row["solved"],
        finished_at=row["finished_at"],
        event_time=catalog.calendar.event_time(
            row["finished_at"], row["date"] if row["kind"] == "daily" else None
        ),
        revision_id=row["revision_id"],
        receipt=receipt,
        deeds=PlayDeeds(
            scope,
            frozenset(row["deeds"].keys() & scope.keys()),
            (),
            row["solved"],
            receipt.event_values,
        ),
        gone=frozenset(receipt.transient).difference(scope),
    )


def reads_of(entry: Measure, section: str) -> set[str]:
    """The names of the deeds that an augmentation uses. `section` is spelt as in a config."""
    sources = (entry.value_exp, entry.filter_exp, getattr(entry, "subscore_exp", None))
    names = {name for source in sources if source for name in deeds_in(source, section)}
    return names | {scope_name(entry.deed_id)} if entry.deed_id else names
