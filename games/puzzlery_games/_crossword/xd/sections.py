"""Dividing an .xd file into its sections."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..._lines import Line
from ..._protocol import BodyError

CLUE_LINE = re.compile(r"([AD])(\d{1,4})(?:\.|\s*+\^(\w+)\s*+:)(.*)", re.IGNORECASE)
HEADER_LINE = re.compile(r"(\w[\w -]{0,40}):(.*)")

_HEADING = re.compile(r"##\s++(\w.*)")
_OTHER_NAMES = {"meta": "metadata", "clue": "clues", "note": "notes"}

Sections = defaultdict[str, list[Line]]


def sections_of(body: str) -> Sections:
    """By name, in small letters. Only the notes keep their blank lines."""
    sections: Sections = defaultdict(list)
    name, has_headings, blanks = "metadata", False, 0
    for line in _uncommented(body):
        if heading := _HEADING.fullmatch(line.text):
            name, has_headings = heading[1].lower(), True
            name = _OTHER_NAMES.get(name, name)
            sections.setdefault(name, [])
        elif line.text or name == "notes":
            name = name if has_headings else _implied(name, line.text, blanks)
            sections[name].append(line)
        blanks = 0 if line.text else blanks + 1
    return sections


def _implied(name: str, text: str, blanks: int) -> str:
    """With no headings the sections come in order. People do not always leave two blank lines."""
    if name == "metadata" and not HEADER_LINE.fullmatch(text):
        return "grid"
    if name == "grid" and (blanks or " " in text) and CLUE_LINE.fullmatch(text):
        return "clues"
    if name == "clues" and blanks > 1 and not CLUE_LINE.fullmatch(text):
        return "notes"
    return name


def _uncommented(body: str) -> Iterator[Line]:
    opened_at = 0
    for number, text in enumerate(re.split(r"\r\n?|\n", body.removeprefix("\ufeff")), 1):
        text = text.strip()
        if not opened_at and not text.startswith("<!--"):
            yield Line(number, text)
        else:
            opened_at = 0 if text.endswith("-->") else opened_at or number
    if opened_at:
        raise BodyError("This comment is never closed. End it with -->.", opened_at)
