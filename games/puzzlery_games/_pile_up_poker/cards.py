"""Cards, and the poker hands that they make. A card is its rank and suit, as in "10H" or "QS"."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

Hand = Literal[
    "pair",
    "two-pair",
    "flush",
    "three-of-a-kind",
    "straight",
    "full-house",
    "four-of-a-kind",
    "straight-flush",
]

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "SHDC"
JOKER = "JOKER"
PAYOUTS: Mapping[Hand, int] = {
    "pair": 5,
    "two-pair": 60,
    "flush": 80,
    "three-of-a-kind": 125,
    "straight": 180,
    "full-house": 230,
    "four-of-a-kind": 325,
    "straight-flush": 450,
}

_VALUES = {rank: value for value, rank in enumerate(RANKS, 2)}


def value_of(card: str) -> int:
    """From 2 to 14, since aces are high only. The joker has no value."""
    return _VALUES[card[:-1]]


def deck_of(lowest: int, *, joker: bool) -> list[str]:
    cards = [rank + suit for suit in SUITS for rank in RANKS if _VALUES[rank] >= lowest]
    return [*cards, JOKER] if joker else cards


def hand_of(cards: Sequence[str], size: int, payouts: Mapping[Hand, int]) -> Hand | None:
    """What these cards make so far, in a line that holds `size` of them."""
    plain = [card for card in cards if card != JOKER]
    if not plain:
        return None
    if len(plain) == len(cards):
        return _plain_hand(plain, size)
    # A suit matters only in a flush, so the joker need try only the suit of another card.
    hands = (_plain_hand([*plain, rank + plain[0][-1]], size) for rank in RANKS)
    return max((hand for hand in hands if hand), key=payouts.__getitem__)


def _plain_hand(cards: Sequence[str], size: int) -> Hand | None:
    values = Counter(map(value_of, cards))
    most, second, *_ = [*sorted(values.values(), reverse=True), 0]
    is_flush = len(cards) == size and len({card[-1] for card in cards}) == 1
    is_straight = len(values) == size and max(values) - min(values) == size - 1
    best_first: list[tuple[Hand, bool]] = [
        ("straight-flush", is_straight and is_flush),
        ("four-of-a-kind", most >= 4),
        ("full-house", (most, second) == (3, 2)),
        ("straight", is_straight),
        ("three-of-a-kind", most == 3),
        ("flush", is_flush),
        ("two-pair", second == 2),
        ("pair", most == 2),
    ]
    return next((hand for hand, is_made in best_first if is_made), None)
