"""What a clue's own words say of its enumeration and of other clues.

A .puz file has nowhere else to put these, and many programs do the same in the other formats.
"""

import re
from collections.abc import Iterator

_ENUMERATION = re.compile(r"\((\d[\d\s,.'’–-]{0,39})\)$")
# As in "17-Across", "17-, 23- and 45-Across" and "4 down".
_NAMED = re.compile(
    r"\b((?:\d{1,4}-?(?:,? (?:and|or|&) |, ?|/)){0,20}\d{1,4})[ -](?:(across)|down)\b",
    re.IGNORECASE,
)
_SEE = re.compile(r"See (\d{1,4})\.?")


def enumeration_in(text: str) -> str:
    found = _ENUMERATION.search(text)
    return found[1] if found else ""


def clues_named(text: str, ids: set[str]) -> Iterator[str]:
    """Some of these may not be among `ids`."""
    for found in _NAMED.finditer(text):
        direction = "A" if found[2] else "D"
        yield from (direction + number for number in re.findall(r"\d+", found[1]))
    # "See 5" gives no direction when only one entry has that number.
    if (see := _SEE.fullmatch(text)) and len(named := {f"A{see[1]}", f"D{see[1]}"} & ids) == 1:
        yield from named
