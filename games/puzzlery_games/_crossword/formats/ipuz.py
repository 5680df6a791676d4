"""The .ipuz format: JSON, which is sometimes wrapped in `ipuz(…)`."""

import json
import re
from typing import Any

from ..._protocol import BodyError
from ..markup import plain
from ..model import About, Cell, Grid, Place, Sheet, check_size
from .draft import (
    NO_SOLUTION,
    add_bars,
    answer_of,
    check_solved,
    labelled,
    shading,
    sheet_of,
    short,
)
from .ipuz_clues import Fields, read_clues, text_of

OPENING = re.compile(r"\s*+(ipuz\s*+\(\s*+)?(?=\{)")


def read_ipuz(text: str, warnings: list[str]) -> Sheet:
    file = _decoded(text)
    if "grid" in file and "puzzle" not in file:
        raise BodyError("This JSON is not an .ipuz file. Export the crossword as .puz or .ipuz.")
    _check_kind(file.get("kind"))
    grid = labelled(_grid(file))
    notes = (plain(text_of(file.get(name))) for name in ("notes", "explanation"))
    about = About(
        title=plain(text_of(file.get("title"))),
        author=plain(text_of(file.get("author"))),
        editor=plain(text_of(file.get("editor"))),
        copyright=plain(text_of(file.get("copyright"))),
        intro=text_of(file.get("intro")),
        notes="\n\n".join(filter(None, notes)),
    )
    return sheet_of(grid, read_clues(file, grid), about, warnings)


def _decoded(text: str) -> Fields:
    opening = OPENING.match(text)
    try:
        # Not strict, because programs write tabs and line breaks into clues as they are.
        decoder = json.JSONDecoder(strict=False, parse_float=_without_point_zero)
        file: Fields = decoder.raw_decode(text, opening.end() if opening else 0)[0]
    except json.JSONDecodeError as error:
        message = f"This .ipuz file is not valid JSON, at column {error.colno}: {error.msg}."
        raise BodyError(message, error.lineno) from None
    except (RecursionError, ValueError):
        raise BodyError("This .ipuz file nests too deeply, or has a huge number.") from None
    return file


def _without_point_zero(text: str) -> int | float:
    """Some JSON libraries write every number as 5.0."""
    return int(number) if (number := float(text)).is_integer() else number


def _check_kind(kind: object) -> None:
    kinds = [each for each in (kind if isinstance(kind, list) else [kind]) if isinstance(each, str)]
    for name in kinds:
        if found := re.search("acrostic|coded|codeword|fill-?in", name.lower()):
            raise BodyError(f"Only crosswords can be played, and this one's kind is {found[0]}.")
    if kinds and not any("crossword" in name.lower() for name in kinds):
        raise BodyError(f"Only crosswords can be played, and this one's kind is {kinds[0][:60]!r}.")


def _grid(file: Fields) -> Grid:
    width, height = _size(file.get("dimensions"))
    if not file.get("solution"):
        raise BodyError(NO_SOLUTION)
    shown, solution = (_places(file, name, width, height) for name in ("puzzle", "solution"))
    blank = 0 if file.get("empty") is None else file["empty"]
    block, empty = short(file.get("block")) or "#", short(blank)
    cells: dict[Place, Cell] = {}
    bars: dict[Place, str] = {}
    voids = set()
    for place, entry in shown.items():
        fields = entry if isinstance(entry, dict) else {"cell": entry}
        label, style = fields.get("cell", empty), _style(file, fields.get("style"))
        answers = _answers(solution[place], blank)
        bars[place] = short(style.get("barred")).upper()
        given = _answers(fields.get("value", ""), blank) or []
        # Null means that there is no cell, but some programs write it for one with no number.
        has_letter = any(answer.isalpha() for answer in answers or [])
        if (entry is None and not has_letter) or (label is None and answers is None):
            voids.add(place)
        elif short(label) != block and answers != [block] and (answers is not None or any(given)):
            marks = style.get("mark")
            color = shading(style.get("color"))
            cells[place] = Cell(
                (answer_of(answers or []) or answer_of(given),),
                label="" if short(label) in (empty, "0") else short(label),
                corner=short(next(iter(marks.values()), None)) if isinstance(marks, dict) else "",
                given=bool(answer_of(given)) and answer_of(given) != block,
                # Any shape is drawn as a circle, so that the cell is still marked.
                circle=bool(style.get("shapebg")),
                # A colour may be a number, which leaves the choice to the program.
                shaded=bool(color or style.get("highlight") or _is_numbered(style.get("color"))),
                color=color,
            )
    check_solved(cells)
    for place, sides in bars.items():
        add_bars(cells, place, sides)
    return Grid(width, height, cells, frozenset(voids))


def _is_numbered(color: object) -> bool:
    return bool(re.fullmatch("[1-9][0-9]?", short(color)))


def _size(dimensions: object) -> tuple[int, int]:
    fields = dimensions if isinstance(dimensions, dict) else {}
    width, height = short(fields.get("width")), short(fields.get("height"))
    if not (width.isdecimal() and height.isdecimal()):
        raise BodyError("dimensions: an .ipuz crossword has a whole width and height.")
    check_size(int(width), int(height))
    return int(width), int(height)


def _places(file: Fields, name: str, width: int, height: int) -> dict[Place, Any]:
    rows = file.get(name)
    if not isinstance(rows, list) or len(rows) != height:
        raise BodyError(f"{name}: it must be a list of {height} rows.")
    for row, entries in enumerate(rows):
        if not isinstance(entries, list) or len(entries) != width:
            raise BodyError(f"{name}: row {row + 1} must be a list of {width} cells.")
    return {(row, column): rows[row][column] for row in range(height) for column in range(width)}


def _style(file: Fields, style: object) -> Fields:
    """A style may be the name of one in the file's `styles`."""
    named = file.get("styles")
    found = named.get(style) if isinstance(style, str) and isinstance(named, dict) else style
    return found if isinstance(found, dict) else {}


def _answers(entry: object, empty: object) -> list[str] | None:
    """The readings of a solution's cell. None if it has no cell there."""
    if isinstance(entry, dict):
        entry = entry.get("value", entry if {"Across", "Down"} & entry.keys() else "")
    if isinstance(entry, dict):
        entry = [entry.get("Across"), entry.get("Down")]
    if entry is None:
        return None
    readings = entry if isinstance(entry, list) else [entry]
    # The text "0" is a digit in an answer, although it may be the file's sign for an empty cell.
    return [str(r) for r in readings if isinstance(r, str | int) and (r != empty or r == "0")]
