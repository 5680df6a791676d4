"""A sheet under its settings, indexed so that a move costs little."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from .letters import accepted, folded
from .markup import Text
from .model import Clue, Place, Sheet
from .settings import CrosswordSettings


@dataclass(frozen=True, slots=True)
class Puzzle:
    sheet: Sheet
    settings: CrosswordSettings
    clues: Mapping[str, Clue]
    clues_at: Mapping[Place, tuple[Clue, ...]]
    # Each cell's answer, in each solution. Only a Schrödinger puzzle has more than one.
    answers: tuple[Mapping[Place, str], ...]
    # All that each cell accepts, in each solution.
    solutions: tuple[Mapping[Place, frozenset[str]], ...]
    # In each solution, each clue's answer in lower case, by the clue's id.
    words: tuple[Mapping[str, str], ...]
    # By id: the clues whose text is withheld, and the hints on offer.
    hidden: frozenset[str]
    hints: Mapping[str, Text]

    @classmethod
    def of(cls, sheet: Sheet, settings: CrosswordSettings) -> "Puzzle":
        cells = sheet.grid.cells
        clues_at: dict[Place, list[Clue]] = {place: [] for place in cells}
        for clue in sheet.clues:
            for place in dict.fromkeys(clue.cells):
                clues_at[place].append(clue)
        downs = {place for clue in sheet.clues if clue.direction == "D" for place in clue.cells}
        offered = [
            clue
            for clue in sheet.clues
            if not (settings.downs_only and clue.direction == "A" and downs.issuperset(clue.cells))
        ]
        shown = set() if settings.hints_only else {clue.id for clue in offered}
        # Where the clues are hidden, one that has no hint serves as its own.
        hints = {
            clue.id: clue.hint or (clue.text if settings.hints_only else ()) for clue in offered
        }
        solutions = range(max(len(cell.answers) for cell in cells.values()))
        answers = tuple({at: cell.answer(each) for at, cell in cells.items()} for each in solutions)
        return cls(
            sheet,
            settings,
            {clue.id: clue for clue in sheet.clues},
            {place: tuple(clues) for place, clues in clues_at.items()},
            answers,
            tuple({place: accepted(text) for place, text in each.items()} for each in answers),
            tuple(
                {clue.id: sheet.grid.word(clue.cells, solution).lower() for clue in sheet.clues}
                for solution in solutions
            ),
            frozenset(clue.id for clue in sheet.clues) - shown,
            {id: hint for id, hint in hints.items() if hint and settings.hints},
        )

    def closest(self, letters: Mapping[Place, str]) -> int:
        """The solution that these letters agree with most."""
        if len(self.solutions) == 1:
            return 0
        agreed = [
            sum(folded(letter) in solution[place] for place, letter in letters.items())
            for solution in self.solutions
        ]
        return agreed.index(max(agreed))

    def is_solved_by(self, letters: Mapping[Place, str]) -> bool:
        """For a full grid. Most hold the very answers, which is much quicker to see."""
        return letters in self.answers or self.is_right(letters, letters)

    def is_right(self, letters: Mapping[Place, str], places: Collection[Place]) -> bool:
        """Whether these cells all agree with one solution."""
        return any(_agree(letters, places, each) for each in self.solutions)


def _agree(
    letters: Mapping[Place, str], places: Iterable[Place], solution: Mapping[Place, frozenset[str]]
) -> bool:
    for place in places:
        letter, right = letters.get(place, ""), solution[place]
        if letter not in right and folded(letter) not in right:
            return False
    return True
