"""Checks an expression against its section's scope and the purpose of its field."""

import re
from collections.abc import Iterator

import puzzlery_expr as expr
from puzzlery._rules.checker.findings import Diagnosis, Finding
from puzzlery._rules.checker.scopes import Scope
from puzzlery._rules.content.reads import CONTEXT_NAMES
from puzzlery._rules.content.sections import PLAYER_STATS, Purpose

_WORDS = re.compile(r"[\w$]+(?:-[\w$]+)*")
_MOST_WORDS_IN_AN_ID = 8
_FIELD = re.compile(r"\s*\.\s*([\w$]+)")
_OPERAND_START = re.compile(r"(?:^|[(,?:]|\|\||&&)\s*(?:[\w$]+\s*\.\s*)*$")
_FALLBACK = re.compile(r"(?:\.[\w$]+)*\s*(?:\|\||\?|[!=]==?\s*(?:undefined|null)\b)")
_LITERALS = frozenset({"true", "false", "null", "undefined"})


def check_expression(source: str, scope: Scope, purpose: Purpose) -> list[Finding]:
    if not source.strip():
        return [Finding((), "This expression is empty. Write one, or remove it.")]
    checked = expr.check(source, scope.type)
    findings = list(_explained_findings(source, checked, scope))
    if any(finding.severity == "error" for finding in findings):
        return findings
    verdict = _wrong_result(checked.type, purpose)
    if verdict is None:
        return findings
    # A warning about the expression itself is usually the cause, so report the two as one.
    if cause := next((f for f in checked.findings if f.unknown is None), None):
        place = (cause.line, cause.column)
        joined = Finding((), f"{verdict.message} {cause.message}", verdict.severity, within=place)
        return [joined, *(finding for finding in findings if finding.message != cause.message)]
    return [
        Finding((), f"{verdict.message} {_advice(checked.type, purpose)}", verdict.severity),
        *findings,
    ]


def can_start(source: str, scope: Scope, purpose: Purpose) -> bool:
    """Whether it can serve its purpose while `prior` is still undefined."""
    return _wrong_result(expr.check(source, scope.type_at_first).type, purpose) is None


def number_advice(type_: expr.Type, name: str = "…") -> str:
    kinds = type_.kinds - {"undefined", "null"}
    if kinds == {"boolean"}:
        return f"For 1 or 0, write `{name} ? 1 : 0`."
    if kinds == {"list"}:
        return f"Use `sum({name})`, `{name}.length` or one item."
    return "To show a deed's text, put %TD in the format." if kinds == {"text"} else ""


def _wrong_result(type_: expr.Type, purpose: Purpose) -> Diagnosis | None:
    above_zero = "number" in type_.kinds and type_.high > 0
    if purpose == "value" and not type_.can_be_finite:
        return Diagnosis("This can never be a number, so every play would be skipped.")
    if purpose == "filter" and not (type_.can_be_true or above_zero):
        return Diagnosis("This filter can never pass.")
    if purpose == "condition" and not type_.can_be_truthy:
        return Diagnosis("This is never true.")
    if purpose == "hiding" and not type_.can_be_falsy:
        return Diagnosis("This always hides the line.")
    if purpose == "hiding" and not type_.can_be_truthy:
        return Diagnosis("This never hides the line.", "warning")
    return None


def _advice(type_: expr.Type, purpose: Purpose) -> str:
    if purpose == "value":
        return f"It is {type_.describe()}. {number_advice(type_)}".rstrip()
    if purpose == "filter":
        return f"It is {type_.describe()}, and must be true or a number above 0."
    return (
        "Write a test, such as `value == 0`." if purpose == "hiding" else "Write a test of a deed."
    )


def _explained_findings(source: str, checked: expr.Checked, scope: Scope) -> Iterator[Finding]:
    line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
    placed = [(line_starts[f.line - 1] + f.column - 1, f) for f in checked.findings]
    # An id written with hyphens gets one message, and its separate words get none.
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
        diagnosis: Diagnosis | None = Diagnosis(found.message, found.severity)
        if found.unknown and _scope_can_explain(found.unknown, scope):
            diagnosis = _unknown(source, offset, found.unknown, scope)
        if diagnosis and offset not in explained and diagnosis.message not in said:
            said.add(diagnosis.message)
            yield Finding(
                (), diagnosis.message, diagnosis.severity, within=(found.line, found.column)
            )


def _scope_can_explain(path: tuple[str, ...], scope: Scope) -> bool:
    """Whether the scope can say more about this unknown name than the language's checker did."""
    is_a_deed = path[:1] == scope.kind.deeds_under
    depth = 2 if is_a_deed or scope.kind is PLAYER_STATS else 1
    if path[0] in CONTEXT_NAMES:
        return False
    return len(path) <= depth and path[0].lower() not in _LITERALS


def _unknown(source: str, offset: int, path: tuple[str, ...], scope: Scope) -> Diagnosis | None:
    end = offset + len(path[-1])
    field = _FIELD.match(source, end)
    optional = bool(_FALLBACK.match(source, end) and _OPERAND_START.search(source[:offset]))
    return scope.explain(path, field[1] if field else None, optional=optional)


def _hyphenated(
    source: str, offset: int, path: tuple[str, ...], scope: Scope
) -> tuple[Diagnosis, int, int] | None:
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
            unsure = scope.deeds.basis == "nothing" and scope.kind is not PLAYER_STATS
            return Diagnosis(message, "warning" if unsure else "error"), run.start(), end
    return None
