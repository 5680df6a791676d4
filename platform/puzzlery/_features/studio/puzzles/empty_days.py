"""The coming days on which a game with no generator has no puzzle."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.puzzles.store import dates_taken
from puzzlery._features.studio.puzzles.month import generated_games, name_of
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import offered_games
from puzzlery._rules.content.structs import FrontMatter

DAYS_AHEAD = 14


class EmptyDays(NamedTuple):
    game: str
    name: str
    # The first and last day of each unbroken run.
    runs: list[tuple[dt.date, dt.date]]


async def empty_days(connection: Connection, content: Content, today: dt.date) -> list[EmptyDays]:
    coming = [today + days * DAY for days in range(DAYS_AHEAD)]
    generated, found = generated_games(content), []
    for game in offered_games(content):
        # A game whose code is broken has a warning of its own.
        if game in generated or (content.has_code(game) and content.code(game) is None):
            continue
        taken = await dates_taken(connection, game, today)
        if runs := _runs(day for day in coming if day not in taken):
            found.append(EmptyDays(game, name_of(content, game, FrontMatter()), runs))
    return found


def _runs(days: Iterable[dt.date]) -> list[tuple[dt.date, dt.date]]:
    runs: list[tuple[dt.date, dt.date]] = []
    for day in days:
        first = runs.pop()[0] if runs and runs[-1][1] + DAY == day else day
        runs.append((first, day))
    return runs
