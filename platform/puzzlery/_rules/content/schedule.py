"""Which rule of a game's schedule a date falls under."""

import datetime as dt
from collections.abc import Sequence
from typing import get_args

from puzzlery._rules.content.structs import ScheduleRule, Weekday


def rule_for(schedule: Sequence[ScheduleRule], date: dt.date) -> ScheduleRule:
    """The most particular rule that fits, and of those the last. One with no days fits them all."""
    weekday = get_args(Weekday)[date.weekday()]
    latest_first = schedule[::-1]
    fitting = (
        *(rule for rule in latest_first if date.isoformat() in rule.dates),
        *(rule for rule in latest_first if f"{date:%m-%d}" in rule.dates),
        *(rule for rule in latest_first if weekday in rule.weekdays),
        *(rule for rule in latest_first if not rule.dates and not rule.weekdays),
    )
    return fitting[0] if fitting else ScheduleRule()
