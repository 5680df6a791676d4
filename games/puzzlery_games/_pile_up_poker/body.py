"""A puzzle's body: a seed for shuffled deals, or the cards of one fixed deal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .._lines import Line, Setting, lines_of, read_settings
from .._protocol import BodyError
from .cards import RANKS
from .settings import PokerSettings

SEED_DIGITS = 18
_SHAPE = "A body has the version, and then either a seed or a line of cards for each round."
_VERSION = Setting("The version", "1", "1")
# Phones follow a suit's sign with a selector that makes it an emoji.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧,", "SHDCSHDC ", "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True)
class Puzzle:
    settings: PokerSettings
    seed: int = 0
    # Empty unless every player gets these same cards.
    fixed_deal: tuple[str, ...] = ()


def read(body: str, settings: PokerSettings) -> Puzzle:
    lines = lines_of(body)
    read_settings(lines, [_VERSION], _SHAPE)
    if len(lines) == 2 and re.fullmatch(r"[0-9]+", lines[1].text):
        if len(lines[1].text) > SEED_DIGITS:
            raise BodyError(f"A seed has at most {SEED_DIGITS} digits.", lines[1].number)
        return Puzzle(settings, seed=int(lines[1].text))
    deal = _cards(lines[1 : settings.size + 1], settings)
    if len(lines) - 1 != settings.size:
        message = f"A fixed deal has {settings.size} rounds, not {len(lines) - 1:,}. {_SHAPE}"
        raise BodyError(message, lines[: settings.size + 2][-1].number)
    return Puzzle(settings, fixed_deal=deal)


def _cards(rounds: Sequence[Line], settings: PokerSettings) -> tuple[str, ...]:
    deck, wanted = settings.deck, settings.size + 1
    deal: list[str] = []
    for number, text in rounds:
        written = text.translate(_SUIT_LETTERS).upper().split()
        if len(written) != wanted:
            raise BodyError(f"A round has {wanted} cards, not {len(written):,}. {_SHAPE}", number)
        for each in written:
            card = re.sub("^T", "10", each)
            if card not in deck:
                lowest = RANKS[settings.lowest_card - 2]
                raise BodyError(
                    f"{each[:24]!r} is not in the deck, which runs from {lowest} to A. "
                    "Write a rank and then S, H, D or C, as in 10H.",
                    number,
                )
            if card in deal:
                raise BodyError(f"{card} is dealt twice.", number)
            deal.append(card)
    return tuple(deal)
