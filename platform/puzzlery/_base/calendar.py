"""The site's days: calendar dates in one named time zone, some of them 23 or 25 hours long."""

import datetime as dt
import re
from collections.abc import Callable
from functools import lru_cache
from zoneinfo import ZoneInfo

from puzzlery._base.errors import PuzzleryError

Clock = Callable[[], dt.datetime]

DAY = dt.timedelta(days=1)
GRACE = dt.timedelta(hours=2)
FIRST_DATE = dt.date(1900, 1, 1)
LAST_DATE = dt.date(2999, 12, 31)


def system_clock() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


@lru_cache(maxsize=256)
def _midnight(date: dt.date, zone: ZoneInfo) -> dt.datetime:
    # In UTC, because Python subtracts two times of one zone as if clocks never changed.
    return dt.datetime.combine(date, dt.time(), zone).astimezone(dt.UTC)


class Calendar:
    def __init__(self, timezone: str, clock: Clock) -> None:
        self.zone = ZoneInfo(timezone)
        self.now = clock

    def today(self) -> dt.date:
        return self.date_of(self.now())

    def date_of(self, moment: dt.datetime) -> dt.date:
        return moment.astimezone(self.zone).date()

    def opens_at(self, date: dt.date) -> dt.datetime:
        return _midnight(date, self.zone)

    def closes_at(self, date: dt.date) -> dt.datetime:
        """The last moment at which a play that began on `date` finishes as a daily."""
        return self.opens_at(date + DAY) + GRACE

    def event_time(self, moment: dt.datetime, daily_of: dt.date | None = None) -> dt.datetime:
        """The time on the wall, by which events run. A daily never leaves its puzzle's day."""
        time = moment.astimezone(self.zone).replace(tzinfo=None)
        if daily_of is None or time.date() == daily_of:
            return time
        return dt.datetime.combine(daily_of, dt.time.max if time.date() > daily_of else dt.time.min)

    def last_closed(self) -> dt.date:
        return self.date_of(self.now() - GRACE) - DAY

    def parse(self, text: str, field: str = "date") -> dt.date:
        """Read `today` or YYYY-MM-DD."""
        if text == "today":
            return self.today()
        try:
            if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
                raise ValueError(text)
            date = dt.date.fromisoformat(text)
        except ValueError:
            message = f"{field}: {text[:40]!r} is not a date. Write YYYY-MM-DD or today."
            raise PuzzleryError(message, field=field) from None
        if not FIRST_DATE <= date <= LAST_DATE:
            message = f"{field}: {date} is not between {FIRST_DATE} and {LAST_DATE}."
            raise PuzzleryError(message, field=field)
        return date
