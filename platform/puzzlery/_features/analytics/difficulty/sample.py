"""The plays that are fitted, as columns."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Sample:
    """Players and puzzles are numbered from 0, without gaps. Nobody plays a puzzle twice."""

    players: Indices
    puzzles: Indices
    puzzle_ids: list[int]
    logs: Floats

    @classmethod
    def of(cls, player_ids: Indices, puzzle_ids: Indices, seconds: Floats) -> Self:
        _, players = np.unique(player_ids, return_inverse=True)
        ids, puzzles = np.unique(puzzle_ids, return_inverse=True)
        return cls(players, puzzles, ids.tolist(), np.log(seconds))


def totals(groups: Indices, values: Floats) -> Floats:
    return np.asarray(np.bincount(groups, values), np.float64)
