"""Reads WordNet's database, whose format is in its manual page wndb(5)."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

_PARTS = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}


class Sense(NamedTuple):
    part: str
    # Its place among the word's senses in this part of speech, from 0.
    rank: int
    # How often WordNet's tagged texts use the word in this sense.
    uses: int
    lemmas: tuple[str, ...]
    definitions: tuple[str, ...]
    examples: tuple[str, ...]
    # Marked as slang, a slur, a trade name or the like.
    is_marked: bool


def senses_in(folder: Path) -> dict[str, list[Sense]]:
    """Each word's senses, the most used first. Names are left out."""
    uses: dict[tuple[str, str, int], int] = defaultdict(int)
    for line in _lines(folder / "cntlist.rev"):
        key, number, count = line.split()
        word, _, kind = key.partition("%")
        part = next(part for part, digits in _PARTS.items() if kind[0] in digits)
        uses[word, part, int(number) - 1] += int(count)

    senses = defaultdict(list)
    for part in _PARTS:
        synsets = {line[:8]: line for line in _lines(folder / f"data.{part}")}
        for line in _lines(folder / f"index.{part}"):
            word, _, count, *rest = line.split()
            for rank, offset in enumerate(rest[-int(count) :] if word.isalpha() else ()):
                sense = _sense(synsets[offset], part, rank, uses[word, part, rank])
                if word in sense.lemmas:
                    senses[word].append(sense)
    return {
        word: sorted(each, key=lambda sense: (-sense.uses, sense.rank))
        for word, each in senses.items()
    }


def _lines(path: Path) -> list[str]:
    # The licence is indented.
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _sense(line: str, part: str, rank: int, uses: int) -> Sense:
    fields, _, gloss = line.partition(" | ")
    _, _, _, count, *rest = fields.split()
    lemmas = (lemma.partition("(")[0] for lemma in rest[: 2 * int(count, 16) : 2])
    definitions = re.sub(r"\s*\([^)]*\)", "", gloss.partition('"')[0]).split(";")
    return Sense(
        part,
        rank,
        uses,
        tuple(lemma.replace("_", " ") for lemma in lemmas),
        tuple(filter(None, (each.strip(" :,") for each in definitions))),
        tuple(re.findall('"([^"]+)"', gloss)),
        ";u" in rest,
    )
