"""Writing letters, taking hints, checking and revealing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from .._protocol import IllegalMoveError
from .letters import cell_text, folded
from .limits import MAX_CELLS_IN_A_PLAY
from .model import Place
from .moves import Cells, Move, Result
from .puzzle import Puzzle

Mark = Literal["pencil", "right", "wrong", "revealed", "given"]

_LOCKED = ("revealed", "given")


@dataclass(frozen=True, slots=True)
class State:
    puzzle: Puzzle
    letters: Mapping[Place, str]
    marks: Mapping[Place, Mark]
    # Every cell that has ever held a letter, and the value of `work` when it last changed.
    written: Mapping[Place, int]
    # How many cells the moves have named in all.
    work: int = 0
    # Clues that were untouched until the player began them, and that the player has not left.
    plonking: frozenset[str] = frozenset()
    plonks: frozenset[str] = frozenset()
    hinted: frozenset[str] = frozenset()
    # The time on the play's clock from which the player holds all their hints again.
    hints_full_at: float = 0
    checks: int = 0
    solved: bool = False

    @property
    def full(self) -> bool:
        return len(self.letters) == len(self.puzzle.clues_at)

    @property
    def revealed(self) -> set[Place]:
        return {place for place, mark in self.marks.items() if mark == "revealed"}

    def hints_held(self, seconds: float) -> int:
        settings = self.puzzle.settings
        owed = max(0, round(self.hints_full_at - seconds, 3))
        return settings.hints_held - (math.ceil(owed / settings.wait) if settings.wait else 0)


def start(puzzle: Puzzle) -> State:
    given = {place: cell.answer() for place, cell in puzzle.sheet.grid.cells.items() if cell.given}
    return State(puzzle, given, dict.fromkeys(given, "given"), dict.fromkeys(given, 0))


def apply(state: State, move: Move, seconds: float) -> tuple[State, Result]:
    if state.solved:
        raise IllegalMoveError("solved", "The crossword is solved.")
    if move.hint is not None:
        id = move.hint.upper()
        after = _hint(state, id, seconds)
        return after, Result(after.full, False, hint=state.puzzle.hints[id])
    if move.check is not None:
        places = _places(state, move.check)
        after = _check(state, places)
        wrong = tuple(place for place in places if after.marks.get(place) == "wrong")
        return after, Result(after.full, False, wrong=wrong)
    if move.reveal is not None:
        after = _reveal(state, _places(state, move.reveal))
    else:
        after = _write(state, move.letters or (), pencil=move.pencil)
    if after.full and state.puzzle.is_solved_by(after.letters):
        after = replace(after, solved=True)
    return after, Result(after.full, after.solved)


def _places(state: State, cells: Cells) -> Sequence[Place]:
    places = sorted(state.puzzle.clues_at) if isinstance(cells, str) else cells
    for row, column in places:
        if (row, column) not in state.puzzle.clues_at:
            raise IllegalMoveError("no-cell", f"No letter goes at [{row}, {column}].")
    if state.work + len(places) > MAX_CELLS_IN_A_PLAY:
        message = f"A play can write, check or reveal at most {MAX_CELLS_IN_A_PLAY:,} cells."
        raise IllegalMoveError("too-long", message)
    return list(dict.fromkeys(places))


def _write(state: State, batch: Sequence[tuple[int, int, str]], *, pencil: bool) -> State:
    _places(state, tuple((row, column) for row, column, _ in batch))
    puzzle, plonking, plonks = state.puzzle, state.plonking, state.plonks
    letters, marks, written = dict(state.letters), dict(state.marks), dict(state.written)
    for work, (row, column, typed) in enumerate(batch, state.work + 1):
        place, text = (row, column), cell_text(typed)
        # A locked cell is passed over, not refused, so that the rest of the batch is not lost.
        if marks.get(place) in _LOCKED:
            continue
        is_same = text == letters.get(place, "")
        if not is_same or marks.get(place) == "pencil":
            marks.pop(place, None)
        if text and pencil:
            marks.setdefault(place, "pencil")
        if is_same:
            continue
        if not text:
            del letters[place]
            continue
        begun = [
            clue
            for clue in puzzle.clues_at[place]
            if clue.id in plonking or written.keys().isdisjoint(clue.cells)
        ]
        letters[place], written[place] = text, work
        done = {c.id for c in begun if c.cells[-1] in letters and puzzle.is_right(letters, c.cells)}
        plonking, plonks = frozenset(clue.id for clue in begun), plonks | done if done else plonks
    return replace(
        state,
        letters=letters,
        marks=marks,
        written=written,
        work=state.work + len(batch),
        plonking=plonking,
        plonks=plonks,
    )


def _hint(state: State, id: str, seconds: float) -> State:
    puzzle = state.puzzle
    if not puzzle.settings.hints:
        raise IllegalMoveError("no-hints", "This puzzle has no hints.")
    if id not in puzzle.clues:
        raise IllegalMoveError("no-clue", f"There is no clue {id!r}. A clue's id is like A1 or D2.")
    if id not in puzzle.hints:
        raise IllegalMoveError("no-hint", f"{id} has no hint.")
    if id in state.hinted:
        return state
    wait = puzzle.settings.wait
    if state.hints_held(seconds) < 1:
        left = state.hints_full_at - (puzzle.settings.hints_held - 1) * wait - seconds
        raise IllegalMoveError("hint-wait", f"The next hint is ready in {math.ceil(left)} s.")
    full_at = round(max(state.hints_full_at, seconds) + wait, 3)
    return replace(state, hinted=state.hinted | {id}, hints_full_at=full_at)


def _check(state: State, places: Sequence[Place]) -> State:
    puzzle = state.puzzle
    if not puzzle.settings.checks:
        raise IllegalMoveError("no-checks", "This puzzle's letters cannot be checked.")
    solution = puzzle.solutions[puzzle.closest(state.letters)]
    marks: dict[Place, Mark] = {
        place: "right" if folded(state.letters[place]) in solution[place] else "wrong"
        for place in places
        if place in state.letters and state.marks.get(place) not in _LOCKED
    }
    if not marks:
        # Refused, so that a check which tells nothing does not cost a place on the boards.
        raise IllegalMoveError("nothing-to-check", "There is no letter of yours there to check.")
    return replace(
        state,
        marks={**state.marks, **marks},
        work=state.work + len(places),
        plonking=frozenset(),
        checks=state.checks + 1,
    )


def _reveal(state: State, places: Sequence[Place]) -> State:
    """A letter that is already right is only marked so, which counts as a check."""
    puzzle = state.puzzle
    if not puzzle.settings.reveals:
        raise IllegalMoveError("no-reveals", "This puzzle's letters cannot be revealed.")
    solution = puzzle.closest(state.letters)
    letters, marks, written = dict(state.letters), dict(state.marks), dict(state.written)
    work, confirms = state.work + len(places), False
    for place in places:
        if folded(letters.get(place, "")) not in puzzle.solutions[solution][place]:
            marks[place], written[place] = "revealed", work
        elif marks.get(place) not in _LOCKED:
            marks[place], confirms = "right", True
        letters[place] = puzzle.answers[solution][place]
    return replace(
        state,
        letters=letters,
        marks=marks,
        written=written,
        work=work,
        plonking=frozenset(),
        checks=state.checks + confirms,
    )
