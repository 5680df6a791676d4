"""Moves, and the deeds that hold a player's words, give away a puzzle that is still open."""

import datetime as dt

from puzzlery._catalog.players.player import Player

WORDS = "words"
# Each is one of `words`. They are secret only where that list is, so that a game which reports no
# such list keeps all its deeds, as it did in release 0.1.
WORD_TEXTS = frozenset({"bestWordText", "longestWordText", "biggestClearText"})


def may_see_secrets(player: Player) -> bool:
    """A designer can read every puzzle anyway, and an admin has a designer's role."""
    return "designer" in player.roles


def secrets_warning(last_closed: dt.date) -> str:
    return (
        f"Puzzles dated after {last_closed} are left out. They are still open, and until they "
        "close only designers and admins can see their moves and the words that were played."
    )


def without_secrets(deeds: str, date: str, last_closed: str) -> str:
    """SQL for a play's deeds. `last_closed` is null for someone who may see everything."""
    is_secret = f"{date} > {last_closed} and jsonb_typeof({deeds} -> '{WORDS}') = 'array'"
    secrets = f"array{[WORDS, *sorted(WORD_TEXTS)]}"
    return f"case when {is_secret} then {deeds} - {secrets} else {deeds} end"
