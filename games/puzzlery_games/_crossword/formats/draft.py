"""What the readers share: making a sheet of what a file says, however loosely it says it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise

from ..._protocol import BodyError
from ..letters import cell_text
from ..limits import MAX_CLUED_CELLS, MAX_CLUES, MAX_LABEL_LENGTH
from ..markup import Text, color_of, plain, unstyled
from ..model import DIRECTIONS, About, Cell, Clue, Direction, Grid, Place, Sheet, named, splits_of

NO_SOLUTION = "This file has no solution, so nobody's answers could be judged. Export it with one."

_DIRECTION_NAMES: dict[Direction, str] = {
    "A": r"across|horizontaa?l|orizzontal|waage?recht|горизонтал|poziomo|vågrätt",
    "D": r"down|verti[ck]aa?l|senkrecht|вертикал|pionowo|lodrätt",
}
_NUMBER = re.compile(r"[0-9]{1,4}")
# What programs write in a cell that the constructor has not filled, and for a clue not yet written.
_UNFILLED = ("-", "?")
_UNWRITTEN = ("", "(blank clue)", "no clue")
# A larger grid with one letter in every cell is a contest puzzle, whose solution is withheld.
_MOST_IDENTICAL_CELLS = 9


@dataclass(frozen=True, slots=True)
class Draft:
    """A clue whose number may be any text, or missing."""

    direction: Direction
    number: str
    text: Text
    cells: Sequence[Place]
    label: str = ""
    hint: Text = ()
    enumeration: str = ""
    refs: tuple[str, ...] = ()


def direction_named(title: str, words: Sequence[Sequence[Place]] = ()) -> Direction:
    """A title may be missing or in any language, so a list of straight `words` needs none."""
    for direction, pattern in _DIRECTION_NAMES.items():
        if re.search(pattern, title.lower()) and "diagonal" not in title.lower():
            return direction
    for direction in DIRECTIONS:
        # Not all of them, because a linked clue may turn.
        if 2 * sum(_is_straight(word, direction) for word in words) > len(words):
            return direction
    name = f"the list of clues {title[:40]!r}" if title else "a list of clues with no title"
    raise BodyError(f"Only Across and Down clues can be played, and this has {name}.")


def _is_straight(cells: Sequence[Place], direction: Direction) -> bool:
    steps = {(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(cells)}
    return steps == {(0, 1) if direction == "A" else (1, 0)}


def short(value: object) -> str:
    """A label or an enumeration, on one line. `^` would start a corner's label in the body."""
    text = "" if value is None else " ".join(plain(unstyled(str(value))).replace("^", "").split())
    return text[:MAX_LABEL_LENGTH].strip()


def shading(color: object) -> str | None:
    """White is no shading."""
    found = color_of(color)
    return None if found == "#ffffff" else found


def answer_of(readings: Sequence[str]) -> str:
    """One answer that accepts any of these."""
    return "/".join(dict.fromkeys(filter(None, map(cell_text, readings))))


def check_solved(cells: dict[Place, Cell]) -> None:
    unsolved = sorted(place for place, cell in cells.items() if not cell.answer())
    answers = {cell.answer() for cell in cells.values()}
    if answers <= {"", *_UNFILLED} or (len(answers) == 1 and len(cells) > _MOST_IDENTICAL_CELLS):
        raise BodyError(NO_SOLUTION)
    if unsolved:
        raise BodyError(f"The solution has no letter at {named(unsolved[0])}.")


def add_bars(cells: dict[Place, Cell], place: Place, sides: str) -> None:
    """`sides` has letters of TRBL. A bar is kept by the cell below it or to its right."""
    row, column = place
    for side, at in (("T", place), ("B", (row + 1, column))):
        if side in sides and at in cells:
            cells[at] = replace(cells[at], bar_top=True)
    for side, at in (("L", place), ("R", (row, column + 1))):
        if side in sides and at in cells:
            cells[at] = replace(cells[at], bar_left=True)


def labelled(grid: Grid) -> Grid:
    """With the usual numbers, if the file gave none."""
    if any(cell.label for cell in grid.cells.values()):
        return grid
    labels = grid.usual_labels()
    cells = {at: replace(cell, label=labels.get(at, "")) for at, cell in grid.cells.items()}
    return replace(grid, cells=cells)


def sheet_of(grid: Grid, drafts: Iterable[Draft], about: About, warnings: list[str]) -> Sheet:
    """Every cell ends up in a clue or given. What that took is added to `warnings`."""
    kept = list(_within_limits(drafts))
    if not kept:
        raise BodyError("This file has no clues.")
    warnings += _unfinished(grid, kept)
    clued = {place for draft in kept for place in draft.cells}
    cells = dict(grid.cells)
    for place in sorted(cells):
        if place in clued or cells[place].given:
            continue
        direction = max(DIRECTIONS, key=lambda each: len(grid.run_through(place, each)))
        if len(run := grid.run_through(place, direction)) > 1:
            warnings.append(f"The entry that starts at {named(run[0])} has no clue.")
            kept.append(Draft(direction, cells[run[0]].label, (), run))
            clued.update(run)
        else:
            warnings.append(f"No clue leads to {named(place)}, so its letter is given.")
            cells[place] = replace(cells[place], given=True)
    return Sheet(replace(grid, cells=cells), tuple(_numbered(grid, kept)), about)


def _unfinished(grid: Grid, drafts: Sequence[Draft]) -> Iterator[str]:
    """These may be meant, so they are only warnings."""
    for place, cell in sorted(grid.cells.items()):
        if cell.answer() in _UNFILLED:
            yield f"The answer at {named(place)} is {cell.answer()!r}. Is the grid finished?"
    for draft in drafts:
        if plain(draft.text).lower() in _UNWRITTEN:
            yield f"{clue_name(draft.number, draft.direction)} has a blank clue."


def clue_name(number: str, direction: Direction) -> str:
    """For a message."""
    return f"{number or 'A clue with no number in'} {'Across' if direction == 'A' else 'Down'}"


def _within_limits(drafts: Iterable[Draft]) -> Iterator[Draft]:
    total = 0
    for number, draft in enumerate(drafts):
        check_length(total := total + len(draft.cells))
        if number == MAX_CLUES:
            raise BodyError(f"A crossword can have at most {MAX_CLUES:,} clues.")
        yield draft


def check_length(cells: int) -> None:
    if cells > MAX_CLUED_CELLS:
        raise BodyError(f"The clues can lead through at most {MAX_CLUED_CELLS:,} cells in all.")


def _numbered(grid: Grid, drafts: Sequence[Draft]) -> Iterator[Clue]:
    """A clue whose number is not its own gets a free one, and keeps the other as its label."""
    wanted = [int(found[0]) if (found := _NUMBER.match(d.number)) else None for d in drafts]
    taken = set(wanted)
    free = (number for number in count(1) if number not in taken)
    used: set[tuple[Direction, int]] = set()
    for draft, wish in zip(drafts, wanted, strict=True):
        number = next(free) if wish is None or (draft.direction, wish) in used else wish
        used.add((draft.direction, number))
        label = draft.label or draft.number or "•"
        yield Clue(
            draft.direction,
            number,
            draft.text,
            tuple(draft.cells),
            label="" if label == str(number) else label,
            hint=draft.hint,
            enumeration=draft.enumeration,
            splits=splits_of(draft.enumeration, grid, draft.cells),
            refs=draft.refs,
        )
