"""A tower as text: the version, the size, the rows, any minimums, then any proof."""

import re
from collections.abc import Container, Sequence
from string import ascii_letters
from typing import NamedTuple

from .._lines import Line, lines_of
from .._protocol import BodyError, IllegalMoveError
from .tower import (
    BLANK,
    EMPTY,
    SHORTEST_WORD,
    Cell,
    Tile,
    Tower,
    cleared_by,
    fallen,
    minimums,
    rows,
)
from .tracing import spelled, traced

_SMALLEST = 3
_MOST_CHARACTERS = 20_000
_VERSION = "1"
_SHAPE = f"A body is the version ({_VERSION}), a size such as 6x7, then the rows from the top."
_SIZE = re.compile(r"(\d{1,3}) ?[xX] ?(\d{1,3})", re.ASCII)
PROOF_LINE = re.compile(r"[A-Za-z]{1,40}( \d{1,3},\d{1,3})+", re.ASCII)


class Grid(NamedTuple):
    width: int
    height: int
    tower: dict[Cell, Tile]
    extras: Sequence[Line]
    """The lines below the rows."""


class Step(NamedTuple):
    """One word of a proof, with the tower as the earlier words left it."""

    word: str
    path: tuple[Cell, ...]
    tower: Tower


def write(
    tower: Tower, width: int, height: int, proof: Sequence[tuple[str, Sequence[Cell]]]
) -> str:
    lines = [_VERSION, f"{width}x{height}", *rows(tower, width, height)]
    lines += [",".join(map(str, minimum)) for minimum in minimums(tower)]
    for word, path in proof:
        lines.append(" ".join([word, *(f"{row},{column}" for row, column in path)]))
    return "\n".join(lines) + "\n"


def read_grid(body: str, largest: tuple[int, int], *, letters_only: bool = False) -> Grid:
    """`largest` is columns and rows. With `letters_only`, there are no blanks or stars."""
    if len(body) > _MOST_CHARACTERS:
        raise BodyError(f"A body has at most {_MOST_CHARACTERS:,} characters.")
    lines = [Line(number, " ".join(text.split())) for number, text in lines_of(body)]
    width, height = _size(lines, largest)
    grid, extras = lines[2 : 2 + height], lines[2 + height :]
    tower = _tower(grid, width, letters_only)
    if len(grid) < height:
        raise BodyError(f"The tower needs {height} rows, and has {len(grid)}.", lines[-1].number)
    _check_standing(tower, grid)
    return Grid(width, height, tower, extras)


def read_proof(tower: Tower, height: int, proof: Sequence[Line]) -> tuple[Step, ...]:
    """Plays lines that match PROOF_LINE, taking their words on trust. They must clear the tower."""
    steps: list[Step] = []
    for line in proof:
        word = line.text.split()[0].lower()
        path = tuple((int(r), int(c)) for r, c in re.findall(r"(\d+),(\d+)", line.text))
        try:
            if (actual := spelled(tower, path)) != word:
                raise BodyError(
                    f"The path spells {actual.upper()}, not {word.upper()}.", line.number
                )
            traced(tower, path, [word], SHORTEST_WORD, [step.word for step in steps])
        except IllegalMoveError as error:
            raise BodyError(f"The proof cannot be played. {error}", line.number) from None
        steps.append(Step(word, path, tower))
        tower = fallen(tower, cleared_by(tower, path), height)
    if proof and tower:
        raise BodyError(
            f"The proof must clear every tile, and leaves {len(tower)}.", proof[-1].number
        )
    return tuple(steps)


def is_playable(proof: Sequence[Step], words: Container[str], shortest: int) -> bool:
    """If not, the game drops the proof: a change of list or settings must not cost a puzzle."""
    return bool(proof) and all(step.word in words and len(step.word) >= shortest for step in proof)


def _size(lines: Sequence[Line], largest: tuple[int, int]) -> tuple[int, int]:
    if not lines:
        raise BodyError(f"The body is empty. {_SHAPE}")
    version, *others = lines
    if version.text != _VERSION:
        raise BodyError(
            f"The first line must be the version, not {version.text[:20]!r}. {_SHAPE}",
            version.number,
        )
    if not others:
        raise BodyError(f"The size is missing. {_SHAPE}", version.number)
    size = _SIZE.fullmatch(others[0].text)
    widths, heights = (range(_SMALLEST, most + 1) for most in largest)
    if not size or int(size[1]) not in widths or int(size[2]) not in heights:
        raise BodyError(
            f"The size is columns by rows, from {widths[0]}x{heights[0]} to "
            f"{widths[-1]}x{heights[-1]}, not {others[0].text[:20]!r}.",
            others[0].number,
        )
    return int(size[1]), int(size[2])


def _tower(grid: Sequence[Line], width: int, letters_only: bool) -> dict[Cell, Tile]:
    blank, or_blank = ("", "") if letters_only else (BLANK, ", _ for a blank")
    tower = {}
    for row, line in enumerate(grid):
        marks = line.text.replace(" ", "")
        for column, mark in enumerate(marks):
            if mark not in ascii_letters + blank + EMPTY:
                raise BodyError(
                    f"A row holds letters A to Z{or_blank} and . for no tile, not {mark!r}.",
                    line.number,
                )
            if mark != EMPTY:
                tower[row, column] = Tile(mark.upper(), star=mark.islower() and not letters_only)
        if len(marks) != width:
            raise BodyError(f"A row needs {width} cells, and has {len(marks)}.", line.number)
    return tower


def _check_standing(tower: Tower, grid: Sequence[Line]) -> None:
    for row, column in tower:
        if row + 1 < len(grid) and (row + 1, column) not in tower:
            raise BodyError(f"The tile at {row},{column} has nothing under it.", grid[row].number)
    if sum(tile.letter != BLANK for tile in tower.values()) < SHORTEST_WORD:
        raise BodyError(f"A tower needs at least {SHORTEST_WORD} letters.", grid[-1].number)
