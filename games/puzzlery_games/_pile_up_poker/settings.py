"""What designers can change about Pile-Up Poker."""

from typing import Annotated

from msgspec import Meta, field

from .._settings import Settings
from .cards import PAYOUTS, Hand, deck_of

MAX_SIZE = 5


class PokerSettings(Settings, frozen=True, kw_only=True):
    size: Annotated[
        int, Meta(ge=4, le=MAX_SIZE, description="Cards on a side of the grid, and in a hand.")
    ] = 4
    lowest_card: Annotated[
        int, Meta(ge=2, le=10, description="The deck has every card from this rank to the ace.")
    ] = 6
    joker: Annotated[
        bool,
        Meta(description="The deck has a joker, which is the best card for each of its hands."),
    ] = False
    fantasyland: Annotated[
        bool,
        Meta(description="The cards of every round are dealt at once, and placed in one move."),
    ] = False
    payouts: Annotated[
        dict[Hand, Annotated[int, Meta(ge=1, le=999)]],
        Meta(description="Dollars for these hands, in place of the usual."),
    ] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.deck) < self.cards_dealt:
            raise ValueError(
                f"A size of {self.size} needs {self.cards_dealt} cards, but a lowestCard of "
                f"{self.lowest_card} leaves {len(self.deck)}"
            )

    @property
    def deck(self) -> list[str]:
        return deck_of(self.lowest_card, joker=self.joker)

    @property
    def cards_dealt(self) -> int:
        """Those that fill the grid, and one more hand of discards."""
        return self.size * (self.size + 1)

    @property
    def rounds(self) -> int:
        return 1 if self.fantasyland else self.size

    @property
    def all_payouts(self) -> dict[Hand, int]:
        """Of every hand that a line of this size can make."""
        payouts = {**PAYOUTS, **self.payouts}
        return {hand: pay for hand, pay in payouts.items() if hand != "full-house" or self.size > 4}
