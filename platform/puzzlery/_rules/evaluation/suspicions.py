"""Trying a play against the `suspicions` section."""

import puzzlery_expr as expr
from puzzlery._rules.content.sections import SUSPICIONS
from puzzlery._rules.content.structs import Augmentations, Measure
from puzzlery._rules.evaluation.effects import Effects, Flag, Skip
from puzzlery._rules.evaluation.formula import is_true, run


def raise_flags(augmentations: Augmentations, effects: Effects) -> None:
    scope = effects.scope
    for rule in augmentations.suspicions:
        source = rule.value_exp or "false"
        attempt = effects.attempt(SUSPICIONS.name, rule.stable_id, Measure(value_exp=source), scope)
        with attempt:
            if is_true(run("valueExp", source, scope)):
                effects.flags.append(Flag(rule, expr.explain(source, scope)))
            else:
                # This is left out of `effects.skips`, so that an honest play stores nothing.
                reason = f"valueExp `{source}` was not true"
                attempt.skip = Skip(SUSPICIONS.name, rule.stable_id, reason)


def can_be_flagged(kind: str, *, imported: bool) -> bool:
    """Practice and staging plays count for nothing, and the host vouches for imported ones."""
    return kind in ("daily", "archive") and not imported
