"""What one rule gives for a play, or None if it is skipped.

The server's `evaluate` also formats each result and explains each skip, which would be most of the
work here.
"""

import math
from functools import lru_cache
from typing import Any

import puzzlery_expr as expr
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import is_finite, tidy
from puzzlery._base.wire.common import Number
from puzzlery._rules.content.reads import names_in
from puzzlery._rules.content.structs import Leaderboard, Measure, NewsRule
from puzzlery._rules.evaluation.deeds import text_name
from puzzlery._rules.evaluation.formula import (
    Scope,
    SkipError,
    is_true,
    passes,
    run,
    text_of,
    value_of,
)


def made_deeds(entry: Measure, name: str, scope: Scope) -> dict[str, Any]:
    """The persisted deed and its text."""
    try:
        value = tidy(math.floor(value_of(entry, scope, scope)))
    except SkipError:
        return {}
    text = text_of(entry, scope)
    return {name: value} if text is None else {name: value, text_name(name): text}


def post_to(board: Leaderboard, scope: Scope) -> tuple[Number, Number | None, str | None] | None:
    """The value, the subscore and the text."""
    try:
        value = value_of(board, scope, scope)
        subscore = run("subscoreExp", board.subscore_exp, scope) if board.subscore_exp else None
    except SkipError:
        return None
    if subscore is None or subscore is expr.UNDEFINED:
        return value, None, text_of(board, scope)
    return (value, tidy(subscore), text_of(board, scope)) if is_finite(subscore) else None


def stat_after(stat: Measure, prior: Number | None, scope: Scope, deeds: Scope) -> Number | None:
    """A puzzle's or a player's stat, which a skip leaves as it was."""
    value = _value_with(stat, prior, scope, deeds)
    if value is None:
        return prior
    total = value if stat.value_exp else (prior or 0) + value
    return tidy(total) if is_finite(total) else prior


def site_stat_after(stat: Measure, prior: Number | None, scope: Scope) -> Number | None:
    value = _value_with(stat, prior, scope, scope)
    if value is None or (stat.value_exp and _replaces(stat.value_exp)):
        return value
    total = float(prior or 0) + value
    return tidy(total) if is_finite(total) else None


@lru_cache(maxsize=4_096)
def _replaces(source: str) -> bool:
    return "prior" in names_in(source)


def _value_with(stat: Measure, prior: Number | None, scope: Scope, deeds: Scope) -> Number | None:
    try:
        return value_of(stat, {**scope, "prior": expr.UNDEFINED if prior is None else prior}, deeds)
    except SkipError:
        return None


def story_of(rule: NewsRule, scope: Scope, deeds: Scope) -> tuple[Number | None, str] | None:
    """The value and the text."""
    try:
        if rule.deed_id or rule.value_exp:
            value = value_of(rule, scope, deeds)
        elif rule.filter_exp and not passes(run("filterExp", rule.filter_exp, scope)):
            return None
        else:
            value = None
    except SkipError:
        return None
    return value, format_value(rule.format_string, value or 0, text_of(rule, deeds))


def is_met(condition: str | None, scope: Scope) -> bool:
    try:
        return is_true(run("valueExp", condition or "false", scope))
    except SkipError:
        return False
