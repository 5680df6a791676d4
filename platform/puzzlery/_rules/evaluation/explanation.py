"""Why each augmentation did what it did, with the values that it saw."""

from contextlib import suppress
from functools import reduce
from operator import getitem

import puzzlery_expr as expr
from puzzlery._base.wire.common import Reply
from puzzlery._rules.content.names import scope_name
from puzzlery._rules.content.sections import BY_NAME
from puzzlery._rules.content.structs import Leaderboard
from puzzlery._rules.evaluation.effects import Attempt, Effects
from puzzlery._rules.evaluation.formula import SkipError, passes, run


class Explanation(Reply, frozen=True):
    section: str
    stable_id: str
    # By field, in the order of evaluation.
    steps: dict[str, str]
    skipped: str | None

    @property
    def reason_with_values(self) -> str:
        return ": ".join([self.skipped or "", *list(self.steps.values())[-1:]])


def explain(effects: Effects) -> list[Explanation]:
    explanations = [
        Explanation(
            attempt.section,
            attempt.stable_id,
            _steps(attempt),
            attempt.skip.reason if attempt.skip else None,
        )
        for attempt in effects.attempts
    ]
    attempted = {attempt.skip for attempt in effects.attempts}
    others = [skip for skip in effects.skips if skip not in attempted]
    return explanations + [Explanation(section, name, {}, why) for section, name, why in others]


def _steps(attempt: Attempt) -> dict[str, str]:
    section, entry, scope = BY_NAME[attempt.section], attempt.entry, attempt.scope
    steps = {}
    # If an expression fails, the attempt's skip already gives the reason.
    with suppress(expr.ExpressionError, SkipError):
        if entry.filter_exp:
            steps["filterExp"] = expr.explain(entry.filter_exp, scope)
            if not passes(run("filterExp", entry.filter_exp, scope)):
                return steps
        if entry.value_exp:
            steps[section.result_field] = expr.explain(entry.value_exp, scope)
        elif entry.deed_id:
            deeds = reduce(getitem, section.deeds_under or (), scope)
            value = deeds.get(scope_name(entry.deed_id), expr.UNDEFINED)
            steps["deedID"] = f"{entry.deed_id} → {expr.to_text(value)}"
        reached = attempt.skip is None or attempt.skip.reason.startswith("subscoreExp")
        if isinstance(entry, Leaderboard) and entry.subscore_exp and reached:
            steps["subscoreExp"] = expr.explain(entry.subscore_exp, scope)
    return steps
