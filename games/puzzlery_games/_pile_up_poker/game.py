"""Place cards on a grid, so that every row, every column and the corners make a poker hand."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from .._protocol import Deed, Game, Json, Order, Outcome
from .._words import WordList
from . import deeds, simulated
from .body import SEED_DIGITS, Puzzle, read
from .rules import State, deal, play_round
from .settings import PokerSettings
from .wire import Move, Result, View

_THUMBNAILS = {
    4: ("♠..♥", "JQKA", ".#..", "♦#.♣"),
    5: ("♠...♥", ".JQKA", ".#...", ".#...", "♦...♣"),
}


class PileUpPoker(Game[Puzzle, State, Move]):
    move_type = Move
    result_type = Result
    view_type = View
    augmentations = deeds.AUGMENTATIONS
    browser = Path(__file__).parent / "browser"
    settings: PokerSettings = PokerSettings()

    def parse(self, body: str, words: WordList) -> Puzzle:
        return read(body, self.settings)

    def start(self, puzzle: Puzzle, random: Random) -> State:
        return deal(puzzle, random)

    def apply(self, state: State, move: Move, seconds: float) -> tuple[State, Result]:
        after = play_round(state, move.place)
        discarded = list(after.discards[len(state.discards) :])
        return after, {"discarded": discarded, "points": after.score.points}

    def is_quick(self, puzzle: Puzzle) -> bool:
        return not puzzle.settings.joker

    def view(self, state: State) -> View:
        settings, score, size = state.settings, state.score, state.settings.size
        return {
            "grid": [list(state.grid[row * size :][:size]) for row in range(size)],
            "held": list(state.held),
            "toPlace": state.to_place,
            "discards": list(state.discards),
            "roundsPlayed": state.rounds_played,
            "rounds": settings.rounds,
            "lines": [
                {
                    "kind": line.kind,
                    "hand": line.hand,
                    "dollars": line.dollars,
                    "quality": line.is_quality,
                }
                for line in score.lines
            ],
            "subtotal": score.subtotal,
            "multiplier": score.multiplier,
            "points": score.points,
            "payouts": {str(hand): pay for hand, pay in settings.all_payouts.items()},
            "lowestCard": settings.lowest_card,
            "joker": settings.joker,
        }

    def outcome(self, state: State, seconds: float) -> Outcome | None:
        return deeds.outcome(state, seconds) if state.is_over else None

    def deeds_so_far(self, state: State, seconds: float) -> list[Deed]:
        return deeds.deeds_of(state, seconds)

    def simulate(self, state: State, random: Random) -> Json:
        return simulated.next_move(state, random)

    def generate(self, order: Order) -> str:
        return f"1\n{order.random.randrange(10**SEED_DIGITS)}\n"

    def thumbnail(self, puzzle: Puzzle) -> Sequence[str]:
        return _THUMBNAILS[puzzle.settings.size]
