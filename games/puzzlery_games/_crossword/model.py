"""A crossword as its constructor made it. Every file format is read into this."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from .._protocol import BodyError
from .letters import readings
from .limits import MAX_SIDE
from .markup import Text

# A row and a column, from 0.
Place = tuple[int, int]
# Across or Down.
Direction = Literal["A", "D"]
DIRECTIONS: tuple[Direction, ...] = ("A", "D")


@dataclass(frozen=True, slots=True)
class Cell:
    # One for each of the puzzle's solutions, or one for them all. `A/B` accepts either.
    answers: tuple[str, ...]
    label: str = ""
    # A second label, for the cell's other corner.
    corner: str = ""
    given: bool = False
    circle: bool = False
    shaded: bool = False
    color: str | None = None
    dark_color: str | None = None
    bar_top: bool = False
    bar_left: bool = False

    def answer(self, solution: int = 0) -> str:
        return self.answers[solution if solution < len(self.answers) else 0]


@dataclass(frozen=True, slots=True)
class Grid:
    width: int
    height: int
    # Those that take a letter. Any other place is a block, unless it is void.
    cells: Mapping[Place, Cell]
    voids: frozenset[Place] = frozenset()

    def run_from(self, place: Place, direction: Direction) -> tuple[Place, ...]:
        """The cells from this one to the next block, bar or edge."""
        run = [place]
        while self._continues(following := _step(run[-1], direction, 1), direction):
            run.append(following)
        return tuple(run)

    def run_through(self, place: Place, direction: Direction) -> tuple[Place, ...]:
        while self._continues(place, direction):
            place = _step(place, direction, -1)
        return self.run_from(place, direction)

    def numbered_runs(self) -> Iterator[tuple[Direction, int, tuple[Place, ...]]]:
        """Each run of two or more cells with its usual number, by number and Across first."""
        number = 0
        for place in sorted(self.cells):
            starts = [each for each in DIRECTIONS if not self._continues(place, each)]
            runs = [(each, run) for each in starts if len(run := self.run_from(place, each)) > 1]
            number += bool(runs)
            yield from ((direction, number, run) for direction, run in runs)

    def usual_labels(self) -> dict[Place, str]:
        return {run[0]: str(number) for _, number, run in self.numbered_runs()}

    def word(self, places: Sequence[Place], solution: int = 0) -> str:
        return "".join(readings(self.cells[place].answer(solution))[0] for place in places)

    def _continues(self, place: Place, direction: Direction) -> bool:
        cell = self.cells.get(place)
        if cell is None or _step(place, direction, -1) not in self.cells:
            return False
        return not (cell.bar_left if direction == "A" else cell.bar_top)


@dataclass(frozen=True, slots=True)
class Clue:
    direction: Direction
    number: int
    text: Text
    # In the answer's order. A linked clue's cells lie in several runs.
    cells: tuple[Place, ...]
    # What is printed for it, if that is not its number.
    label: str = ""
    hint: Text = ()
    enumeration: str = ""
    # Indexes into `cells`: a word of the answer ends at each.
    splits: tuple[int, ...] = ()
    # The ids of related clues.
    refs: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.direction}{self.number}"


@dataclass(frozen=True, slots=True)
class About:
    title: str = ""
    author: str = ""
    editor: str = ""
    copyright: str = ""
    # Shown with the puzzle, unlike the notes, which wait for the finish.
    intro: Text = ()
    notes: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The grid with its clues."""

    grid: Grid
    clues: tuple[Clue, ...]
    about: About = field(default_factory=About)


def check_size(width: int, height: int, line: int = 1) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        message = f"The grid is {width}×{height}. Each side must be from 1 to {MAX_SIDE} cells."
        raise BodyError(message, line)


def named(place: Place) -> str:
    """For a message. People count from 1."""
    return f"row {place[0] + 1}, column {place[1] + 1}"


def splits_of(enumeration: str, grid: Grid, cells: Sequence[Place]) -> tuple[int, ...]:
    """Constructors count either a rebus's letters or its one cell."""
    # An apostrophe, as in (3'1), does not part two words.
    words = re.findall(r"\d{1,4}(?:['’]\d{1,4})*", enumeration)
    ends = list(accumulate(sum(map(int, re.findall(r"\d+", word))) for word in words))
    for sizes in ([len(grid.word([place])) for place in cells], [1] * len(cells)):
        if ends and ends[-1] == sum(sizes):
            return tuple(at for at, end in enumerate(accumulate(sizes[:-1])) if end in ends)
    return ()


def _step(place: Place, direction: Direction, distance: int) -> Place:
    row, column = place
    return (row, column + distance) if direction == "A" else (row + distance, column)
