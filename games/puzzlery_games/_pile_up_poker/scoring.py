"""What a grid is worth, whether full or not. browser/scoring.js does the same for a draft."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from .cards import Hand, hand_of
from .settings import PokerSettings

Kind = Literal["row", "column", "corners", "discards"]

QUALITY_DOLLARS = 125
_TIMES: dict[Kind, int] = {"row": 1, "column": 1, "corners": 2, "discards": 3}


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    hand: Hand | None
    # The hand's own payout. It is 0 for discards that do not count.
    payout: int

    @property
    def dollars(self) -> int:
        return self.payout * _TIMES[self.kind]

    @property
    def is_quality(self) -> bool:
        return self.payout >= QUALITY_DOLLARS


@dataclass(frozen=True, slots=True)
class Score:
    lines: tuple[Line, ...]
    hands: int
    subtotal: int
    multiplier: int

    @property
    def points(self) -> int:
        return self.subtotal * self.multiplier


@cache
def lines_of_grid(size: int) -> tuple[tuple[Kind, tuple[int, ...]], ...]:
    """The rows, the columns and the corners, with their cells numbered in reading order."""
    cells = tuple(range(size * size))
    centre = [cells[len(cells) // 2]] if size % 2 else []
    return (
        *(("row", cells[start : start + size]) for start in cells[::size]),
        *(("column", cells[start::size]) for start in cells[:size]),
        ("corners", (0, size - 1, cells[-size], cells[-1], *centre)),
    )


def score(grid: Sequence[str | None], discards: Sequence[str], settings: PokerSettings) -> Score:
    size, payouts = settings.size, settings.all_payouts
    lines = []
    for kind, cells in lines_of_grid(size):
        hand = hand_of([card for cell in cells if (card := grid[cell])], size, payouts)
        lines.append(Line(kind, hand, payouts[hand] if hand else 0))
    all_pay = all(line.payout for line in lines)
    hand = hand_of(discards, size, payouts)
    lines.append(Line("discards", hand, payouts[hand] if hand and all_pay else 0))
    hands = sum(line.payout > 0 for line in lines)
    # The larger grid has two more hands, so on either grid a perfect deal is multiplied by 6.
    multiplier = 1 + hands // 2 if size == 4 else max(1, hands // 2)
    return Score(tuple(lines), hands, sum(line.dollars for line in lines), multiplier)
