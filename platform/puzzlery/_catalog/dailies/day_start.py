"""What cannot be undone once a day has begun, and so waits until the clock is believed."""

import datetime as dt

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.puzzles.store import mark_opened_through
from puzzlery._catalog.revisions.planned_deploy import carry_out_planned_deploy
from puzzlery._catalog.site.leaps import believes_clock


async def start_day(connection: Connection, calendar: Calendar) -> dt.datetime | None:
    """Returns the time, or None if the clock is not believed. It is safe to repeat."""
    now = calendar.now()
    today = calendar.date_of(now)
    if not await believes_clock(connection, calendar, now):
        return None
    await carry_out_planned_deploy(connection, today)
    await mark_opened_through(connection, today)
    return now
