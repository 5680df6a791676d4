"""Reading the Clues section."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..._lines import Line
from ..._protocol import BodyError
from ..letters import cell_text
from ..limits import MAX_CLUE_LENGTH, MAX_CLUED_CELLS, MAX_CLUES
from ..markup import Text, from_xd, plain
from ..model import Clue, Direction, Grid, Place, splits_of
from .answers import EITHER, split_answers, splits_in
from .grid import read_label, read_place
from .mentions import clues_named, enumeration_in
from .rebuses import Rebuses, check_answers
from .sections import CLUE_LINE

_NOTHING = Line(1, "")


@dataclass
class Entry:
    """A clue's lines, and the cells that they stand for."""

    direction: Direction
    number: int
    line: int
    text: str
    answers: Sequence[str] = ()
    # From lines such as `A1 ^Hint: text`, by key in small letters.
    extras: dict[str, Line] = field(default_factory=dict)
    cells: tuple[Place, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.direction}{self.number}"


def read_entries(lines: Sequence[Line], grid: Grid, split: str) -> list[Entry]:
    entries: dict[str, Entry] = {}
    extras, repeats = [], []
    for number, text in lines:
        found = CLUE_LINE.fullmatch(text)
        if found is None:
            message = f"A clue is written as `A1. Feline ~ CAT`, or D1 for Down, not {text[:24]!r}."
            raise BodyError(message, number)
        direction: Direction = "A" if found[1] in "Aa" else "D"
        id = f"{direction}{int(found[2])}"
        if found[3]:
            extras.append((id, found[3].lower(), Line(number, found[4].strip())))
        elif id in entries:
            repeats.append((entries[id], Line(number, found[4])))
        elif len(entries) == MAX_CLUES:
            raise BodyError(f"A crossword can have at most {MAX_CLUES:,} clues.", number)
        else:
            entries[id] = Entry(direction, int(found[2]), number, found[4])
    for id, key, line in extras:
        if id not in entries:
            raise BodyError(f"There is no clue {id} for this line to add to.", line.number)
        entries[id].extras[key] = line
    _locate(list(entries.values()), grid)
    for entry in entries.values():
        entry.text, entry.answers = split_answers(entry.text, len(entry.cells), split)
        if entry.answers:
            check_answers(EITHER * len(entry.answers), entry.line)
    for entry, line in repeats:
        _add_as_hint(entry, line, split)
    return list(entries.values())


def _add_as_hint(entry: Entry, line: Line, split: str) -> None:
    """Puzzmo's first files gave a hint as a second clue with the same answer."""
    text, answers = split_answers(line.text, len(entry.cells), split)
    own, repeated = ([a.replace(split, "") for a in each] for each in (entry.answers, answers))
    if not own or own != repeated or "hint" in entry.extras:
        raise BodyError(f"{entry.id} already has a clue, on line {entry.line}.", line.number)
    entry.extras["hint"] = Line(line.number, text)
    entry.answers = max(entry.answers, answers, key=lambda each: each[0].count(split))


def _locate(entries: Sequence[Entry], grid: Grid) -> None:
    starts = {cell.label: place for place, cell in grid.cells.items()}
    total = 0
    for entry in entries:
        if listed := entry.extras.get("cells"):
            places = listed.text.split()[: MAX_CLUED_CELLS + 1]
            entry.cells = tuple(read_place(each, grid, listed.number) for each in places)
        elif start := starts.get(str(entry.number)):
            run = grid.run_from(start, entry.direction)
            entry.cells = run if run == grid.run_through(start, entry.direction) else ()
        if len(entry.cells) < (1 if listed else 2):
            raise BodyError(f"The grid has no entry {entry.id}.", entry.line)
        if (total := total + len(entry.cells)) > MAX_CLUED_CELLS:
            message = f"The clues can lead through at most {MAX_CLUED_CELLS:,} cells in all."
            raise BodyError(message, entry.line)


def with_alternatives(grid: Grid, entries: Sequence[Entry], rebuses: Rebuses, split: str) -> Grid:
    """Gives each `*` the letters that a clue's answers and its `^Alt` lines have there."""
    cells = dict(grid.cells)
    for entry in entries:
        stars = [place for place in entry.cells if grid.cells[place].answers == EITHER]
        others = [line.text for key, line in entry.extras.items() if re.fullmatch(r"alt\d*", key)]
        spellings = [*entry.answers, *others]
        if not stars or len(spellings) < 2:
            continue
        check_answers(EITHER * len(spellings), entry.line)
        found = [_starred(grid, entry, each.replace(split, ""), rebuses) for each in spellings]
        for place in stars:
            answers = tuple(each[place] for each in found)
            check_answers(answers, entry.line)
            if cells[place].answers == EITHER or len(answers) > len(cells[place].answers):
                cells[place] = replace(cells[place], answers=answers)
    return replace(grid, cells=cells)


def _starred(grid: Grid, entry: Entry, answer: str, rebuses: Rebuses) -> dict[Place, str]:
    """Each `*` takes one character, and the first takes any that are left over."""
    answer = cell_text(answer)
    spare = len(answer) - len(grid.word(entry.cells))
    found, at = {}, 0
    for place in entry.cells:
        size = len(grid.word([place]))
        if grid.cells[place].answers == EITHER:
            size, spare = size + max(spare, 0), 0
            letters = answer[at : at + size]
            if not letters:
                raise BodyError(f"An answer of {entry.id} is shorter than its entry.", entry.line)
            found[place] = rebuses.get(letters, (letters,))[0]
        at += size
    return found


def clue_of(entry: Entry, grid: Grid, rebuses: Rebuses, split: str, ids: set[str]) -> Clue:
    def extra(key: str) -> Line:
        return entry.extras.get(key, _NOTHING)

    text = read_text(Line(entry.line, entry.text))
    enumeration = read_label(extra("enumeration").text, extra("enumeration").number)
    printed = enumeration_in(plain(text))
    splits = [_splits(answer, entry, grid, rebuses, split) for answer in entry.answers]
    refs = re.findall(r"[AD]\d+", extra("refs").text.upper()) or clues_named(plain(text), ids)
    is_printed = re.findall(r"\d+", printed) == re.findall(r"\d+", enumeration) and printed
    return Clue(
        entry.direction,
        entry.number,
        text,
        entry.cells,
        label=read_label(extra("label").text, extra("label").number),
        hint=read_text(extra("hint")),
        enumeration="" if is_printed else enumeration,
        splits=next(iter(splits), ()) or splits_of(enumeration or printed, grid, entry.cells),
        refs=tuple(ref for ref in dict.fromkeys(refs) if ref in ids and ref != entry.id),
    )


def read_text(line: Line) -> Text:
    if len(line.text) > MAX_CLUE_LENGTH:
        message = f"A clue, a hint or an intro can have at most {MAX_CLUE_LENGTH:,} characters."
        raise BodyError(message, line.number)
    return from_xd(line.text)


def _splits(answer: str, entry: Entry, grid: Grid, rebuses: Rebuses, split: str) -> tuple[int, ...]:
    splits = splits_in(answer, entry.cells, grid, rebuses, split)
    if splits is None:
        written, spelt = answer.replace(split, ""), grid.word(entry.cells)
        message = f"{entry.id} is {written[:60]} here, but {spelt[:60]} in the grid."
        raise BodyError(message, entry.line)
    return splits
