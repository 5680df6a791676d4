"""A range of days, as a request gives it."""

import datetime as dt

from puzzlery._base.calendar import Calendar
from puzzlery._base.errors import InvalidError

MAX_DAYS = 366
USUAL_DAYS = 14


def read_span(
    calendar: Calendar, since: str, until: str, most_days: int | None = MAX_DAYS
) -> tuple[dt.date, dt.date]:
    """The days of a `from` and a `to`, both included."""
    first, last = calendar.parse(since, "from"), calendar.parse(until, "to")
    if last < first:
        raise InvalidError(f"to: {last} is before {first}, the first day.", field="to")
    if most_days and (days := (last - first).days + 1) > most_days:
        raise InvalidError(f"from: that is {days:,} days. The limit is {most_days}.", field="from")
    return first, last


def recent_days(last: dt.date) -> tuple[str, str]:
    return str(last - dt.timedelta(days=USUAL_DAYS - 1)), str(last)
