"""Where the clean-up has got to, and what it is to look at next."""

import datetime as dt
from collections.abc import Collection, Mapping
from itertools import takewhile
from typing import Literal, NamedTuple

from puzzlery._base.db.pool import Connection


class Place(NamedTuple):
    since: dt.datetime
    last_player_id: int
    last_puzzle_id: int


async def claim_place(connection: Connection, now: dt.datetime) -> Place | None:
    """Holds it until the transaction ends. None if another server holds it, or on the first run."""
    row = await connection.fetchrow(
        "select since, last_player_id, last_puzzle_id from clean_up for update skip locked"
    )
    if row is None:
        await connection.execute(
            """
            insert into clean_up (since) select $1 where not exists (select from clean_up)
            on conflict do nothing
            """,
            now,
        )
    return None if row is None else Place(*row)


async def save_place(connection: Connection, place: Place) -> None:
    await connection.execute(
        "update clean_up set (since, last_player_id, last_puzzle_id) = ($1, $2, $3)", *place
    )


async def next_old_ids(
    connection: Connection,
    table: Literal["players", "puzzles"],
    after_id: int,
    made_before: dt.datetime,
    limit: int,
) -> list[int]:
    """It stops at the first row that is too young, which a later step will start from."""
    # A row that was made under a clock that ran ahead must not hold up all the later ones.
    rows = await connection.fetch(
        f"""
        select id, created_at < $2 or created_at > clock_timestamp() as is_due
        from {table} where id > $1 order by id limit $3
        """,
        after_id,
        made_before,
        limit,
    )
    return [row["id"] for row in takewhile(lambda row: row["is_due"], rows)]


async def take_due_rechecks(connection: Connection, now: dt.datetime, limit: int) -> list[int]:
    rows = await connection.fetch(
        """
        delete from clean_up_rechecks where puzzle_id = any(array(
            select puzzle_id from clean_up_rechecks where due_at <= $1 order by due_at limit $2
        )) returning puzzle_id
        """,
        now,
        limit,
    )
    return [row["puzzle_id"] for row in rows]


async def add_rechecks(connection: Connection, due: Mapping[int, dt.datetime]) -> None:
    await connection.execute(
        """
        insert into clean_up_rechecks (puzzle_id, due_at)
        select * from unnest($1::integer[], $2::timestamptz[])
        on conflict (puzzle_id) do update set due_at = excluded.due_at
        """,
        list(due),
        list(due.values()),
    )


async def player_columns(connection: Connection, tables: Collection[str]) -> list[tuple[str, str]]:
    """Each column of those tables that holds a player's id, with its table."""
    rows = await connection.fetch(
        """
        select attrelid::regclass::text, quote_ident(attname) from pg_attribute
        where attrelid = any($1::text[]::regclass[]) and (attname = 'player_id' or exists (
            select from pg_constraint
            where conrelid = attrelid and conkey = array[attnum] and confrelid = 'players'::regclass
        )) order by 1, 2
        """,
        list(tables),
    )
    return [(table, column) for table, column in rows]


async def named_in(
    connection: Connection, columns: Collection[tuple[str, str]], player_ids: Collection[int]
) -> set[int]:
    """Those of the players whom any row of those columns names."""
    # With a limit, each is one look in an index, however large PostgreSQL takes the table to be.
    is_named = " or ".join(
        f"(select true from {table} where {column} = candidate limit 1)"
        for table, column in columns
    )
    query = f"select candidate from unnest($1::integer[]) candidate where {is_named}"
    return {row[0] for row in await connection.fetch(query, list(player_ids))}
