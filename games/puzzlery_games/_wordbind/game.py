from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Annotated

from .._protocol import Deed, Game, Json, Order, Outcome
from .._schemas import TEXT, TRUE, one_of
from .._words import WordList
from . import deeds, generator, rules
from .puzzle import Puzzle, read_body
from .rules import Move, State
from .settings import WordbindSettings
from .wire import Result, View

# A simulated player's chances on each move: of stopping, by rank, and of taking a hint.
_STOPS = (0.01, 0.08, 0.15, 0.2, 1)
_STUCK = 0.02


class Wordbind(Game[Puzzle, State, Move]):
    move_type = Annotated[Move, one_of({"word": TEXT}, {"hint": TRUE}, {"done": TRUE})]
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    settings: WordbindSettings = WordbindSettings()

    def word_list(self, body: str) -> str:
        return "en"

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read_body(body, words, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return State(puzzle)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        return rules.apply(state, move, seconds)

    def is_quick(self, puzzle: Puzzle) -> bool:
        return len(puzzle.listed) <= WordbindSettings().longest_list

    def view(self, state: State) -> View:
        puzzle = state.puzzle
        lengths = Counter(map(len, puzzle.listed))
        view: View = {
            "rows": list(puzzle.rows),
            "shortestWord": puzzle.settings.shortest_word,
            "doubles": puzzle.settings.doubles,
            "groups": [{"length": length, "count": count} for length, count in lengths.items()],
            "found": [
                {"word": word, "points": rules.worth(word), "extra": word not in puzzle.listed}
                for word in state.found
            ],
            "points": state.points,
            "wordPoints": state.word_points,
            "rank": state.rank,
            "rankPoints": rules.rank_points(puzzle),
            "listBonus": rules.LIST_BONUS,
            "hinted": [rules.hint_for(word) for word in state.hinted if word not in state.found],
            "hints": len(state.hinted),
        }
        if not puzzle.settings.hints:
            view["noHints"] = True
        return {**view, "missed": state.missing} if state.done else view

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, seconds) if state.done else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return deeds.so_far(state)

    def simulate(self, state: State, random: Random) -> Json:
        if random.random() < _STOPS[state.rank]:
            return {"done": True}
        missing = state.missing
        if hinted := [word for word in missing if word in state.hinted]:
            return {"word": hinted[0]}
        if state.puzzle.settings.hints and random.random() < _STUCK:
            return {"hint": True}
        # People see short words sooner.
        return {"word": random.choices(missing, [1 / rules.worth(word) for word in missing])[0]}

    def generate(self, order: Order) -> str:
        return generator.generate(order, self.settings)

    def targets(self, puzzle: Puzzle) -> Sequence[str]:
        """The longest word alone, since any two lists share short ones. A fixed phrase repeats."""
        return () if puzzle.settings.phrase else (puzzle.star,)

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        """The game's name, threaded through blank tiles. The real letters would be a head start."""
        return ["WOR.D", "B.IND"]
