"""Values written as a designer would type them."""

import math
import re
from collections.abc import Iterator, Mapping

from ._values import LISTS, as_text, is_primitive

# Besides what JSON must escape: what a terminal would obey, reorder or fail to encode.
_UNSAFE = re.compile(
    r'["\\\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]'
)
# JSON's `\b` is left out, because an expression reads it as the letter.
_SHORT_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


class _Punctuation(str):
    """Written as it is, unlike a text value."""


def to_text(value: object) -> str:
    """The value as a literal on one line, safe to print. It is valid JSON if the value is JSON."""
    written = []
    # A stack and not recursion, so that no value is too deep.
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, _Punctuation):
            written.append(str(part))
        elif isinstance(part, LISTS):
            pending.extend(reversed([*_list_parts(part)]))
        elif isinstance(part, Mapping):
            pending.extend(reversed([*_object_parts(part)]))
        else:
            written.append(_primitive(part))
    return "".join(written)


def _list_parts(items: list[object] | tuple[object, ...]) -> Iterator[object]:
    yield _Punctuation("[")
    for position, item in enumerate(items):
        if position:
            yield _Punctuation(", ")
        yield item
    yield _Punctuation("]")


def _object_parts(fields: Mapping[object, object]) -> Iterator[object]:
    yield _Punctuation("{")
    for position, (key, item) in enumerate(fields.items()):
        if position:
            yield _Punctuation(", ")
        yield from (as_text(key), _Punctuation(": "), item)
    yield _Punctuation("}")


def _primitive(value: object) -> str:
    if isinstance(value, str):
        return f'"{_UNSAFE.sub(_escape, value)}"'
    if isinstance(value, float) and value == 0 and math.copysign(1, value) < 0:
        return "-0"
    return as_text(value) if is_primitive(value) else "undefined"


def _escape(character: re.Match[str]) -> str:
    return _SHORT_ESCAPES.get(character[0], f"\\u{ord(character[0]):04x}")
