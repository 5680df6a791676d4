"""Where a play's results differ from what its case expects, and why."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import puzzlery_expr as expr
from puzzlery._base.files.source import FieldPath
from puzzlery._base.languages import in_language
from puzzlery._base.numbers import is_number, tidy
from puzzlery._rules.cases.expectations import Expected, Wanted
from puzzlery._rules.cases.playing import Played
from puzzlery._rules.cases.setting import Setting
from puzzlery._rules.cases.subjects import BADGES, DEEDS, Result, Subject, results_of
from puzzlery._rules.evaluation.explanation import explain

# So that 0.1 + 0.2 is the 0.3 that a designer would write.
_TOLERANCE = 1e-12
_LONGEST_SHOWN = 200
_NO_BREAK = "\N{NO-BREAK SPACE}"


class Mismatch(NamedTuple):
    path: FieldPath
    message: str
    expected: Any = None
    actual: Any = None
    why: tuple[str, ...] = ()


def mismatches(wanted: Wanted, played: Played) -> Iterator[Mismatch]:
    listed = {(each.subject.name, each.id) for each in wanted.expected}
    unlisted = [
        Expected(subject, id_, None, ("expect", subject.name))
        for subject in wanted.exhaustive
        for id_ in results_of(subject, played)
        if (subject.name, id_) not in listed
    ]
    for subject, id_, value, path in [*wanted.expected, *unlisted]:
        expected = tidy(value) if type(value) is float else value
        actual = _comparable(results_of(subject, played).get(id_), expected, wanted.language)
        if not _agree(expected, actual):
            told = [_in_words(subject, id_, each) for each in (expected, actual)]
            message = f"Expected {told[0]}, but got {told[1]}."
            yield Mismatch(path, message, expected, actual, tuple(_why(subject, id_, played)))


def variant_mismatches(expected: str | None, setting: Setting) -> Iterator[Mismatch]:
    actual = "/".join(filter(None, (setting.rules.variant, setting.rules.subvariant)))
    if expected is not None and expected != actual:
        told = [f"the variant {each}" if each else "the plain game" for each in (expected, actual)]
        why = (
            f"The schedule and the events of {setting.date} choose this."
            if setting.play.scheduled
            else 'To let the schedule and events choose, give the play "scheduled: true".'
        )
        message = f"Expected {told[0]}, but got {told[1]}."
        yield Mismatch(("expect", "variant"), message, expected, actual, (why,))


def _comparable(result: Result | None, expected: object, language: str) -> Any:
    if result is None:
        return None
    if isinstance(expected, str) and result.text is not None:
        # Russian groups digits with a no-break space, which a designer would not type.
        shown = in_language(result.text, language)
        return shown if _NO_BREAK in expected else shown.replace(_NO_BREAK, " ")
    return result.value


def _agree(expected: object, actual: object) -> bool:
    if is_number(expected) and is_number(actual):
        return math.isclose(expected, actual, rel_tol=_TOLERANCE)
    return expr.to_text(expected) == expr.to_text(actual) or (
        isinstance(expected, dict) and expected == actual
    )


def _in_words(subject: Subject, id_: str, value: object) -> str:
    if value is None:
        return subject.absent
    if value is True and subject is not DEEDS:
        return f"the {subject.noun} {expr.to_text(id_)}"
    text = expr.to_text(value)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"


def _why(subject: Subject, id_: str, played: Played) -> Iterator[str]:
    if subject.is_for_dailies and played.kind != "daily":
        yield "A play from the archive enters no board and makes no news."
        return
    if subject.rules is None:
        if id_ not in played.effects.scope:
            yield f"The play has {', '.join(played.effects.scope) or 'no deeds'}."
        return
    if subject is BADGES and id_ in played.earlier_badges:
        yield "The player earned it in an earlier play."
        return
    rules = {rule for name, rule in subject.rules(played.rules) if name == id_}
    if not rules:
        yield f"This {subject.noun} is of a variant, puzzle or event that the play is not in."
    for each in explain(played.effects):
        if (each.section, each.stable_id) in rules:
            yield from (f"{field}: {step}" for field, step in each.steps.items())
            if each.skipped:
                yield f"Skipped: {each.skipped}."
    for row in played.rules.augmentations.completion_table if subject.name == "table" else ():
        if row.title == id_:
            yield f"It shows the deed `{row.persisted_deed_id}` as `{row.format_string}`."
