"""A day's puzzles, read once for everyone who is asking."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import astuple, replace

from puzzlery._base.calendar import DAY
from puzzlery._base.db.statements import read
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.puzzles import Daily, ListedPuzzle
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.dailies.day_start import start_day
from puzzlery._catalog.plays.store import statuses_of
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.game_days import archive_of_hidden_games
from puzzlery._catalog.puzzles.store import Puzzle, puzzles_on, reading_puzzles_on
from puzzlery._catalog.revisions.store import POINTERS, Revision
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import place_of


class Day(NamedTuple):
    content: Content
    puzzles: list[Puzzle]
    daily: Daily
    has_more_coming: bool


async def opened_day(catalog: Catalog, date: dt.date, *, eager: bool = False) -> Day:
    """An `eager` caller would rather have a new server's first puzzles than wait for the rest."""
    day = await catalog.batched(_read, (date, eager), group=(date, eager))
    # A later day has open puzzles only if the clock has gone back.
    if not day.puzzles and date > catalog.calendar.today():
        raise NotFoundError(f"{date} has not opened yet.", field="date")
    return day


async def _read(catalog: Catalog, asked: Sequence[tuple[dt.date, bool]]) -> list[Day]:
    """A puzzle that its game cannot open is left out."""
    date, eager = asked[0]
    # Asked before the read, which would miss a puzzle that is stored while it runs.
    filled = catalog.filler.filled()
    revision, today, puzzles = await _opened_puzzles(catalog, date)
    has_more_coming = False
    if filled != (today, revision.id):
        await catalog.filler.fill_today(eager=eager)
        has_more_coming = date == today and catalog.filler.is_filling()
        revision, today, puzzles = await _opened_puzzles(catalog, date)
    content = revision.content
    faults = await catalog.opener.faults_in(puzzles)
    puzzles = [puzzle for puzzle in puzzles if puzzle.id not in faults]
    in_order = sorted(puzzles, key=lambda p: (p.is_placeholder, place_of(content, p.game)))
    # Programs written for release 0.1 get the order of adding, until site.json gives another.
    puzzles = in_order if content.site.games else puzzles
    listed = [ListedPuzzle(*astuple(described(puzzle, content))) for puzzle in puzzles]
    next_day_at = catalog.calendar.opens_at(today + DAY) if date == today else None
    daily = Daily(date, listed, next_day_at)
    return [Day(content, in_order, daily, has_more_coming)] * len(asked)


async def _opened_puzzles(
    catalog: Catalog, date: dt.date
) -> tuple[Revision, dt.date, list[Puzzle]]:
    """With production and today's date, as they were at the read."""
    async with catalog.database.busy_connection() as connection:
        pointers, stored = await read(connection, POINTERS, reading_puzzles_on(date))
        revision = await catalog.revisions.as_production(connection, pointers.production)
        content, today = revision.content, catalog.calendar.today()
        kept = await archive_of_hidden_games(connection, content, date, min(date, today - DAY))
        listable = (p for p in stored if content.offers(p.game) or p.id in kept)
        puzzles = [p for p in listable if p.has_opened(today)]
        if not all(puzzle.opened for puzzle in puzzles):
            await start_day(connection, catalog.calendar)
    return revision, today, puzzles


async def with_statuses(catalog: Catalog, daily: Daily, player_id: int) -> Daily:
    return await catalog.batched(_with_statuses, (player_id, daily)) if daily.puzzles else daily


async def _with_statuses(catalog: Catalog, asked: Sequence[tuple[int, Daily]]) -> list[Daily]:
    pairs = {(player_id, puzzle.id) for player_id, daily in asked for puzzle in daily.puzzles}
    async with catalog.database.busy_connection() as connection:
        plays = await statuses_of(connection, pairs)

    def marked(player_id: int, puzzle: ListedPuzzle) -> ListedPuzzle:
        play_id, status = plays.get((player_id, puzzle.id), (None, "new"))
        return replace(puzzle, status=status, play_id=play_id)

    return [
        replace(daily, puzzles=[marked(player_id, puzzle) for puzzle in daily.puzzles])
        for player_id, daily in asked
    ]


async def unavailable_games(catalog: Catalog, *, eager: bool = False) -> dict[str, str]:
    """By game: why a puzzle of it is missing from today's list."""
    faults = await catalog.filler.fill_today(eager=eager)
    async with catalog.database.connection() as connection:
        content = (await catalog.revisions.production(connection)).content
        puzzles = await puzzles_on(connection, catalog.calendar.today())
    offered = [puzzle for puzzle in puzzles if puzzle.game in content.games]
    # A designer may have added a puzzle by hand since its generator failed.
    supplied = {puzzle.game for puzzle in offered if not puzzle.is_placeholder}
    unopened = await catalog.opener.faults_in(offered)
    missing = [fault for game, fault in faults.items() if game not in supplied]
    return {fault.game: str(fault) for fault in [*missing, *unopened.values()]}
