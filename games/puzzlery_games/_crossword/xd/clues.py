"""Reading the Clues section, and holding its answers against the grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ..._lines import Line
from ..._protocol import BodyError
from ..letters import cell_text, folded, readings
from ..limits import MAX_CLUE_LENGTH, MAX_CLUED_CELLS, MAX_CLUES
from ..markup import Text, from_xd
from ..model import Clue, Direction, Grid, Place, splits_of
from .grid import Rebuses, check_answers, read_label, read_place
from .sections import CLUE_LINE

# In older files, a cell with several answers, which the clues then give.
_EITHER = ("*",)
_NOTHING = Line(1, "")
# Rebuses of several lengths can spell the start of an answer in several ways.
_MOST_WAYS = 4


@dataclass
class Entry:
    """A clue's lines, and the cells that they stand for."""

    direction: Direction
    number: int
    line: int
    text: str
    answer: str
    # From lines such as `A1 ^Hint: text`, by key in small letters.
    extras: dict[str, Line] = field(default_factory=dict)
    cells: tuple[Place, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.direction}{self.number}"


def read_entries(lines: Sequence[Line], grid: Grid) -> list[Entry]:
    entries: dict[str, Entry] = {}
    extras = []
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
            raise BodyError(f"{id} already has a clue, on line {entries[id].line}.", number)
        elif len(entries) == MAX_CLUES:
            raise BodyError(f"A crossword can have at most {MAX_CLUES:,} clues.", number)
        else:
            clue, tilde, answer = f"{found[4]} ".rpartition(" ~ ")
            parts = (clue, answer.strip()) if tilde else (answer, "")
            entries[id] = Entry(direction, int(found[2]), number, *parts)
    for id, key, line in extras:
        if id not in entries:
            raise BodyError(f"There is no clue {id} for this line to add to.", line.number)
        entries[id].extras[key] = line
    _locate(list(entries.values()), grid)
    return list(entries.values())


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
    """Gives each `*` the letters that a clue's answer and its `^Alt` lines have there."""
    cells = dict(grid.cells)
    for entry in entries:
        stars = [place for place in entry.cells if grid.cells[place].answers == _EITHER]
        others = [line.text for key, line in entry.extras.items() if re.fullmatch(r"alt\d*", key)]
        if not (stars and others):
            continue
        check_answers(_EITHER * (1 + len(others)), entry.line)
        found = [
            _starred(grid, entry, a.replace(split, ""), rebuses) for a in [entry.answer, *others]
        ]
        for place in stars:
            answers = tuple(each[place] for each in found)
            check_answers(answers, entry.line)
            if cells[place].answers == _EITHER or len(answers) > len(cells[place].answers):
                cells[place] = replace(cells[place], answers=answers)
    return replace(grid, cells=cells)


def _starred(grid: Grid, entry: Entry, answer: str, rebuses: Rebuses) -> dict[Place, str]:
    """Each `*` takes one character, and the first takes any that are left over."""
    answer = cell_text(answer)
    spare = len(answer) - len(grid.word(entry.cells))
    found, at = {}, 0
    for place in entry.cells:
        size = len(grid.word([place]))
        if grid.cells[place].answers == _EITHER:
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

    enumeration = read_label(extra("enumeration").text, extra("enumeration").number)
    splits = _splits(entry, grid, rebuses, split) if entry.answer else ()
    refs = re.findall(r"[AD]\d+", extra("refs").text.upper())
    return Clue(
        entry.direction,
        entry.number,
        read_text(Line(entry.line, entry.text)),
        entry.cells,
        label=read_label(extra("label").text, extra("label").number),
        hint=read_text(extra("hint")),
        enumeration=enumeration,
        splits=splits or splits_of(enumeration, grid, entry.cells),
        refs=tuple(ref for ref in dict.fromkeys(refs) if ref in ids),
    )


def read_text(line: Line) -> Text:
    if len(line.text) > MAX_CLUE_LENGTH:
        message = f"A clue, a hint or an intro can have at most {MAX_CLUE_LENGTH:,} characters."
        raise BodyError(message, line.number)
    return from_xd(line.text)


def _splits(entry: Entry, grid: Grid, rebuses: Rebuses, split: str) -> tuple[int, ...]:
    """Raises BodyError unless the answer is what the grid spells."""
    words = [folded(cell_text(word)) for word in entry.answer.split(split)]
    answer = "".join(words)
    signs = {answers: sign for sign, answers in rebuses.items()}
    # For each length of the answer that the cells so far can spell, where each of them ends.
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for place in entry.cells:
        answers = grid.cells[place].answers
        spellings = [*answers, *(part for each in answers for part in readings(each))]
        spellings += [signs.get(answers, answers[0]).upper(), *(_EITHER if answers[1:] else ())]
        longer = {
            at + len(spelling): (*ends, at + len(spelling))
            for spelling in dict.fromkeys(map(folded, spellings))
            for at, ends in ways.items()
            if answer.startswith(spelling, at)
        }
        ways = dict(sorted(longer.items())[-_MOST_WAYS:])
    if len(answer) not in ways:
        spelt = grid.word(entry.cells)
        message = f"{entry.id} is {answer[:60]} here, but {spelt[:60]} in the grid."
        raise BodyError(message, entry.line)
    breaks = set(accumulate(map(len, words)))
    return tuple(index for index, end in enumerate(ways[len(answer)][:-1]) if end in breaks)
