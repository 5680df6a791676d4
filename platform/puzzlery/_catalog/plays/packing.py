"""How a receipt is stored: as a template that many plays share, and the values that fill it in.

The receipt's JSON is cut wherever it has a number, or the text of one of the play's deeds:

    JSON      {"title":"Best word","formatted":"WILDEST (602)","value":602.5}
    template  {"title":"Best word","formatted":"%%1$s (%s)","value":%s}
    numbers   602 602.5
    texts     WILDEST

PostgreSQL's `format` puts them back, the numbers and then the texts, and gives the very same JSON.
So reading a receipt needs neither its revision's rules nor the code that formatted its results.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from puzzlery._base.db.pool import array_text
from puzzlery._base.db.statements import Write
from puzzlery._base.errors import InvalidError
from puzzlery._base.languages import english_json

# SQL for the receipt of the completion `c`, as JSON in a text. Release 0.1 stored it whole.
RECEIPT = r"""coalesce(c.receipt::text, format(
    format(
        (select template from receipt_templates where hash = c.receipt_template limit 1),
        variadic string_to_array(translate(encode(c.receipt_numbers, 'hex'), 'a', '.'), 'b')
    ),
    variadic string_to_array(c.receipt_texts, E'\n')
))"""
# The same in parts, which `unpacked` takes.
RECEIPT_PARTS = """
    c.receipt::text as whole_receipt, c.receipt_numbers, c.receipt_texts,
    (select template from receipt_templates where hash = c.receipt_template limit 1) as template
"""

_NUMBER = b"0123456789."
_NOT_NUMBER = bytes(byte for byte in range(256) if byte not in _NUMBER)
# JSON has no control characters of its own, so they can stand in for a space and for the texts.
_SPACE = b"\x01"
_MARKS = [bytes([byte]) for byte in range(0x10, 0x18)]
# Each of these blanks out one part of the JSON. With `split`, that is much quicker than a regex.
_ONLY_NUMBERS = bytes.maketrans(_NOT_NUMBER + b".", b" " * len(_NOT_NUMBER) + b"a")
_NO_NUMBERS = bytes.maketrans(_NUMBER + b" ", b" " * len(_NUMBER) + _SPACE)
_PERCENT_OR_TEXT = re.compile(r"%(?:%|([1-8])\$s)")


class Packed(NamedTuple):
    template: str
    template_hash: int
    # In hexadecimal, so that two digits take one byte. An `a` is a point, and a `b` ends a number.
    numbers: str
    # One a line, as JSON writes them.
    texts: str


def packed(receipt: object, deeds: Iterable[object]) -> Packed:
    """A text that is not among `deeds` is kept too, but in a template that few others share."""
    json, texts = _without_texts(english_json(receipt), deeds)
    numbers = b"b".join(json.translate(_ONLY_NUMBERS).split())
    # Each pass of `format` halves the percent signs.
    between = json.replace(b"%", b"%%%%").translate(_NO_NUMBERS).split()
    template = b"%s".join(between).replace(_SPACE, b" ")
    for place in range(len(texts)):
        template = template.replace(_MARKS[place], b"%%%%%d$s" % (place + 1))
    return Packed(
        template.decode(),
        int.from_bytes(blake2b(template, digest_size=8).digest(), signed=True),
        numbers.decode() + "b" * (len(numbers) % 2),
        b"\n".join(texts).decode(),
    )


def _without_texts(json: bytes, deeds: Iterable[object]) -> tuple[bytes, list[bytes]]:
    texts: list[bytes] = []
    for deed in deeds:
        if isinstance(deed, str) and deed and len(texts) < len(_MARKS):
            text = english_json(deed)[1:-1]
            if text in json:
                json = json.replace(text, _MARKS[len(texts)])
                texts.append(text)
    return json, texts


def unpacked(template: str | None, numbers: bytes | None, texts: str | None) -> str:
    """What `RECEIPT` gives, for `verify`: in SQL, one damaged row would fail the whole query."""
    if template is None:
        raise InvalidError("The receipt's template is missing.")
    values = (numbers or b"").hex().replace("a", ".").replace("b", " ").split()
    fillings = ["%", *(texts.split("\n") if texts else ())]
    try:
        return _PERCENT_OR_TEXT.sub(lambda at: fillings[int(at[1] or 0)], template % tuple(values))
    except (IndexError, TypeError, ValueError):
        raise InvalidError("The receipt's numbers and texts do not fit its template.") from None


def packed_columns(receipts: Sequence[Packed]) -> Iterator[str]:
    """The hashes, the numbers and the texts, each as `array_text` gives them."""
    _, *fields = zip(*receipts, strict=True)
    return map(array_text, fields)


def template_write(receipts: Iterable[Packed]) -> Write:
    """Adds the templates that are new. It waits for no lock."""
    templates = {each.template_hash: each.template for each in receipts}
    return Write(
        r"""
        insert into receipt_templates (hash, template)
        select * from (
            select unnest($1::text::bigint[]) as wanted, unnest(string_to_array($2, E'\n'))
        ) t
        where (select true from receipt_templates where hash = wanted limit 1) is null
        """,
        [array_text(templates), "\n".join(templates.values())],
    )
