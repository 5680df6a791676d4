"""Reading the sections that describe cells: Grid, Design, Start and Labels."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..._lines import Line
from ..._protocol import BodyError
from ..letters import accepted, cell_text, folded
from ..limits import MAX_LABEL_LENGTH
from ..model import Cell, Grid, Place, check_size, named
from .design import read_design, styled
from .rebuses import Rebuses
from .sections import Sections

_BLOCKS = "#.■"
_VOID = "_"
_UNKNOWN = "?"
_PLACE = re.compile(r"(\d{1,3}),(\d{1,3})")


def read_grid(sections: Sections, rebuses: Rebuses, special: str) -> Grid:
    """`special` says what a small letter means: `circle` or `shaded`."""
    lines = sections["grid"]
    if not lines:
        raise BodyError("There is no grid. A crossword is a .puz, .ipuz, .jpz or .xd file.")
    width, height = len(_composed(lines[0].text)), len(lines)
    if not sections["clues"]:
        message = (
            "There are no clues, such as `A1. Feline ~ CAT`. This was read as .xd, because it is "
            "not .puz and does not start as JSON or XML does."
        )
        raise BodyError(message, lines[-1].number)
    check_size(width, height, lines[0].number)
    cells: dict[Place, Cell] = {}
    voids = set()
    for place, sign, number in _signs(lines, width, height, "grid"):
        if sign in rebuses:
            cells[place] = Cell(rebuses[sign])
        elif sign == _VOID:
            voids.add(place)
        elif sign not in _BLOCKS:
            _check_known(sign, place, number)
            is_shaded = sign.islower() and special.lower().startswith("shade")
            is_circled = sign.islower() and not is_shaded
            answers = rebuses.get(sign.upper(), (cell_text(sign),))
            cells[place] = Cell(answers, circle=is_circled, shaded=is_shaded)
    grid = Grid(width, height, cells, frozenset(voids))
    if sections["design"]:
        rules, rows = read_design(sections["design"])
        for place, sign, _ in _signs(rows, width, height, "design"):
            if place in cells and sign in rules:
                cells[place] = styled(cells[place], rules[sign])
    for place, (label, corner) in _labels(sections, grid).items():
        cells[place] = replace(cells[place], label=label, corner=corner)
    return grid


def _check_known(sign: str, place: Place, line: int) -> None:
    if sign == _UNKNOWN:
        advice = "If it is a question mark, add `Rebus: 1=?` and write 1 there."
        raise BodyError(f"The answer at {named(place)} is unknown. {advice}", line)
    if not cell_text(sign):
        raise BodyError(f"The cell at {named(place)} has no answer. A block is #.", line)


def with_given(grid: Grid, lines: Sequence[Line], rebuses: Rebuses) -> Grid:
    """`lines` is the Start section."""
    cells = dict(grid.cells)
    for place, sign, number in _signs(lines, grid.width, grid.height, "start"):
        if sign in _BLOCKS or sign == _VOID:
            continue
        letter = folded(rebuses[sign][0] if sign in rebuses else cell_text(sign))
        if place not in cells or letter not in accepted(cells[place].answer()):
            raise BodyError(f"The letter given at {named(place)} is not the grid's.", number)
        cells[place] = replace(cells[place], given=True)
    return replace(grid, cells=cells)


def read_place(text: str, grid: Grid, line: int) -> Place:
    found = _PLACE.fullmatch(text)
    if found is None:
        raise BodyError(f"A cell is its row and column, as in 1,5, not {text[:24]!r}.", line)
    place = int(found[1]) - 1, int(found[2]) - 1
    if place not in grid.cells:
        raise BodyError(f"No letter goes at {named(place)}.", line)
    return place


def read_label(text: str, line: int) -> str:
    if len(text := text.strip()) > MAX_LABEL_LENGTH:
        raise BodyError(f"{text[:24]!r}… is longer than {MAX_LABEL_LENGTH} characters.", line)
    return text


def _labels(sections: Sections, grid: Grid) -> dict[Place, tuple[str, str]]:
    if "labels" not in sections:
        return {place: (label, "") for place, label in grid.usual_labels().items()}
    labels = {}
    for number, text in sections["labels"]:
        place, _, rest = text.partition(" ")
        label, _, corner = rest.partition("^")
        both = read_label(label, number), read_label(corner, number)
        labels[read_place(place, grid, number)] = both
    return labels


def _signs(
    lines: Sequence[Line], width: int, height: int, name: str
) -> Iterator[tuple[Place, str, int]]:
    if lines and len(lines) != height:
        message = f"The {name} has {len(lines)} rows, and the grid has {height}."
        raise BodyError(message, lines[-1].number)
    for row, (number, text) in enumerate(lines):
        if len(signs := _composed(text)) != width:
            message = f"This row of the {name} has {len(signs)} cells, not {width}."
            raise BodyError(message, number)
        yield from (((row, column), sign, number) for column, sign in enumerate(signs))


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
