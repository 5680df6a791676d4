"""Columns of letters that slide, as Slidefive and Typeshift have."""

import re
from collections.abc import Iterable, Sequence


def spelled(columns: Sequence[str], words: Iterable[str]) -> list[str]:
    pattern = re.compile("".join(f"[{re.escape(column)}]" for column in columns))
    return list(filter(pattern.fullmatch, words))
