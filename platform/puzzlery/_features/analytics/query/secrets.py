"""Moves, and the deed that lists a player's words, give away a puzzle that is still open."""

import datetime as dt

from puzzlery._catalog.players.player import Player

SECRET_DEED = "words"


def may_see_secrets(player: Player) -> bool:
    """A designer can read every puzzle anyway, and an admin has a designer's role."""
    return "designer" in player.roles


def secrets_warning(last_closed: dt.date) -> str:
    return (
        f"Puzzles dated after {last_closed} are left out. They are still open, and until they "
        f"close only designers and admins can see their moves and `{SECRET_DEED}`."
    )


def without_secrets(deeds: str, date: str, last_closed: str) -> str:
    """SQL for a play's deeds. `last_closed` is null for someone who may see everything."""
    is_secret = f"{date} > {last_closed} and jsonb_typeof({deeds} -> '{SECRET_DEED}') = 'array'"
    return f"case when {is_secret} then {deeds} - '{SECRET_DEED}' else {deeds} end"
