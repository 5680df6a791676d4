"""Puzzles in the database."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from puzzlery._base.db.pool import Connection, array_text
from puzzlery._base.db.statements import Read, Rows
from puzzlery._base.errors import NotFoundError
from puzzlery._base.games import has_code
from puzzlery._base.languages import content_data
from puzzlery._rules.content.structs import FrontMatter


@dataclass(frozen=True, slots=True)
class Puzzle:
    """All but the body, which only a game reads."""

    id: int
    game: str
    # None for a practice puzzle.
    date: dt.date | None
    front_matter: FrontMatter
    outside_key: str | None
    voided: bool = False
    # Whether it was made for its game's code, or the site has ever had that code.
    was_refereed: bool = False
    # It is noted within a minute of opening, and at once when it is listed or played.
    opened: bool = False
    generated: bool = False

    def has_opened(self, today: dt.date) -> bool:
        """Once true it stays so, even if the clock goes back."""
        return self.opened or (self.date is not None and self.date <= today)

    @property
    def is_refereed(self) -> bool:
        return self.was_refereed or has_code(self.game)

    @property
    def is_placeholder(self) -> bool:
        """An import made it, to hold history. It has no body."""
        return self.outside_key is not None


_NO_FRONT_MATTER = FrontMatter()
_SELECT = """
    select id, game, date, front_matter, outside_key, voided,
           refereed or game = any(array(select game from refereed_games)), opened, generated
    from puzzles
