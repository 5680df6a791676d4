"""Dealing, and placing a round's cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from .._protocol import IllegalMoveError
from .body import Puzzle
from .scoring import Score, score
from .settings import PokerSettings


@dataclass(frozen=True, slots=True)
class State:
    settings: PokerSettings
    # The cards of every round, in order. Those of later rounds are secret.
    deal: tuple[str, ...]
    grid: tuple[str | None, ...]
    discards: tuple[str, ...] = ()
    rounds_played: int = 0

    @property
    def is_over(self) -> bool:
        return self.rounds_played == self.settings.rounds

    @property
    def held(self) -> tuple[str, ...]:
        count = len(self.deal) // self.settings.rounds
        return self.deal[self.rounds_played * count :][:count]

    @property
    def to_place(self) -> int:
        return 0 if self.is_over else len(self.grid) // self.settings.rounds

    @property
    def score(self) -> Score:
        return score(self.grid, self.discards, self.settings)


def deal(puzzle: Puzzle, random: Random) -> State:
    """The site draws `random` from its secret for each play, so the body foretells no card."""
    settings = puzzle.settings
    shuffler = Random(f"{puzzle.seed}/{random.getrandbits(256)}")
    cards = puzzle.fixed_deal or tuple(shuffler.sample(settings.deck, settings.cards_dealt))
    return State(settings, cards, (None,) * settings.size**2)


def play_round(state: State, placings: Sequence[tuple[str, int, int]]) -> State:
    """Places each card at its row and column, and discards the rest of those held."""
    if state.is_over:
        raise IllegalMoveError("finished", "This deal is already finished.")
    if len(placings) != state.to_place:
        raise IllegalMoveError("count", f"Place {state.to_place} cards, not {len(placings)}.")
    size, grid, held = state.settings.size, list(state.grid), list(state.held)
    for card, row, column in placings:
        # One refusal for every card not held, so that it says nothing of the cards to come.
        if card not in held:
            raise IllegalMoveError("not-held", f"{card} is not among the cards left to place.")
        if row >= size or column >= size:
            raise IllegalMoveError("off-grid", f"Rows and columns run from 0 to {size - 1}.")
        if grid[row * size + column]:
            raise IllegalMoveError("taken", f"Row {row}, column {column} already has a card.")
        grid[row * size + column] = card
        held.remove(card)
    return replace(
        state,
        grid=tuple(grid),
        discards=(*state.discards, *held),
        rounds_played=state.rounds_played + 1,
    )
