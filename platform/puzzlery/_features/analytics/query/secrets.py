"""Moves, and the deeds that hold a player's words, give away a refereed puzzle that is still open.

A reported game has no secrets, since its whole puzzle goes to every player's browser.
"""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.player import Player

WORDS = "words"
# By game, the deed whose text is one of `words`. Balda and SpellTower are not here: they have no
# answer to give away, and release 0.1 showed analysts their best and longest words at once.
WORD_TEXTS = {"wordbind": "bestWordText", "cube-clear": "biggestClearText"}


def may_see_secrets(player: Player) -> bool:
    """A designer can read every puzzle anyway, and an admin has a designer's role."""
    return "designer" in player.roles


def secrets_warning(last_closed: dt.date) -> str:
    return (
        f"Puzzles dated after {last_closed} are left out. They are still open, and until they "
        "close only designers and admins can see their moves and the words that were played."
    )


async def withheld_warnings(
    connection: Connection, game: str | None, first: dt.date, last: dt.date, last_closed: dt.date
) -> list[str]:
    """For an export of completions, if `without_secrets` takes anything from it."""
    names = await connection.fetchval(
        """
        select array_agg(distinct d.name order by d.name)
        from puzzles p join deed_names d using (game, date)
        where ($1::text is null or p.game = $1) and p.date between $2 and $3 and p.date > $4
          and p.rules_version is not null and not p.voided
          and (d.name = $5 and d.kind = 'list'
               or (d.game, d.name) in (select * from unnest($6::text[], $7::text[])))
        """,
        *(game, first, last, last_closed, WORDS, list(WORD_TEXTS), list(WORD_TEXTS.values())),
    )
    if not names:
        return []
    return [
        f"Plays of refereed puzzles dated after {last_closed} lack these deeds: "
        f"{', '.join(names)}. Until a puzzle closes, only designers and admins can see the words "
        "that were played."
    ]


def without_secrets(deeds: str, last_closed: str) -> str:
    """SQL for the deeds of the completion `c`. `last_closed` is null for one who may see all."""
    is_refereed = "(select rules_version is not null from puzzles where id = c.puzzle_id)"
    words = f"case when jsonb_typeof({deeds} -> '{WORDS}') = 'array' then '{WORDS}' else '' end"
    texts = " ".join(f"when '{game}' then '{name}'" for game, name in WORD_TEXTS.items())
    return f"""
        case when c.date > {last_closed} and {is_refereed}
             then {deeds} - array[{words}, case c.game {texts} else '' end] else {deeds} end
    """.strip()
