"""Which rule of a game's schedule a date falls under."""

import datetime as dt
from collections.abc import Sequence
from typing import get_args

import msgspec

from puzzlery._rules.content.content import Content
from puzzlery._rules.content.structs import ScheduleRule, Weekday


def rule_on(content: Content, game: str, date: dt.date) -> ScheduleRule:
    """The schedule's rule, with the variant of the last event to choose one."""
    rule = rule_for(content.config(game).schedule, date)
    chosen = [part.variant for part in content.events.parts_on(game, date) if part.variant]
    return msgspec.structs.replace(rule, variant=chosen[-1]) if chosen else rule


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
