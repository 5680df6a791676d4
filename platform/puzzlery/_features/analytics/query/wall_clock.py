"""The site's calendar, as SQL."""

from puzzlery._base.calendar import Calendar, Period
from puzzlery._features.analytics.query.statement import Statement

# PostgreSQL reads these names as abbreviations, which have no summer time.
_SAME_ZONES = {
    "CET": "Europe/Brussels",
    "MET": "Europe/Brussels",
    "EET": "Europe/Athens",
    "WET": "Europe/Lisbon",
}


def wall_time(calendar: Calendar, statement: Statement, moment: str) -> str:
    """What `Calendar.event_time` gives: the time in the zone that the site had then."""

    def local(period: Period) -> str:
        zone = _SAME_ZONES.get(period.zone.key, period.zone.key)
        return f"({moment} at time zone {statement.parameter(zone, 'text')})"

    earliest, *later = calendar.periods
    cases = [
        f"when {moment} >= {statement.parameter(period.since, 'timestamptz')} "
        f"then greatest({local(period)}, {statement.parameter(period.first_date, 'date')})"
        for period in reversed(later)
    ]
    return f"(case {' '.join(cases)} else {local(earliest)} end)" if later else local(earliest)


def day_played(calendar: Calendar, statement: Statement) -> str:
    """Of the completion `c`. A daily play belongs to its date, and any other to its finish."""
    finished_on = f"{wall_time(calendar, statement, 'c.finished_at')}::date"
    return f"(case when c.kind = 'daily' then c.date else {finished_on} end)"
