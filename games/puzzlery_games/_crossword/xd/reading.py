"""From an .xd file to a sheet."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..._lines import Line
from ..._protocol import BodyError
from ..limits import MAX_NOTES_LENGTH
from ..markup import from_xd, plain
from ..model import About, Grid, Sheet, named
from .clues import Entry, clue_of, read_entries, read_text, with_alternatives
from .grid import read_grid, with_given
from .rebuses import read_rebuses
from .sections import HEADER_LINE, Sections, sections_of

# What Puzzmo's tools write where a file said nothing.
_PLACEHOLDERS = ("n/a", "not set")

_Headers = defaultdict[str, list[Line]]


def read_xd(body: str) -> Sheet:
    """Raises BodyError."""
    sections = sections_of(body)
    headers = _headers(sections["metadata"])
    rebuses = read_rebuses(headers["rebus"])
    split = _last(headers, "splitcharacter").text or "|"
    grid = read_grid(sections, rebuses, _last(headers, "special").text)
    entries = read_entries(sections["clues"], grid, split)
    grid = with_alternatives(grid, entries, rebuses, split)
    grid = with_given(grid, sections["start"], rebuses)
    ids = {entry.id for entry in entries}
    clues = tuple(clue_of(entry, grid, rebuses, split, ids) for entry in entries)
    _check_all_clued(sections, grid, entries)
    return Sheet(grid, clues, _about(headers, sections["notes"]))


def _headers(lines: Sequence[Line]) -> _Headers:
    headers: _Headers = defaultdict(list)
    for number, text in lines:
        found = HEADER_LINE.fullmatch(text)
        if found is None:
            raise BodyError(f"Metadata is written as `Title: Pets`, not {text[:24]!r}.", number)
        if found[2].strip().lower() not in _PLACEHOLDERS:
            headers[found[1].strip().lower()].append(Line(number, found[2].strip()))
    return headers


def _last(headers: _Headers, name: str) -> Line:
    return headers[name][-1] if headers[name] else Line(1, "")


def _about(headers: _Headers, notes: Sequence[Line]) -> About:
    def header(*names: str) -> str:
        texts = (_last(headers, name).text[:MAX_NOTES_LENGTH] for name in names)
        return plain(from_xd(next(filter(None, texts), "")))

    written = "\n".join(line.text for line in notes).strip()[:MAX_NOTES_LENGTH]
    return About(
        title=header("title"),
        author=header("author", "creator"),
        editor=header("editor"),
        copyright=header("copyright", "rights"),
        intro=read_text(_last(headers, "intro")),
        notes=plain(from_xd(written)) or header("notes", "description"),
    )


def _check_all_clued(sections: Sections, grid: Grid, entries: Sequence[Entry]) -> None:
    """A file that labels its own cells may leave an entry unclued, as variety puzzles do."""
    if "labels" not in sections:
        steps = {step for entry in entries for step in pairwise(entry.cells)}
        for direction, number, run in grid.numbered_runs():
            if run[:2] not in steps:
                message = f"{direction}{number}, which starts at {named(run[0])}, has no clue."
                raise BodyError(message, sections["clues"][-1].number)
    clued = {place for entry in entries for place in entry.cells}
    for place, cell in grid.cells.items():
        if place not in clued and not cell.given:
            message = f"No clue leads to the cell at {named(place)}."
            raise BodyError(message, sections["grid"][place[0]].number)
    if all(cell.given for cell in grid.cells.values()):
        message = "Every letter is given, so there is nothing to solve."
        raise BodyError(message, sections["start"][0].number)
