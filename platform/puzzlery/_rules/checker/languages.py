"""Checks text that is given by language."""

import re
from collections.abc import Iterator

from puzzlery._base.files.source import FieldPath
from puzzlery._base.files.spelling import quoted
from puzzlery._base.languages import ENGLISH, LANGUAGE_CODE, Translated, default_language, languages
from puzzlery._rules.checker.findings import Finding, fields_of
from puzzlery._rules.content.fields import Shape

_PLACEHOLDER = re.compile(r"%(?:[@+.]|TD|\[time\])|^\[time\]$")


def versions_of(text: str) -> list[tuple[FieldPath, str, str]]:
    """Each one's path inside its field, its language and its text."""
    if isinstance(text, Translated):
        return [((code,), code, each) for code, each in text.versions.items() if each]
    return [((), ENGLISH, text)]


def check_languages(shape: Shape) -> Iterator[Finding]:
    """Of every text in the shape, however deep."""
    for name, value in fields_of(shape).items():
        items = enumerate(value) if isinstance(value, tuple) else [(None, value)]
        for place, item in items:
            path = (name,) if place is None else (name, place)
            if isinstance(item, Translated):
                yield from (finding.under(*path) for finding in _check_codes(item))
                if name == "formatString":
                    yield from (finding.under(*path) for finding in _check_placeholders(item))
            elif isinstance(item, Shape):
                yield from (finding.under(*path) for finding in check_languages(item))


def _check_codes(text: Translated) -> Iterator[Finding]:
    known = " and ".join(map(quoted, languages()))
    for code in text.versions:
        if not re.fullmatch(LANGUAGE_CODE, code):
            message = f"{quoted(code)} is not a language code. The site's languages are {known}."
            yield Finding((code,), message, at_key=True)
        elif code not in languages():
            message = f"No player will read this, because the site's languages are {known}."
            yield Finding((code,), message, "warning", at_key=True)


def _check_placeholders(text: Translated) -> Iterator[Finding]:
    """Plurals are left out, since one language may need one where another does not."""
    model = default_language(text.versions)
    for path, code, version in versions_of(text):
        if (own := _placeholders(version)) != (wanted := _placeholders(text)):
            message = f"{quoted(code)} shows {own}, but {quoted(model)} shows {wanted}."
            yield Finding(path, f"{message} Every language must show the same values.")


def _placeholders(format_string: str) -> str:
    found = {each.replace("%[", "[") for each in _PLACEHOLDER.findall(format_string)}
    return " and ".join(sorted(found)) or "no value"
