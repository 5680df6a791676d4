"""A day's puzzles, read once for everyone who is asking."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from puzzlery._content.content import Content
from puzzlery._dailies.described import described
from puzzlery._dailies.store import Puzzle, puzzles_on
from puzzlery._errors import NotFoundError
from puzzlery._site.site import Site
from puzzlery._wire import Daily


class Day(NamedTuple):
    content: Content
    puzzles: list[Puzzle]
    daily: Daily


async def opened_day(site: Site, date: dt.date) -> Day:
    if date > site.calendar.today():
        raise NotFoundError(f"{date} has not opened yet.", field="date")
    return await site.gather(_read, date, group=date)


async def _read(site: Site, dates: Sequence[dt.date]) -> list[Day]:
    await site.filler.fill_today()
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        puzzles = [p for p in await puzzles_on(connection, dates[0]) if p.game in content.games]
    daily = Daily(dates[0], [described(puzzle, content) for puzzle in puzzles])
    return [Day(content, puzzles, daily)] * len(dates)
