"""A puzzle as text: the solved picture in letters, then the turns that each piece needs."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_letters, ascii_lowercase

from .._lines import Line, Setting, lines_of, read_settings
from .._protocol import BodyError
from .pieces import Cell, Frame, Piece, TooTangledError, beside, rival_solution

SHORTEST_SIDE = 2
LONGEST_SIDE = 9
LARGEST_PIECE = 8
MOST_PIECES = len(ascii_lowercase)

_VERSION = Setting("The version", "1", "1")
_SHAPE = (
    "A body is the version (1), the solved picture with a letter for each piece and a capital "
    "at its pivot, then the turns that the pieces need, such as A1 C3."
)


def write(frame: Frame, solved: Sequence[Piece], needed: Sequence[int]) -> str:
    grid = [[""] * frame.columns for _ in range(frame.rows)]
    for letter, piece in zip(ascii_lowercase, solved, strict=False):
        for row, column in piece.cells:
            grid[row][column] = letter.upper() if (row, column) == piece.pivot else letter
    turns = [
        f"{letter.upper()}{quarters}"
        for letter, quarters in zip(ascii_lowercase, needed, strict=False)
        if quarters
    ]
    return "\n".join(["1", *map("".join, grid), " ".join(turns)]) + "\n"


def read(body: str) -> tuple[Frame, tuple[Piece, ...], tuple[int, ...]]:
    """The frame, the pieces as they start, and the turns that each needs."""
    lines = lines_of(body)
    read_settings(lines, [_VERSION], _SHAPE)
    if len(lines) == 1 or not re.search(r"[0-9]", lines[-1].text):
        raise BodyError(f"The last line must give the turns. {_SHAPE}", lines[-1].number)
    rows = [Line(number, "".join(text.split())) for number, text in lines[1:-1]]
    frame = _frame(rows, lines[-1].number)
    solved = _pieces(frame, rows)
    needed = _turns(lines[-1], solved)
    _require_one_solution(frame, solved, rows)
    # By pivot, because the order of the letters could give the picture away.
    names = sorted(solved, key=lambda name: solved[name].pivot)
    start = tuple(solved[name].turned(-needed.get(name, 0)) for name in names)
    return frame, start, tuple(needed.get(name, 0) for name in names)


def _frame(rows: Sequence[Line], last_line: int) -> Frame:
    sides = f"{SHORTEST_SIDE} to {LONGEST_SIDE}"
    if not SHORTEST_SIDE <= len(rows) <= LONGEST_SIDE:
        line = rows[LONGEST_SIDE].number if len(rows) > LONGEST_SIDE else last_line
        raise BodyError(f"The picture needs {sides} rows, and has {len(rows)}. {_SHAPE}", line)
    width = len(rows[0].text)
    for number, text in rows:
        if stray := next((each for each in text if each not in ascii_letters), None):
            raise BodyError(f"A row may hold only letters A to Z, not {stray!r}.", number)
        if not SHORTEST_SIDE <= len(text) <= LONGEST_SIDE:
            raise BodyError(f"A row needs {sides} cells, and this has {len(text)}.", number)
        if len(text) != width:
            raise BodyError(f"This row has {len(text)} cells, and the first has {width}.", number)
    return Frame(len(rows), width)


def _pieces(frame: Frame, rows: Sequence[Line]) -> dict[str, Piece]:
    groups: dict[str, list[Cell]] = {}
    for row, column in frame.cells():
        groups.setdefault(rows[row].text[column].upper(), []).append((row, column))
    return {name: _piece(name, cells, rows) for name, cells in groups.items()}


def _piece(name: str, cells: Sequence[Cell], rows: Sequence[Line]) -> Piece:
    line = rows[cells[0][0]].number
    pivots = [(row, column) for row, column in cells if rows[row].text[column] == name]
    if len(pivots) != 1:
        raise BodyError(f"Piece {name} needs one capital, its pivot, and has {len(pivots)}.", line)
    if not 2 <= len(cells) <= LARGEST_PIECE:
        raise BodyError(f"Piece {name} needs 2 to {LARGEST_PIECE} cells, not {len(cells)}.", line)
    joined = list(pivots)
    for cell in joined:
        joined += [near for near in beside(cell) if near in cells and near not in joined]
    if apart := [row for row, column in cells if (row, column) not in joined]:
        message = f"Piece {name} is in parts. Its cells must join side to side."
        raise BodyError(message, rows[apart[0]].number)
    piece = Piece(pivots[0], frozenset(cells))
    if piece.is_symmetric:
        message = f"Piece {name} looks the same after a half turn. Give it another pivot."
        raise BodyError(message, rows[piece.pivot[0]].number)
    return piece


def _turns(line: Line, pieces: Mapping[str, Piece]) -> dict[str, int]:
    needed: dict[str, int] = {}
    for item in line.text.upper().replace(",", " ").split():
        if not re.fullmatch("[A-Z][0-3]", item):
            message = f"Write a piece's letter and 0 to 3 turns, such as A1, not {item[:24]!r}."
            raise BodyError(message, line.number)
        name = item[0]
        if name not in pieces:
            raise BodyError(f"The picture has no piece {name}.", line.number)
        if name in needed:
            raise BodyError(f"The turns of piece {name} are given twice.", line.number)
        needed[name] = int(item[1])
    if not any(needed.values()):
        raise BodyError("No piece needs a turn, so the puzzle would start solved.", line.number)
    return needed


def _require_one_solution(frame: Frame, solved: Mapping[str, Piece], rows: Sequence[Line]) -> None:
    try:
        rival = rival_solution(frame, list(solved.values()))
    except TooTangledError:
        message = "The pieces fit in too many ways to prove that there is one solution."
        raise BodyError(message, rows[0].number) from None
    if rival:
        moved = {name: quarters for name, quarters in zip(solved, rival, strict=True) if quarters}
        turns = " ".join(f"{name}{quarters}" for name, quarters in moved.items())
        raise BodyError(
            f"There is a second solution: from the picture, turn {turns}. Move a pivot.",
            rows[solved[next(iter(moved))].pivot[0]].number,
        )
