"""The words that a generated crossword may use. `scripts/derive_clues` writes their file."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).parents[2] / "word_lists" / "en-clues.tsv"


class Entry(NamedTuple):
    # What the word is a form of, such as CAT for CATS. A grid has one form at most.
    root: str
    # Whether its clues were written for a crossword, and not taken from WordNet.
    is_written: bool
    hint: str
    clues: tuple[str, ...]


@cache
def bank() -> Mapping[str, Entry]:
    rows = (line.split("\t") for line in PATH.read_text("utf-8").splitlines())
    return {
        word: Entry(root or word, source == "written", hint, tuple(clues))
        for word, root, source, hint, *clues in rows
    }
