"""The site's days: calendar dates in one named time zone, some of them 23 or 25 hours long."""

import datetime as dt
import re
import time
import zlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from puzzlery._base.errors import PuzzleryError

Clock = Callable[[], dt.datetime]

DAY = dt.timedelta(days=1)
# After a longer absence, a site leaves the earlier days empty.
MAX_MISSED_DAYS = 31
GRACE = dt.timedelta(hours=2)
FIRST_DATE = dt.date(1900, 1, 1)
LAST_DATE = dt.date(2999, 12, 31)
BEGINNING = dt.datetime(1800, 1, 1, tzinfo=dt.UTC)
DEFAULT_ZONE = "UTC"

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


def system_clock() -> dt.datetime:
    return dt.datetime.now(dt.UTC)


@lru_cache(maxsize=256)
def _midnight(date: dt.date, zone: ZoneInfo) -> dt.datetime:
    # In UTC, because Python subtracts two times of one zone as if clocks never changed.
    return dt.datetime.combine(date, dt.time(), zone).astimezone(dt.UTC)


class ZoneChange(NamedTuple):
    since: dt.datetime
    zone: str


class Period(NamedTuple):
    """The time during which the site kept one zone."""

    since: dt.datetime
    zone: ZoneInfo
    # The site's date as the period began. A move westward must not take the date back.
    first_date: dt.date


class Uptime(NamedTuple):
    """A reading of a clock that is never set. Only readings of the same boot can be compared."""

    boot: int
    seconds: float


@cache
def _boot() -> int | None:
    return zlib.crc32(_BOOT_ID.read_bytes()) >> 1 if _BOOT_ID.exists() else None


class Calendar:
    """A past moment keeps the date and time that it had, whatever zone the site moves to later."""

    def __init__(self, timezone: str, clock: Clock) -> None:
        self.now = clock
        self.set_zones([ZoneChange(BEGINNING, timezone)])

    def set_zones(self, changes: Sequence[ZoneChange]) -> None:
        """In order. The first zone applies from the beginning."""
        periods = [Period(BEGINNING, ZoneInfo(changes[0].zone), dt.date.min)]
        for since, zone in changes[1:]:
            date = max(periods[-1].first_date, since.astimezone(periods[-1].zone).date())
            periods.append(Period(since, ZoneInfo(zone), date))
        self._periods = periods

    @property
    def zone(self) -> ZoneInfo:
        return self._periods[-1].zone

    @property
    def periods(self) -> Sequence[Period]:
        """The earliest first."""
        return self._periods

    def uptime(self) -> Uptime | None:
        """None with a simulated clock, whose time has nothing to do with the machine's."""
        boot = _boot() if self.now is system_clock else None
        return None if boot is None else Uptime(boot, time.monotonic())

    def today(self) -> dt.date:
        return self.date_of(self.now())

    def date_of(self, moment: dt.datetime) -> dt.date:
        period = self._period_at(moment)
        return max(period.first_date, moment.astimezone(period.zone).date())

    def opens_at(self, date: dt.date) -> dt.datetime:
        """Its midnight, or the moment when a move eastward carried the site into it."""
        for period in reversed(self._periods):
            if period.first_date < date:
                break
        return max(period.since, _midnight(date, period.zone))

    def _period_at(self, moment: dt.datetime) -> Period:
        for period in reversed(self._periods):
            if period.since <= moment:
                break
        return period

    def closes_at(self, date: dt.date) -> dt.datetime:
        """The last moment at which a play that began on `date` finishes as a daily."""
        return self.opens_at(date + DAY) + GRACE

    def event_time(self, moment: dt.datetime, daily_of: dt.date | None = None) -> dt.datetime:
        """The time on the wall, by which events run. A daily never leaves its puzzle's day."""
        period = self._period_at(moment)
        wall = moment.astimezone(period.zone).replace(tzinfo=None)
        date = daily_of or max(period.first_date, wall.date())
        if wall.date() == date:
            return wall
        return dt.datetime.combine(date, dt.time.max if wall.date() > date else dt.time.min)

    def last_closed(self, moment: dt.datetime | None = None) -> dt.date:
        return self.date_of((moment or self.now()) - GRACE) - DAY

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
