"""Deciding whether to believe the clock.

A clock that is a year ahead looks just like a year with no server running. So after a leap the
site serves the clock's day, but does nothing that cannot be undone until the leap has lasted a day.
"""

import datetime as dt
import logging

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.site.store import filled_until

LONGEST_BELIEVED = dt.timedelta(days=14)
PROBATION = dt.timedelta(hours=24)

_log = logging.getLogger(__name__)


def is_far(today: dt.date, last_day: dt.date) -> bool:
    return abs(today - last_day) > LONGEST_BELIEVED


async def believes_clock(connection: Connection, calendar: Calendar, now: dt.datetime) -> bool:
    last_day = await filled_until(connection)
    first_seen: dt.datetime | None = await connection.fetchval("select first_seen from clock_leap")
    if last_day is None or not is_far(calendar.date_of(now), last_day):
        if first_seen is not None:
            await connection.execute("delete from clock_leap")
        return True
    if first_seen is not None and abs(now - first_seen) <= LONGEST_BELIEVED:
        return now - first_seen >= PROBATION
    await connection.execute(
        """
        insert into clock_leap values (true, $1)
        on conflict (only_row) do update set first_seen = $1
        """,
        now,
    )
    _log.warning("%s", _doubt(calendar.date_of(now), last_day))
    return False


async def clock_warning(connection: Connection, calendar: Calendar) -> str | None:
    """What to tell a host or designer while the clock is not believed."""
    last_day = await filled_until(connection)
    if last_day is None or await believes_clock(connection, calendar, calendar.now()):
        return None
    return _doubt(calendar.today(), last_day)


def _doubt(today: dt.date, last_day: dt.date) -> str:
    return (
        f"The clock says {today}, but the site last ran on {last_day}. If the clock is wrong, "
        "correct it. For 24 hours nothing is deleted, no missed day is filled, and a planned "
        "deploy waits."
    )
