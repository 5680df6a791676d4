"""Reading the sections that describe cells: Grid, Design, Start and Labels."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..._lines import Line
from ..._protocol import BodyError
from ..letters import accepted, cell_text, folded
from ..limits import MAX_CELLS, MAX_LABEL_LENGTH, MAX_REBUS_LENGTH, MAX_SOLUTIONS
from ..model import Cell, Grid, Place, check_size, named
from .design import read_design, styled
from .sections import Sections

# The answers that each sign in the grid stands for.
Rebuses = Mapping[str, tuple[str, ...]]

_BLOCKS = "#.■"
_VOID = "_"
_PLACE = re.compile(r"(\d{1,3}),(\d{1,3})")


def read_rebuses(headers: Sequence[Line]) -> Rebuses:
    rebuses: dict[str, tuple[str, ...]] = {}
    for number, text in headers:
        # Old archives part the pairs with commas.
        for pair in re.split(r"\s+|(?<!=),(?=\s*+\S=)", text.strip()):
            if not pair:
                continue
            sign, answer = pair[0], cell_text(pair[2:])
            if pair[1:2] != "=" or not answer:
                raise BodyError(f"A rebus is written as 1=HEART, not {pair[:24]!r}.", number)
            rebuses[sign] = (*rebuses.get(sign, ()), answer)
            check_answers(rebuses[sign], number)
            if len(rebuses) > MAX_CELLS:
                raise BodyError(f"There can be at most {MAX_CELLS:,} rebus signs.", number)
    return rebuses


def check_answers(answers: Sequence[str], line: int) -> None:
    if len(answers) > MAX_SOLUTIONS:
        raise BodyError(f"A cell can have at most {MAX_SOLUTIONS} answers.", line)
    if max(map(len, answers)) > MAX_REBUS_LENGTH:
        raise BodyError(f"A cell can hold at most {MAX_REBUS_LENGTH} characters.", line)


def read_grid(sections: Sections, rebuses: Rebuses, special: str) -> Grid:
    """`special` says what a small letter means: `circle` or `shaded`."""
    lines = sections["grid"]
    if not lines:
        raise BodyError("There is no grid. A crossword is a .puz, .ipuz, .jpz or .xd file.")
    width, height = len(_composed(lines[0].text)), len(lines)
    if not sections["clues"]:
        message = "There are no clues, such as `A1. Feline ~ CAT`. Is this an .xd file?"
        raise BodyError(message, lines[-1].number)
    check_size(width, height, lines[0].number)
    cells: dict[Place, Cell] = {}
    voids = set()
    for place, sign, number in _signs(lines, width, height, "grid"):
        if sign in rebuses:
            cells[place] = Cell(rebuses[sign])
        elif sign == _VOID:
            voids.add(place)
        elif not cell_text(sign):
            raise BodyError(f"The cell at {named(place)} has no answer. A block is #.", number)
        elif sign not in _BLOCKS:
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
