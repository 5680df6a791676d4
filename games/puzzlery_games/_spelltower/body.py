"""A puzzle as text: the version, the size, the rows, any minimums, then any proof."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_letters

from .._lines import Line, lines_of
from .._protocol import BodyError, IllegalMoveError
from .._words import WordList
from .rules import Puzzle, State, play, spelled
from .settings import SpellTowerSettings
from .tower import BLANK, EMPTY, SHORTEST_WORD, Cell, Tile, Tower, minimums, rows

WIDTHS, HEIGHTS = range(3, 13), range(3, 16)
_MINIMUMS = range(SHORTEST_WORD, 16)
_MOST_CHARACTERS = 20_000
_VERSION = "1"
_SHAPE = f"A body is the version ({_VERSION}), a size such as 9x13, then the rows from the top."
_SIZE = re.compile(r"(\d{1,3}) ?[xX] ?(\d{1,3})", re.ASCII)
_MINIMUM = re.compile(r"(\d{1,3}) ?, ?(\d{1,3}) ?, ?(\d{1,3})", re.ASCII)
_PROOF = re.compile(r"[A-Za-z]{1,40}( \d{1,3},\d{1,3})+", re.ASCII)


def write(
    tower: Tower, width: int, height: int, proof: Sequence[tuple[str, Sequence[Cell]]]
) -> str:
    lines = [_VERSION, f"{width}x{height}", *rows(tower, width, height)]
    lines += [",".join(map(str, minimum)) for minimum in minimums(tower)]
    for word, path in proof:
        lines.append(" ".join([word, *(f"{row},{column}" for row, column in path)]))
    return "\n".join(lines) + "\n"


def read(body: str, words: WordList, settings: SpellTowerSettings) -> Puzzle:
    if len(body) > _MOST_CHARACTERS:
        raise BodyError(f"A body has at most {_MOST_CHARACTERS:,} characters.")
    lines = [Line(number, " ".join(text.split())) for number, text in lines_of(body)]
    width, height = _size(lines)
    grid, extras = lines[2 : 2 + height], lines[2 + height :]
    tower = _tower(grid, width)
    if len(grid) < height:
        raise BodyError(f"The tower needs {height} rows, and has {len(grid)}.", lines[-1].number)
    _check_standing(tower, grid)

    proof = []
    for line in extras:
        if match := _MINIMUM.fullmatch(line.text):
            row, column, minimum = map(int, match.groups())
            tower[row, column] = _numbered(tower.get((row, column)), minimum, line)
        elif _PROOF.fullmatch(line.text):
            proof.append(line)
        else:
            raise BodyError(
                f"After the {height} rows, a line is row,column,minimum or a word and its path, "
                f"such as CAT 2,0 2,1 2,2. This is {line.text[:20]!r}.",
                line.number,
            )
    puzzle = Puzzle(
        width,
        height,
        tower,
        words.allowing(settings.theme),
        settings.values,
        settings.shortest_word,
    )
    return _proved(puzzle, proof) if proof else puzzle


def _size(lines: Sequence[Line]) -> tuple[int, int]:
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
    if not size or int(size[1]) not in WIDTHS or int(size[2]) not in HEIGHTS:
        raise BodyError(
            f"The size is columns by rows, from {WIDTHS[0]}x{HEIGHTS[0]} to "
            f"{WIDTHS[-1]}x{HEIGHTS[-1]}, not {others[0].text[:20]!r}.",
            others[0].number,
        )
    return int(size[1]), int(size[2])


def _tower(grid: Sequence[Line], width: int) -> dict[Cell, Tile]:
    tower = {}
    for row, line in enumerate(grid):
        marks = line.text.replace(" ", "")
        for column, mark in enumerate(marks):
            if mark not in ascii_letters + BLANK + EMPTY:
                raise BodyError(
                    f"A row holds letters A to Z, _ for a blank and . for no tile, not {mark!r}.",
                    line.number,
                )
            if mark != EMPTY:
                tower[row, column] = Tile(mark.upper(), star=mark.islower())
        if len(marks) != width:
            raise BodyError(f"A row needs {width} cells, and has {len(marks)}.", line.number)
    return tower


def _check_standing(tower: Tower, grid: Sequence[Line]) -> None:
    for row, column in tower:
        if row + 1 < len(grid) and (row + 1, column) not in tower:
            raise BodyError(f"The tile at {row},{column} has nothing under it.", grid[row].number)
    if sum(tile.letter != BLANK for tile in tower.values()) < SHORTEST_WORD:
        raise BodyError(f"A tower needs at least {SHORTEST_WORD} letters.", grid[-1].number)


def _numbered(tile: Tile | None, minimum: int, line: Line) -> Tile:
    if tile is None or tile.letter == BLANK:
        raise BodyError(
            f"{line.text} names no letter. Rows and columns count from 0 at the top left.",
            line.number,
        )
    if tile.minimum:
        raise BodyError(f"{line.text} names a tile that already has a minimum.", line.number)
    if minimum not in _MINIMUMS:
        raise BodyError(
            f"A minimum is from {_MINIMUMS[0]} to {_MINIMUMS[-1]}, not {minimum}.", line.number
        )
    return tile._replace(minimum=minimum)


def _proved(puzzle: Puzzle, proof: Sequence[Line]) -> Puzzle:
    claimed = [line.text.split()[0].lower() for line in proof]
    own_words = WordList("\n".join(sorted(claimed)).encode())
    state, paths = (
        State(replace(puzzle, words=own_words, shortest_word=SHORTEST_WORD), puzzle.tower),
        [],
    )
    for word, line in zip(claimed, proof, strict=True):
        path = tuple((int(r), int(c)) for r, c in re.findall(r"(\d+),(\d+)", line.text))
        try:
            if (actual := spelled(state.tower, path)) != word:
                raise BodyError(
                    f"The path spells {actual.upper()}, not {word.upper()}.", line.number
                )
            state = play(state, path, 0)
        except IllegalMoveError as error:
            raise BodyError(f"The proof cannot be played. {error}", line.number) from None
        paths.append(path)
    if state.tower:
        raise BodyError(
            f"The proof must clear every tile, and leaves {len(state.tower)}.", proof[-1].number
        )
    # A change to the list or the settings since the tower was made must not cost a day its puzzle.
    if not all(word in puzzle.words and len(word) >= puzzle.shortest_word for word in claimed):
        return puzzle
    return replace(puzzle, proof=tuple(paths), par=state.points)
