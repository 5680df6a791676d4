"""Dates and times, as spreadsheets write them in different countries."""

import datetime as dt
import re
from dataclasses import dataclass, field
from typing import Literal

from babel.dates import get_month_names

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.spelling import quoted
from puzzlery._features.importing.plays_file import AmbiguousError

DateOrder = Literal["dmy", "mdy", "ymd"]

_MONTHS = {
    name.lower().rstrip("."): number
    for language in ("en_US", "en_GB", "ru")
    for width in ("abbreviated", "wide")
    for number, name in get_month_names(width, locale=language).items()
}
_NUMERIC = re.compile(r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{1,4})")
_MONTH, _DAY, _YEAR = r"(?P<month>[^\W\d]+)\.?", "(?P<day>[0-9]{1,2})", "(?P<year>[0-9]{2,4})"
_WORDED = (
    re.compile(rf"{_DAY}[- ]{_MONTH}[-, ]+{_YEAR}(?: г\.)?"),
    re.compile(rf"{_MONTH} {_DAY},? {_YEAR}"),
)
_TIME = re.compile(
    r"(?:T|,? )(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?P<second>:[0-9]{2}(?:[.,][0-9]+)?)?"
    r"(?: ?(?P<half>AM|PM))?(?: ?(?P<zone>Z|UTC|[-+][0-9]{2}(?::?[0-9]{2})?))?\Z",
    re.IGNORECASE,
)


@dataclass
class DateReader:
    """Show it every date of a file with `notice` before it reads any."""

    order: DateOrder | None
    # The orders that some date of the file can only be in, as 13/01/2025 can.
    _proven: set[DateOrder] = field(default_factory=set)
    has_dots: bool = False

    def notice(self, cell: str) -> None:
        if not (found := _NUMERIC.fullmatch(_split(cell)[0])):
            return
        first, separator, second, year = found.groups()
        self.has_dots |= separator == "."
        if separator != "." and len(year) == 4 and (int(first) > 12) != (int(second) > 12):
            self._proven.add("dmy" if int(first) > 12 else "mdy")

    def date(self, cell: str) -> dt.date:
        day, time = _split(cell)
        if time and _moment(self._day(day), time, cell).time() != dt.time.min:
            raise InvalidError(f"{quoted(cell)} has a time of day, which belongs in finishedAt.")
        return self._day(day)

    def moment(self, cell: str) -> dt.datetime:
        day, time = _split(cell)
        if time is None:
            raise InvalidError(f"{quoted(cell)} is not a date and time. Write 2025-01-31 18:30.")
        return _moment(self._day(day), time, cell)

    def _day(self, text: str) -> dt.date:
        if numeric := _NUMERIC.fullmatch(text):
            first, separator, second, third = numeric.groups()
            order = self._order_of(text, first, separator, second, third)
            parts = dict(zip(order, (first, second, third), strict=True))
            return _date(text, parts["y"], int(parts["m"]), parts["d"])
        for pattern in _WORDED:
            if (worded := pattern.fullmatch(text)) and worded["month"].lower() in _MONTHS:
                return _date(text, worded["year"], _MONTHS[worded["month"].lower()], worded["day"])
        is_serial = re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text)
        advice = "Format the column as dates, and save again." if is_serial else "Write YYYY-MM-DD."
        raise InvalidError(f"{quoted(text)} is not a date. {advice}")

    def _order_of(
        self, text: str, first: str, separator: str, second: str, third: str
    ) -> DateOrder:
        if len(first) == 4:
            return "ymd"
        if self.order:
            return self.order
        if len(third) != 4:
            advice = "Add --date-order with dmy, mdy or ymd."
            raise AmbiguousError(f"{quoted(text)} does not show which part is the year. {advice}")
        # Every country that writes dots puts the day before the month.
        if separator == "." or int(first) == int(second) or min(int(first), int(second)) > 12:
            return "dmy"
        if len(self._proven) == 1:
            return next(iter(self._proven))
        if self._proven:
            raise AmbiguousError(
                f"{quoted(text)} is in doubt, because some of this file's dates have the day first "
                "and others the month. Write them all one way."
            )
        raise AmbiguousError(
            f"{quoted(text)} could have the day or the month first. Add --date-order dmy or "
            "--date-order mdy."
        )


def _split(cell: str) -> tuple[str, re.Match[str] | None]:
    """The date's text, and the time after it."""
    text = " ".join(cell.split())
    time = _TIME.search(text)
    return text[: time.start()] if time else text, time


def _date(text: str, year: str, month: int, day: str) -> dt.date:
    try:
        if len(year) not in (2, 4):
            raise ValueError(year)
        # Two digits mean 1969 to 2068, as they do in POSIX.
        century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
        return dt.date(century + int(year), month, int(day))
    except ValueError:
        read = f"day {int(day)} of month {month} of {year}"
        raise InvalidError(f"{quoted(text)} would be {read}, which does not exist.") from None


def _moment(day: dt.date, time: re.Match[str], cell: str) -> dt.datetime:
    hour, zone = int(time["hour"]), (time["zone"] or "").upper().replace("UTC", "Z")
    if time["half"] and hour <= 12:
        hour = hour % 12 + (12 if time["half"].upper() == "PM" else 0)
    try:
        return dt.datetime.fromisoformat(
            f"{day}T{hour:02}:{time['minute']}{time['second'] or ''}{zone}"
        )
    except ValueError:
        raise InvalidError(f"{quoted(cell)} has a time that does not exist.") from None
