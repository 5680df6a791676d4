"""The clues of an .ipuz file, and the cells that each leads through."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..._protocol import BodyError
from ..limits import MAX_LINKED_ENTRIES
from ..markup import Text, from_html
from ..model import Direction, Grid, Place
from .draft import Draft, check_length, clue_name, direction_named, short

Fields = Mapping[str, Any]

# As in 1/5, "1, 5" and "1 & 5", where one answer fills several entries.
_JOINER = re.compile(r"\s*[/,&+]\s*")
_WITH_DIRECTION = re.compile(r"(\d+)[ -]?(?:(a|ac|across)|(d|dn|down))", re.IGNORECASE)


def text_of(value: object) -> Text:
    return from_html(str(value)) if isinstance(value, str | int) else ()


def read_clues(file: Fields, grid: Grid) -> Iterator[Draft]:
    lists = file.get("clues") or {}
    if not isinstance(lists, dict) or not all(isinstance(each, list) for each in lists.values()):
        raise BodyError("clues: it must hold a list for Across and a list for Down.")
    listed = [
        (direction, fields)
        for name, entries in lists.items()
        if entries
        for direction in [direction_named(name.split(":")[0])]
        for fields in _as_fields(entries, direction, grid)
    ]
    finder = _Finder(grid, _first_index([fields for _, fields in listed], grid))
    for direction, fields in listed:
        hints = _list(fields.get("hints"))
        is_shown = file.get("showenumerations") is not False
        yield Draft(
            direction,
            _number(fields),
            text_of(fields.get("clue")),
            finder.cells(direction, fields),
            label=short(fields.get("label")),
            hint=text_of(hints[0]) if hints else (),
            enumeration=short(fields.get("enumeration")) if is_shown else "",
            refs=tuple(
                f"{_direction(ref, direction)}{_number(ref)}"
                for ref in _parts(fields, "references")
            ),
        )


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _parts(fields: Fields, name: str) -> list[Fields]:
    return [part for part in _list(fields.get(name)) if isinstance(part, dict)]


def _number(fields: Fields) -> str:
    numbers = _list(fields.get("numbers", fields.get("number")))
    return short("/".join(map(short, numbers[:MAX_LINKED_ENTRIES])))


def _direction(fields: Fields, default: Direction) -> Direction:
    name = short(fields.get("direction"))
    return direction_named(name) if name else default


def _as_fields(entries: Sequence[object], direction: Direction, grid: Grid) -> Iterator[Fields]:
    """A clue that is only text belongs to the entry at its place in the list.

    Among clues that have numbers, it is a heading, and is left out.
    """
    has_numbers = any(isinstance(entry, dict | list) for entry in entries)
    labels = (grid.cells[run[0]].label for way, _, run in grid.numbered_runs() if way == direction)
    for entry in entries:
        if isinstance(entry, dict):
            yield entry
        elif isinstance(entry, list) and len(entry) > 1:
            yield {"number": entry[0], "clue": entry[1]}
        elif not has_numbers:
            yield {"number": next(labels, None), "clue": entry}


def _pairs(fields: Fields) -> list[Place]:
    """A clue's `cells`, turned round to be row and column."""
    pairs = _list(fields.get("cells"))
    if not all(isinstance(p, list) and [type(n) for n in p] == [int, int] for p in pairs):
        raise BodyError(f"Clue {_number(fields)}: each of its cells must be [column, row].")
    return [(row, column) for column, row in pairs]


def _first_index(clues: Sequence[Fields], grid: Grid) -> int:
    """Programs disagree on whether `cells` count from 0 or 1."""
    parts = [part for fields in clues for part in (fields, *_parts(fields, "continued"))]
    places = {place for part in parts for place in _pairs(part)}
    fits_one = all((row - 1, column - 1) in grid.cells for row, column in places)
    return 0 if not fits_one and places <= grid.cells.keys() else 1


class _Finder:
    def __init__(self, grid: Grid, first_index: int) -> None:
        self._grid, self._first = grid, first_index
        corners = {cell.corner: place for place, cell in grid.cells.items() if cell.corner}
        self._labelled = corners | {c.label: place for place, c in grid.cells.items() if c.label}

    def cells(self, direction: Direction, fields: Fields) -> list[Place]:
        cells = self._of_part(direction, fields)
        parts = _parts(fields, "continued")
        if len(parts) > MAX_LINKED_ENTRIES:
            raise BodyError(f"A clue can continue in at most {MAX_LINKED_ENTRIES} entries.")
        for part in parts:
            more = self._of_part(_direction(part, direction), part)
            # Some files list every cell of the answer, and name its later entries as well.
            cells += [] if set(more) <= set(cells) else more
            check_length(len(cells))
        return cells

    def _of_part(self, direction: Direction, fields: Fields) -> list[Place]:
        number = _number(fields)
        name = clue_name(number, direction)
        cells = [(row - self._first, column - self._first) for row, column in _pairs(fields)]
        if not set(cells) <= self._grid.cells.keys():
            raise BodyError(f"{name} has a cell where no letter goes.")
        if cells:
            return cells
        labels = [number] if number in self._labelled else _JOINER.split(number)
        runs = [self._run(direction, label, is_later=at > 0) for at, label in enumerate(labels)]
        if not all(runs):
            raise BodyError(f"{name} has a clue, but the grid has no such entry.")
        return [place for run in runs for place in run]

    def _run(self, direction: Direction, label: str, *, is_later: bool) -> Sequence[Place]:
        if label not in self._labelled and (found := _WITH_DIRECTION.fullmatch(label)):
            label, direction = found[1], "A" if found[2] else "D"
        # The first crosswords named an entry by both of its ends, as in 2-3.
        first, _, last = (label, "", "") if label in self._labelled else label.partition("-")
        if first not in self._labelled:
            end = self._labelled.get(last)
            return self._grid.run_through(end, direction) if end else ()
        start = self._labelled[first]
        run = self._grid.run_from(start, direction)
        if is_later and (len(run) == 1 or run != self._grid.run_through(start, direction)):
            return self._grid.run_from(start, "D" if direction == "A" else "A")
        return run
