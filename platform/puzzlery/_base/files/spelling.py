"""Suggestions for a name that was misspelt."""

import difflib
from collections.abc import Iterable

_LONGEST_COMPARED = 200
_LONGEST_SHOWN = 60
_MOST_LISTED = 20


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate most like `name`, whatever its case or hyphens, if any is close."""
    folded = {_fold(candidate): candidate for candidate in candidates}
    matches = difflib.get_close_matches(_fold(name[:_LONGEST_COMPARED]), folded, n=1, cutoff=0.65)
    return folded[matches[0]] if matches else None


def suggest(name: str, candidates: Iterable[str]) -> str:
    """A sentence that offers the nearest candidate, or else lists them."""
    choices = list(candidates)
    if match := nearest(name, choices):
        return f"Did you mean {quoted(match)}?"
    if not choices:
        return "There are none yet."
    more = " and others" if len(choices) > _MOST_LISTED else ""
    return f"Choose from {', '.join(map(quoted, choices[:_MOST_LISTED]))}{more}."


def quoted(text: str) -> str:
    """A user's text, short and printable enough to stand in a one-line message."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:_LONGEST_SHOWN])
    return f'"{shown}…"' if len(text) > _LONGEST_SHOWN else f'"{shown}"'


def _fold(name: str) -> str:
    return name.casefold().replace("-", "").replace("_", "").replace(" ", "")
