"""A sheet under its settings, indexed so that a move costs little."""

from collections.abc import Iterable, Mapping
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
    # What each cell accepts, in each solution. Only a Schrödinger puzzle has more than one.
    solutions: tuple[Mapping[Place, frozenset[str]], ...]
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
        return cls(
            sheet,
            settings,
            {clue.id: clue for clue in sheet.clues},
            {place: tuple(clues) for place, clues in clues_at.items()},
            tuple(
                {place: accepted(cell.answer(solution)) for place, cell in cells.items()}
                for solution in range(max(len(cell.answers) for cell in cells.values()))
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

    def is_right(self, letters: Mapping[Place, str], places: Iterable[Place]) -> bool:
        """Whether these cells all agree with one solution."""
        entered = [(place, folded(letters.get(place, ""))) for place in places]
        return any(all(text in each[at] for at, text in entered) for each in self.solutions)
