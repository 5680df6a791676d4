"""What the checker says, one function for each slip."""

import difflib
import re
from collections.abc import Collection

from ._functions import FUNCTIONS

_LISTED_NAMES = 8
_LITERALS = {
    "true": "true",
    "yes": "true",
    "false": "false",
    "no": "false",
    "null": "null",
    "none": "null",
    "nil": "null",
    "undefined": "undefined",
}


def _folded(name: str) -> str:
    return re.sub(r"[-_\s]", "", name).lower()


def same_name(written: str, known: Collection[str]) -> str | None:
    """A known name that differs only in its capitals, hyphens and underscores."""
    return next((name for name in known if _folded(name) == _folded(written)), None)


def _nearest(written: str, known: Collection[str]) -> str | None:
    folded = {_folded(name): name for name in known}
    close = difflib.get_close_matches(_folded(written), folded, n=1, cutoff=0.7)
    return folded[close[0]] if close else None


def _advice(name: str, known: Collection[str], plural: str) -> str:
    if nearest := _nearest(name, known):
        return f"Did you mean `{nearest}`?"
    if not known:
        return f"There are no {plural} here."
    listed = ", ".join(f"`{each}`" for each in sorted(known)[:_LISTED_NAMES])
    return f"The {plural} here are {listed}{' and more' if len(known) > _LISTED_NAMES else ''}."


def unknown_name(name: str, known: Collection[str]) -> str:
    if literal := _LITERALS.get(name.lower()):
        advice = f"Write `{literal}`, in small letters."
    elif name in FUNCTIONS and not _nearest(name, known):
        advice = f"To call the function, write `{FUNCTIONS[name].usage}`."
    else:
        advice = _advice(name, known, "names")
    return f"There is no name `{name}` here. {advice}"


def unknown_field(owner: str, name: str, known: Collection[str]) -> str:
    return f"`{owner}` has no field `{name}`. {_advice(name, known, 'fields')}"


def no_fields(owner: str, kind: str, name: str, *, has_length: bool) -> str:
    advice = f"For its size, write `{owner}.length`." if has_length else f"Use `{owner}` by itself."
    return f"`{owner}` is {kind}, which has no field `{name}`. {advice}"


def hyphenated(written: str, meant: str) -> str:
    return f"`{written}` is read as a subtraction. In an expression, write `{meant}`."


def chained(source: str, middle: str) -> str:
    return (
        f"Comparisons do not chain: `{source}` compares true or false with its last part. "
        f"Join two with `&&`, naming `{middle}` in each."
    )


def foregone(source: str, outcome: bool, subject: str, about: str) -> str:
    return f"`{source}` is {'always' if outcome else 'never'} true, because `{subject}` is {about}."


def not_for_arithmetic(source: str, kind: str, *, is_list: bool) -> str:
    advice = f"Use `sum({source})`, `{source}.length` or one item." if is_list else "Use a number."
    return f"`{source}` is {kind}, which is no use in arithmetic. {advice}"


def not_for_ordering(source: str, kind: str) -> str:
    return (
        f"`{source}` is {kind}, but it is compared with a number. Did you mean `{source}.length`?"
    )


def needs_list(function: str, source: str, kind: str, *, is_text: bool) -> str:
    advice = f" For its characters, write `letters({source})`." if is_text else ""
    return f"`{function}` needs a list, but `{source}` is {kind}.{advice}"


def needs_text(function: str, source: str, kind: str, *, is_list: bool) -> str:
    advice = f" To use each item, write `map({source}, item => ...)`." if is_list else ""
    return f"`{function}` needs text, but `{source}` is {kind}.{advice}"


def quoted_number(source: str) -> str:
    return f"{source} is text, so `+` joins it on instead of adding it. Remove the quotes."


def zero_divisor(source: str) -> str:
    return f"`{source}` divides by zero, which gives no finite number."


def discarded(source: str) -> str:
    return f"`{source}` has no effect: only the part after the last `;` gives the value."


def always_truthy(source: str, *, is_list: bool) -> str:
    advice = f" To ask if it has items, write `{source}.length > 0`." if is_list else ""
    return f"`{source}` always counts as true here.{advice}"


def negated_first(source: str, left: str, rest: str) -> str:
    return f"In `{source}`, the `!` applies to `{left}` alone. Did you mean `!({rest})`?"
