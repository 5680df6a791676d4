"""Format strings that will not do what they seem to."""

import re
from collections.abc import Iterator

from puzzlery._base.files.source import Severity
from puzzlery._base.files.spelling import quoted
from puzzlery._base.formats import PLURAL, plural_categories
from puzzlery._base.languages import ENGLISH
from puzzlery._rules.checker.findings import Diagnosis, Finding
from puzzlery._rules.checker.languages import versions_of

_TOKEN = re.compile(r"%(?:[@+.]|TD|p\([^|()]*\|[^()]*\))")
_VALUE_TOKEN = re.compile(r"%(?:[@+.]|TD|\[time\])")
_PLURAL = "Write it like %p(word|words)."
# Each is a pattern, a grade and advice; the first to match at a place wins. With no grade it is an
# error if nothing else shows the value, and otherwise may be meant as text.
_MISTAKES: tuple[tuple[str, Severity | None, str], ...] = (
    (r"%\[time\]", None, ""),
    (r"\[time\]", "error", "works only as the whole format. Among other text, write %[time]."),
    (r"(?i:\[ *time *\])", "error", 'is shown as written. For a clock, write just "[time]".'),
    (r"%p\([^|()]*\|[^()]*\)", None, ""),
    (r"%p\([^)]*$", "error", f"is never closed. {_PLURAL}"),
    (r"%p\([^|()]*\)", "error", f"needs a | between its two forms. {_PLURAL}"),
    (r"%[pP] ?[(\[{]", "error", f"is shown as written. {_PLURAL}"),
    (r"%\.\d+f?", "warning", "does not set decimal places: %. shows hundredths, so 119 is 1.19."),
    (r"%[@+.]|%TD", None, ""),
    (r"%(?i:td|dt)|%T\b", None, "is shown as written. For the deed's text, write %TD."),
    (r"%%(?![@+.]|TD|p\()", "warning", "shows two signs. One is enough, as in %@%."),
    (
        r"%\d*(?:\$@|[A-Za-z])|%\d+@?|@%"
        r"|\$?\{\{? *[\w.]* *\}\}?|\[(?i:value|number|points|score)\]",
        None,
        "is shown as written. For the value, write %@.",
    ),
)
_MISTAKE = re.compile("|".join(f"({pattern})" for pattern, _, _ in _MISTAKES))


def check_format(text: str, no_text: Diagnosis | None, *, needs_value: bool) -> Iterator[Finding]:
    """`no_text` is why `%TD` would show nothing, if it would."""
    for path, language, version in versions_of(text):
        findings = [
            *_check_version(version, no_text, needs_value),
            *_check_forms(version, language),
        ]
        yield from (finding.under(*path) for finding in findings)


def _check_forms(text: str, language: str) -> Iterator[Finding]:
    wanted = len(plural_categories(language))
    for match in PLURAL.finditer(text):
        forms = match[1].count("|") + 1
        if language == ENGLISH and forms > wanted:
            advice = f"has more than two forms. {_PLURAL}"
        elif wanted and forms != wanted:
            advice = f"has {forms} forms, and {quoted(language)} needs {wanted}."
            advice += " Write those for 1, 2 and 5." if language == "ru" else ""
        else:
            continue
        yield Finding(
            (), f"{quoted(match[0])} {advice}", "warning", within=_at(text, match.start())
        )


def _check_version(text: str, no_text: Diagnosis | None, needs_value: bool) -> Iterator[Finding]:
    if text == "[time]":
        return
    shows_value = bool(_VALUE_TOKEN.search(text))
    faulted = False
    for match in _MISTAKE.finditer(text):
        _, severity, advice = _MISTAKES[(match.lastindex or 1) - 1]
        if advice:
            faulted = True
            grade = severity or ("warning" if shows_value else "error")
            yield Finding(
                (), f"{quoted(match[0])} {advice}", grade, within=_at(text, match.start())
            )
    if no_text and "%TD" in text:
        message = f"%TD will show nothing, because {no_text.message}"
        yield Finding((), message, no_text.severity, within=_at(text, text.index("%TD")))
    if needs_value and not shows_value and not faulted:
        yield Finding((), "This never shows the value. Put %@ where it should go.", "warning")


def check_label(label: object) -> Iterator[Finding]:
    for path, _, text in versions_of(label) if isinstance(label, str) else ():
        if match := _TOKEN.search(text.replace("%.", "  ")):
            message = f'{quoted(match[0])} is shown as written here. It works in "formatString".'
            yield Finding(path, message, "warning", within=_at(text, match.start()))


def _at(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
