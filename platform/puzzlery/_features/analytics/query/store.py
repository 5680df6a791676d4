"""What a query needs to know before it is compiled, and the saved queries."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import Of, Query, SavedQuery

# A reported game chooses its deeds' names, so there may be any number of them.
_MOST_OTHER_NAMES = 200


class SeenDeed(NamedTuple):
    kinds: list[str]
    persisted: bool
    transient: bool
    # The first and last dates with a play that has lost it.
    wiped_from: dt.date | None
    wiped_to: dt.date | None


class DatedPuzzle(NamedTuple):
    id: int
    game: str
    date: dt.date
    variant: str | None
    subvariant: str | None
    is_refereed: bool


class Asked(NamedTuple):
    """Which plays a query is about."""

    of: Of
    first: dt.date
    last: dt.date
    puzzles: Sequence[DatedPuzzle]
    # All that have ever been finished, whatever the query is about.
    every_game: list[str]
    # It has a game or a filter, so it may be about few of those days' players.
    is_narrowed: bool
    # By puzzle id, as text for JSON's sake. Empty unless the query reads a rating.
    ratings: Mapping[str, Mapping[str, float]] = {}


async def finished_games(connection: Connection) -> list[str]:
    """It takes one step along the index for each game, however many plays there are."""
    rows = await connection.fetch(
        """
        with recursive known (game) as (
            select min(game) from completions
            union all
            select (select min(game) from completions where game > known.game)
            from known where game is not null
        )
        select game from known where game is not null
        """
    )
    return sorted(game for (game,) in rows)


async def puzzles_between(
    connection: Connection, game: str | None, first: dt.date, last: dt.date
) -> list[DatedPuzzle]:
    """Those that are not voided, the earliest first."""
    rows = await connection.fetch(
        """
        select id, game, date, variant, subvariant, rules_version is not null from puzzles
        where date between $2 and $3 and ($1::text is null or game = $1) and not voided
        order by date
        """,
        game,
        first,
        last,
    )
    return [DatedPuzzle(*row) for row in rows]


async def seen_deeds(
    connection: Connection,
    game: str | Collection[str],
    first: dt.date,
    last: dt.date,
    wanted: Collection[str],
) -> dict[str, SeenDeed]:
    """Of one game or several: the wanted ones, then the commonest others."""
    rows = await connection.fetch(
        """
        select name, array_agg(distinct kind),
               bool_or(kept_until = 'infinity'), bool_or(kept_until < 'infinity'),
               min(date) filter (where wiped), max(date) filter (where wiped)
        from deed_names where game = any($1) and date between $2 and $3
        group by name order by name = any($4) desc, count(*) desc, name limit $5
        """,
        [game] if isinstance(game, str) else list(game),
        first,
        last,
        list(wanted),
        len(wanted) + _MOST_OTHER_NAMES,
    )
    return {name: SeenDeed(*rest) for name, *rest in rows}


async def stat_ids(connection: Connection, puzzles: Sequence[DatedPuzzle]) -> list[str]:
    rows = await connection.fetch(
        "select distinct json_object_keys(stats) from puzzle_stats where puzzle_id = any($1)",
        [puzzle.id for puzzle in puzzles],
    )
    return sorted(id for (id,) in rows)


async def has_plays(connection: Connection, game: str) -> bool:
    return bool(
        await connection.fetchval("select true from completions where game = $1 limit 1", game)
    )


async def saved_queries(connection: Connection) -> list[SavedQuery]:
    rows = await connection.fetch("select name, query from saved_queries order by name")
    return [SavedQuery(name, msgspec.convert(query, Query)) for name, query in rows]


async def lock_saved_query(connection: Connection, name: str) -> Query | None:
    """Locks the whole small table, since a name that is not there yet has no row to lock."""
    await connection.execute("lock table saved_queries in share row exclusive mode")
    query = await connection.fetchval("select query from saved_queries where name = $1", name)
    return None if query is None else msgspec.convert(query, Query)


async def save_query(connection: Connection, name: str, query: Query, most: int) -> bool:
    """False if there is no room for another."""
    saved = await connection.fetchval(
        """
        insert into saved_queries (name, query)
        select $1, $2 where (select count(*) from saved_queries where name <> $1) < $3
        on conflict (name) do update set query = excluded.query
        returning true
        """,
        name,
        query,
        most,
    )
    return bool(saved)


async def delete_query(connection: Connection, name: str) -> None:
    await connection.execute("delete from saved_queries where name = $1", name)
