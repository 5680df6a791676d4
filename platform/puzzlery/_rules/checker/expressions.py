"""Checks an expression against its section's scope and the job that its field gives it."""

import re
from collections.abc import Iterator
from typing import Literal

import puzzlery_expr as expr
from puzzlery._rules.checker.findings import Finding, Slip
from puzzlery._rules.checker.scopes import Scope

Job = Literal["value", "filter", "condition", "hiding", "anything"]

_WORDS = re.compile(r"[\w$]+(?:-[\w$]+)*")
_MOST_WORDS_IN_AN_ID = 8
_FIELD = re.compile(r"\s*\.\s*([\w$]+)")
_OPERAND_START = re.compile(r"(?:^|[(,?:]|\|\||&&)\s*(?:[\w$]+\s*\.\s*)*$")
_FALLBACK = re.compile(r"(?:\.[\w$]+)*\s*(?:\|\||\?|[!=]==?\s*(?:undefined|null)\b)")
_LITERALS = frozenset({"true", "false", "null", "undefined"})


def check_expression(source: str, scope: Scope, job: Job) -> list[Finding]:
    if not source.strip():
        return [Finding((), "This expression is empty. Write one, or remove it.")]
    checked = expr.check(source, scope.type)
    findings = list(_regraded(source, checked, scope))
    if any(finding.severity == "error" for finding in findings):
        return findings
    verdict = _unfit(checked.type, job)
    if verdict is None:
        return findings
    # The expression's own doubt is usually the cause, so the two make one problem.
    if cause := next((f for f in checked.findings if f.unknown is None), None):
        place = (cause.line, cause.column)
        joined = Finding((), f"{verdict.message} {cause.message}", verdict.severity, within=place)
        return [joined, *(finding for finding in findings if finding.message != cause.message)]
    return [
        Finding((), f"{verdict.message} {_advice(checked.type, job)}", verdict.severity),
        *findings,
    ]


def can_start(source: str, scope: Scope, job: Job) -> bool:
    """Whether it can do its job while `prior` is still undefined."""
    return _unfit(expr.check(source, scope.type_at_first).type, job) is None


def number_advice(type_: expr.Type, name: str = "…") -> str:
    kinds = type_.kinds - {"undefined", "null"}
    if kinds == {"boolean"}:
        return f"For 1 or 0, write `{name} ? 1 : 0`."
    if kinds == {"list"}:
        return f"Use `sum({name})`, `{name}.length` or one item."
    return "To show a deed's text, put %TD in the format." if kinds == {"text"} else ""


def _unfit(type_: expr.Type, job: Job) -> Slip | None:
    above_zero = "number" in type_.kinds and type_.high > 0
    if job == "value" and not type_.can_be_finite:
        return Slip("This can never be a number, so every play would be skipped.")
    if job == "filter" and not (type_.can_be_true or above_zero):
        return Slip("This filter can never pass.")
    if job == "condition" and not type_.can_be_truthy:
        return Slip("This is never true.")
    if job == "hiding" and not type_.can_be_falsy:
        return Slip("This always hides the line.")
    if job == "hiding" and not type_.can_be_truthy:
        return Slip("This never hides the line.", "warning")
    return None


def _advice(type_: expr.Type, job: Job) -> str:
    if job == "value":
        return f"It is {type_.describe()}. {number_advice(type_)}".rstrip()
    if job == "filter":
        return f"It is {type_.describe()}, and must be true or a number above 0."
    return "Write a test, such as `value == 0`." if job == "hiding" else "Write a test of a deed."


def _regraded(source: str, checked: expr.Checked, scope: Scope) -> Iterator[Finding]:
    line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
    placed = [(line_starts[f.line - 1] + f.column - 1, f) for f in checked.findings]
    # Nothing else that is said of a hyphenated id's words would help.
    explained: set[int] = set()
    for offset, found in placed:
        if not found.unknown or offset in explained:
            continue
        if hyphenated := _hyphenated(source, offset, found.unknown, scope):
            mistake, start, end = hyphenated
            explained.update(range(start, end))
            place = (found.line, found.column - offset + start)
            yield Finding((), mistake.message, mistake.severity, within=place)
    said: set[str] = set()
    for offset, found in placed:
        slip: Slip | None = Slip(found.message, found.severity)
        if found.unknown and _is_ours_to_explain(found.unknown, scope):
            slip = _unknown(source, offset, found.unknown, scope)
        if slip and offset not in explained and slip.message not in said:
            said.add(slip.message)
            yield Finding((), slip.message, slip.severity, within=(found.line, found.column))


def _is_ours_to_explain(path: tuple[str, ...], scope: Scope) -> bool:
    is_round = scope.section == "achievements" and path[0] == "round"
    depth = 2 if scope.section == "userAggregateStats" or is_round else 1
    return len(path) <= depth and path[0].lower() not in _LITERALS


def _unknown(source: str, offset: int, path: tuple[str, ...], scope: Scope) -> Slip | None:
    end = offset + len(path[-1])
    field = _FIELD.match(source, end)
    optional = bool(_FALLBACK.match(source, end) and _OPERAND_START.search(source[:offset]))
    return scope.explain(path, field[1] if field else None, optional=optional)


def _hyphenated(
    source: str, offset: int, path: tuple[str, ...], scope: Scope
) -> tuple[Slip, int, int] | None:
    """An id written with its hyphens, and its span. Its first words may be names themselves."""
    run = next((m for m in _WORDS.finditer(source) if m.start() <= offset < m.end()), None)
    if run is None or source[run.start() - 1 : run.start()] in {"'", '"'}:
        return None
    words = run[0].split("-")[:_MOST_WORDS_IN_AN_ID]
    before = re.search(r"([\w$]+)\.$", source[: run.start()])
    owner = (before[1],) if before else path[:-1]
    for count in range(len(words), 1, -1):
        written = "-".join(words[:count])
        end = run.start() + len(written)
        if offset < end and (meant := scope.spelling(owner, written)):
            message = f"`{written}` is read as a subtraction. In an expression, write `{meant}`."
            unsure = scope.deeds.basis == "nothing" and scope.section != "userAggregateStats"
            return Slip(message, "warning" if unsure else "error"), run.start(), end
    return None
