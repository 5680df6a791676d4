"""A month of past puzzles."""

import calendar
import datetime as dt
from collections import Counter

from puzzlery._base.calendar import DAY
from puzzlery._base.wire.cards import ArchiveDay, ArchiveMonth
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.plays.finished import finished_counts
from puzzlery._catalog.puzzles.game_days import archive_of_hidden_games
from puzzlery._catalog.puzzles.store import first_date, puzzle_counts
from puzzlery._play.plays import gates
from puzzlery._rules.content.game_order import offered_games


async def archive_month(catalog: Catalog, player: Player | None, date: dt.date) -> ArchiveMonth:
    """The month of that date, or this month for a date that has not come."""
    today = catalog.calendar.today()
    first = min(date, today).replace(day=1)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    await catalog.filler.fill_today()
    finished: dict[dt.date, int] = {}
    async with catalog.database.connection() as connection:
        content = (await catalog.revisions.production(connection)).content
        games = offered_games(content)
        puzzles = Counter(await puzzle_counts(connection, games, first, min(last, today)))
        kept = await archive_of_hidden_games(connection, content, first, min(last, today - DAY))
        puzzles.update(kept.values())
        if player is not None:
            finished = await finished_counts(connection, player.id, games, first, last, kept)
        earliest = await first_date(connection) or today
    return ArchiveMonth(
        month=first,
        # An imported play may be of a puzzle that is not counted.
        days=[
            ArchiveDay(
                day,
                n,
                min(finished.get(day, 0), n),
                gates.missing_entitlement(catalog, content, player, None, day),
            )
            for day, n in sorted(puzzles.items())
        ],
        earlier=first - DAY if earliest < first else None,
        later=last + DAY if last < today else None,
    )