"""


def _puzzle(row: Iterable[Any]) -> Puzzle:
    id_, game, date, front_matter, *rest = row
    front_matter = msgspec.convert(front_matter, FrontMatter) if front_matter else _NO_FRONT_MATTER
    return Puzzle(id_, game, date, front_matter, *rest)


async def insert_puzzle(
    connection: Connection,
    game: str,
    date: dt.date | None,
    front_matter: FrontMatter,
    body: str,
    *,
    refereed: bool,
    targets: Collection[str] = (),
    generated: bool = False,
    outside_key: str | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Puzzle:
    """`settings` are those that the body is known to fit."""
    puzzle_id = await connection.fetchval(
        """
        insert into puzzles
            (game, date, front_matter, body, targets, generated, outside_key, settings, refereed)
        values ($1, $2, $3, $4, $5, $6, $7, $8, $9) returning id
        """,
        game,
        date,
        content_data(front_matter),
        body,
        list(targets),
        generated,
        outside_key,
        dict(settings or {}),
        refereed,
    )
    return Puzzle(
        puzzle_id, game, date, front_matter, outside_key, was_refereed=refereed, generated=generated
    )


async def insert_copy(
    connection: Connection,
    original: Puzzle,
    front_matter: FrontMatter,
    body: str,
    settings: Mapping[str, Any] | None = None,
) -> Puzzle:
    """It has no date, so its plays reach no board or stat."""
    return await insert_puzzle(
        connection,
        original.game,
        None,
        front_matter,
        body,
        refereed=original.is_refereed,
        generated=original.generated,
        settings=settings,
    )


async def empty_unplayed_copies(connection: Connection, ids: Collection[int]) -> None:
    """Of these puzzles, the dateless ones whose play is gone.

    The rows stay. No one index has every play by its puzzle, so to delete a puzzle PostgreSQL
    would have to read them all.
    """
    await connection.execute(
        """
        update puzzles z
        set (front_matter, body, targets, added_words, settings) = ('{}', '', '{}', '{}', '{}')
        where id = any($1) and date is null and (
            select true from plays where puzzle_id = z.id and kind in ('practice', 'staging')
        ) is null
        """,
        list(ids),
    )


async def puzzles_on(connection: Connection, date: dt.date) -> list[Puzzle]:
    return await reading_puzzles_on(date).on(connection)


def reading_puzzles_on(date: dt.date) -> Read[list[Puzzle]]:
    """In the order in which they were added, but placeholders last. None is voided."""
    return Read(f"{_SELECT} where date = $1 and not voided", [date], _in_order)


def _in_order(rows: Rows) -> list[Puzzle]:
    """Generators end in no fixed order, so their puzzles count as added together, by game."""
    puzzles = [_puzzle(row) for row in rows]
    first = min((each.id for each in puzzles if each.generated), default=0)
    return sorted(puzzles, key=lambda p: (p.is_placeholder, first if p.generated else p.id, p.game))


async def puzzles_between(
    connection: Connection, games: Collection[str], first: dt.date, last: dt.date
) -> list[Puzzle]:
    """In the order in which they were added. None is voided or a placeholder."""
    rows = await connection.fetch(
        f"""
        {_SELECT} where date between $2 and $3 and game = any($1)
          and outside_key is null and not voided
        order by id
        """,
        list(games),
        first,
        last,
    )
    return [_puzzle(row) for row in rows]


async def every_puzzle_of(connection: Connection, game: str, date: dt.date) -> list[Puzzle]:
    """In the order in which they were added, voided ones included."""
    rows = await connection.fetch(
        f"{_SELECT} where date = $1 and game = $2 order by id", date, game
    )
    return [_puzzle(row) for row in rows]


async def scheduled_from(connection: Connection, date: dt.date) -> list[Puzzle]:
    """Those that someone put there. What a generator supplied for that very day is left out."""
    rows = await connection.fetch(
        f"""
        {_SELECT} where date >= $1 and not voided and outside_key is null
          and not (generated and date = $1)
        order by date, id
        """,
        date,
    )
    return [_puzzle(row) for row in rows]


async def puzzles_by_id(connection: Connection, ids: Collection[int]) -> dict[int, Puzzle]:
    return await reading_puzzles(ids).on(connection)


def reading_puzzles(ids: Collection[int]) -> Read[dict[int, Puzzle]]:
    return Read(f"{_SELECT} where id = any($1::text::bigint[])", [array_text(ids)], _by_id)


def _by_id(rows: Rows) -> dict[int, Puzzle]:
    return {row[0]: _puzzle(row) for row in rows}


def reading_puzzles_of(play_ids: Collection[int]) -> Read[dict[int, Puzzle]]:
    played = "select puzzle_id from plays where id = any($1::text::bigint[])"
    query = f"{_SELECT} where id = any(array({played}))"
    return Read(query, [array_text(play_ids)], _by_id)


async def opened_puzzle(connection: Connection, puzzle_id: int, today: dt.date) -> Puzzle:
    return if_opened(await puzzles_by_id(connection, [puzzle_id]), puzzle_id, today)


def if_opened(puzzles: Mapping[int, Puzzle], puzzle_id: int, today: dt.date) -> Puzzle:
    """A future or practice puzzle gets the same answer as one that does not exist."""
    puzzle = puzzles.get(puzzle_id)
    if puzzle is None or not puzzle.has_opened(today):
        raise NotFoundError(f"There is no puzzle {puzzle_id}.", field="id")
    refuse_voided(puzzle)
    return puzzle


def refuse_voided(puzzle: Puzzle) -> None:
    if puzzle.voided:
        raise voided_puzzle(puzzle.id)


def voided_puzzle(puzzle_id: int) -> NotFoundError:
    message = f"Puzzle {puzzle_id} was broken and has been voided. Your streak is safe."
    return NotFoundError(message, field="id", code="voided")


async def voided_dates(connection: Connection, game: str) -> list[dt.date]:
    """A date is there once for each of its voided puzzles."""
    rows = await connection.fetch("select date from puzzles where game = $1 and voided", game)
    return [row["date"] for row in rows]


async def body_of(connection: Connection, puzzle_id: int) -> str:
    body: str = await connection.fetchval("select body from puzzles where id = $1", puzzle_id)
    return body


async def twin_of(connection: Connection, game: str, body: str, since: dt.date) -> Puzzle | None:
    row = await connection.fetchrow(
        f"{_SELECT} where date >= $1 and game = $2 and body = $3 limit 1", since, game, body
    )
    return None if row is None else _puzzle(row)


async def delete_unopened(connection: Connection, puzzle_id: int, today: dt.date) -> bool:
    deleted = await connection.fetchval(
        "delete from puzzles where id = $1::bigint and date > $2 and not opened returning true",
        puzzle_id,
        today,
    )
    return bool(deleted)


async def mark_opened(connection: Connection, puzzle_id: int) -> None:
    await connection.execute(
        "update puzzles set opened = true where id = $1 and not opened", puzzle_id
    )


async def mark_opened_through(connection: Connection, today: dt.date) -> None:
    """Rows that another transaction holds are left for the next call."""
    await connection.execute(
        """
        update puzzles set opened = true where id = any(array(
            select id from puzzles where date <= $1 and not opened for no key update skip locked
        ))
        """,
        today,
    )


async def dates_taken(connection: Connection, game: str, since: dt.date) -> set[dt.date]:
    rows = await connection.fetch(
        """
        select date from puzzles
        where date >= $1 and game = $2 and outside_key is null and not voided
        """,
        since,
        game,
    )
    return {row["date"] for row in rows}


async def targets_of(connection: Connection, game: str) -> list[str]:
    """From the longest ago to the furthest ahead."""
    rows = await connection.fetch(
        "select targets from puzzles where date is not null and game = $1 order by date, id", game
    )
    return [target for row in rows for target in row["targets"]]


async def puzzle_counts(
    connection: Connection, games: Collection[str], first: dt.date, last: dt.date
) -> dict[dt.date, int]:
    rows = await connection.fetch(
        """
        select date, count(*) from puzzles
        where date between $2 and $3 and game = any($1) and outside_key is null and not voided
        group by date
        """,
        list(games),
        first,
        last,
    )
    return {row["date"]: row["count"] for row in rows}


async def first_date(connection: Connection) -> dt.date | None:
    date: dt.date | None = await connection.fetchval(
        "select min(date) from puzzles where outside_key is null"
    )
    return date


async def has_puzzle_before(connection: Connection, date: dt.date) -> bool:
    """Those that hold imported history count too."""
    return bool(await connection.fetchval("select true from puzzles where date < $1 limit 1", date))


async def void_puzzle(connection: Connection, puzzle_id: int) -> None:
    await connection.execute("update puzzles set voided = true where id = $1", puzzle_id)


async def set_date(connection: Connection, puzzle_id: int, date: dt.date) -> None:
    await connection.execute("update puzzles set date = $2 where id = $1", puzzle_id, date)


async def lend_personal(
    connection: Connection, player_id: int, list_name: str | None, puzzle_id: int
) -> None:
    """A copy, so that the play still replays after the player removes a word."""
    await connection.execute(
        """
        update puzzles
        set added_words = array(select word from personal_words where player_id = $1 and list = $2)
        where id = $3
        """,
        player_id,
        list_name,
        puzzle_id,
    )


async def pin_rules(
    connection: Connection,
    puzzle_id: int,
    version: int,
    words_hash: bytes,
    settings: Mapping[str, Any],
) -> None:
    """Does nothing to a puzzle that is pinned already."""
    await connection.execute(
        """
        update puzzles set rules_version = $2, words_hash = $3, settings = $4
        where id = $1 and rules_version is null
        """,
        puzzle_id,
        version,
        words_hash,
        dict(settings),
    )


async def forget_lent_words(connection: Connection, play_ids: Collection[int]) -> None:
    await connection.execute(
        """
        update puzzles set added_words = '{}' where added_words <> '{}'
            and id = any(array(select puzzle_id from plays where id = any($1)))
        """,
        list(play_ids),
    )
