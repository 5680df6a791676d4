"""What a word is worth."""

from collections.abc import Iterable, Mapping, Sequence

from .._towers.tower import Cell, Tower, cleared_by

_LETTERS_BY_VALUE = {
    1: "AEIOSU",
    2: "LNRT",
    3: "DG",
    4: "BCMP",
    5: "FHVWY",
    6: "K",
    9: "JX",
    11: "Z",
    12: "Q",
}
VALUES = {letter: value for value, letters in _LETTERS_BY_VALUE.items() for letter in letters}


def score(tower: Tower, path: Sequence[Cell], values: Mapping[str, int]) -> int:
    return score_of(tower, path, cleared_by(tower, path), values)


def score_of(
    tower: Tower, path: Sequence[Cell], cleared: Iterable[Cell], values: Mapping[str, int]
) -> int:
    value = sum(values.get(tower[cell].letter, 0) for cell in cleared)
    return value * len(path) * (1 + sum(tower[cell].star for cell in path))
