"""The lines that `userStatDisplays` puts on a profile."""

from collections.abc import Iterable, Mapping

import puzzlery_expr as expr
from puzzlery._base.formats import format_value
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.stats import StatDisplay
from puzzlery._rules.content.structs import UserStatDisplay
from puzzlery._rules.evaluation.formula import SkipError, run


def stat_lines(
    displays: Iterable[UserStatDisplay], stats: Mapping[str, Number]
) -> list[StatDisplay]:
    lines = []
    for display in sorted(displays, key=lambda display: (display.order, display.display_id)):
        value = stats.get(display.user_aggregate_stat_stable_id)
        if value is not None and not _hides(display, value):
            formatted = format_value(display.format_string, value)
            lines.append(StatDisplay(display.display_id, formatted))
    return lines


def _hides(display: UserStatDisplay, value: Number) -> bool:
    if not display.hide_exp:
        return False
    try:
        result = run("hideExp", display.hide_exp, {"value": value})
    except SkipError:
        return False
    # The language decides what is truthy: an empty list is, and NaN is not.
    return expr.compile("!!result").evaluate({"result": result}) is True
