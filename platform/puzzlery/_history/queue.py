"""Recomputations that are waiting, in the database.

Whatever changes a subject's plays or rules queues a row for it. So a recomputation that finds the
same rows at its end as at its start knows that what it read is still true.
"""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

import asyncpg
import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.common import Number
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._rules.fold.records import Extremes, RecordKey

# A lease only keeps servers from repeating each other's work. It is renewed as the work goes on.
LEASE = "now() + interval '10 seconds'"
# A lease that ends far ahead was taken under a wrong clock.
UNLEASED = "(leased_until <= now() or leased_until > now() + interval '1 minute')"

# The site's stats may take minutes, so they have a background job of their own.
_IS_SITE = "(player_id is null and puzzle_id is null)"


class Subject(NamedTuple):
    """One player or one puzzle or, with neither, the site's stats."""

    player_id: int | None = None
    puzzle_id: int | None = None


SITE = Subject()


class MergedRecord(msgspec.Struct, frozen=True):
    key: RecordKey
    stats: dict[str, Number]
    extremes: dict[str, Extremes]
    played: int


class Change(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why a recomputation was queued.

    Where deeds have been wiped, this tells it which stored values it can still trust.
    """

    # By game, the first completion whose priors may have changed. None if any may have.
    first_changed: dict[str, int] | None = None
    # The completions that have stopped counting.
    removed: list[int] = []
    # A merged guest's records, as they stood.
    merged: list[MergedRecord] = []
    # The stats that a backfill rebuilds. For the site, the stats to recompute, or None for all.
    stats: list[str] | None = None
    # The puzzle was voided, and its players have yet to be queued.
    voids_puzzle: bool = False
    # Plays were given other deeds, so no stored stat that has to stand in can be trusted.
    corrects: bool = False


class Waiting(NamedTuple):
    id: int
    subject: Subject
    change: Change
    board_ids: list[int]
    guest_id: int | None
    backfill_id: int | None


async def add(
    connection: Connection,
    subject: Subject,
    change: Change,
    *,
    board_ids: Collection[int] = (),
    guest_id: int | None = None,
    backfill_id: int | None = None,
) -> int:
    id_: int = await connection.fetchval(
        """
        insert into recomputations (player_id, puzzle_id, change, board_ids, guest_id, backfill_id)
        values ($1, $2, $3, $4, $5, $6) returning id
        """,
        *subject,
        change,
        sorted(board_ids),
        guest_id,
        backfill_id,
    )
    return id_


async def add_players_of_voided_puzzle(
    connection: Connection, puzzle_id: int, news_since: dt.datetime
) -> list[int]:
    """Those who finished it, and those whose later news may quote a streak that it now bridges."""
    rows = await connection.fetch(
        f"""
        with puzzle as (select * from puzzles where id = $1)
        insert into recomputations (player_id, change, board_ids)
        select player_id, $3, coalesce(
            array_agg(distinct (post ->> 0)::integer) filter (where post is not null), '{{}}'
        )
        from completions c
        left join json_array_elements(
            case when puzzle_id = $1 then {RECEIPT}::json -> 'posted' end
        ) post on true
        where game = (select game from puzzle) and date >= (select date from puzzle)
          and (puzzle_id = $1
               or date > (select date from puzzle) and kind = 'daily' and finished_at >= $2)
          and not (select deleted from players where id = player_id)
        group by player_id
        returning id
        """,
        puzzle_id,
        news_since,
        Change(first_changed={}),
    )
    return [row["id"] for row in rows]


async def add_for_backfill(
    connection: Connection,
    backfill_id: int,
    change: Change,
    span: tuple[str, dt.date, dt.date],
    *,
    by_player: bool,
) -> None:
    """One row for each player, or each puzzle, that has a play of this game in these dates."""
    column = "player_id" if by_player else "puzzle_id"
    await connection.execute(
        f"""
        insert into recomputations ({column}, change, backfill_id)
        select {column}, $1, $2 from completions
        where $3 in (game, '*') and date between $4 and $5
          and kind in ('daily', 'archive') and not voided
        group by {column} order by {column}
        """,
        change,
        backfill_id,
        *span,
    )


async def waiting_for(connection: Connection, subject: Subject) -> list[Waiting]:
    if subject.player_id is not None:
        where, arguments = "player_id = $1", [subject.player_id]
    elif subject.puzzle_id is not None:
        where, arguments = "player_id is null and puzzle_id = $1", [subject.puzzle_id]
    else:
        where, arguments = _IS_SITE, []
    query = f"select * from recomputations where {where} order by id"
    return [_waiting(row) for row in await connection.fetch(query, *arguments)]


async def subject_of(connection: Connection, id_: int) -> Subject | None:
    """None once it is done."""
    query = "select player_id, puzzle_id from recomputations where id = $1"
    row = await connection.fetchrow(query, id_)
    return None if row is None else Subject(*row)


async def lease(connection: Connection, *, site: bool) -> Subject | None:
    """Takes the next subject that is not a backfill's or another server's. Boards come first."""
    free = f"backfill_id is null and {UNLEASED} and {_IS_SITE} = $1"
    first = "order by id limit 1 for update skip locked"
    row = await connection.fetchrow(
        f"""
        update recomputations set leased_until = {LEASE} where id = coalesce(
            (select id from recomputations where board_ids <> '{{}}' and {free} {first}),
            (select id from recomputations where {free} {first})
        )
        returning player_id, puzzle_id
        """,
        site,
    )
    return None if row is None else Subject(*row)


async def renew_lease(connection: Connection, ids: Collection[int]) -> None:
    await connection.execute(
        f"""
        update recomputations set leased_until = {LEASE} where id = any(array(
            select id from recomputations where id = any($1) for update skip locked
        ))
        """,
        list(ids),
    )


async def set_boards(connection: Connection, id_: int, board_ids: Collection[int]) -> None:
    await connection.execute(
        "update recomputations set board_ids = $2, leased_until = now() where id = $1",
        id_,
        sorted(board_ids),
    )


async def finish(connection: Connection, done: Collection[Waiting]) -> None:
    await connection.execute(
        "delete from recomputations where id = any($1)", [row.id for row in done]
    )


async def next_of_backfill(connection: Connection, backfill_id: int) -> Subject | None:
    row = await connection.fetchrow(
        """
        select player_id, puzzle_id from recomputations where backfill_id = $1 order by id limit 1
        """,
        backfill_id,
    )
    return None if row is None else Subject(*row)


async def count_waiting(connection: Connection, backfill_id: int | None = None) -> int:
    """Of one backfill, or else of merges and voids."""
    query = "select count(*) from recomputations where backfill_id is not distinct from $1"
    count: int = await connection.fetchval(query, backfill_id)
    return count


async def drop_of_backfill(connection: Connection, backfill_id: int) -> None:
    await connection.execute(
        "delete from recomputations where backfill_id = $1 and board_ids = '{}'", backfill_id
    )


async def release_from_backfill(connection: Connection, backfill_id: int) -> None:
    await connection.execute(
        "update recomputations set backfill_id = null where backfill_id = $1", backfill_id
    )


async def hand_over(connection: Connection, guest_id: int, player_id: int) -> None:
    query = "update recomputations set player_id = $2 where player_id = $1"
    await connection.execute(query, guest_id, player_id)


async def forget_player(connection: Connection, player_id: int) -> None:
    """For a deletion. The rows stay, since a merged guest's entries may still need removing."""
    await connection.execute(
        "update recomputations set change = '{}' where player_id = $1", player_id
    )


def _waiting(row: asyncpg.Record) -> Waiting:
    return Waiting(
        row["id"],
        Subject(row["player_id"], row["puzzle_id"]),
        msgspec.convert(row["change"], Change),
        row["board_ids"],
        row["guest_id"],
        row["backfill_id"],
    )
