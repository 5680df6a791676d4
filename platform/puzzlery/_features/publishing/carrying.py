"""Bringing the player of an embedded game to the site's own pages.

The frame and the site cannot share a cookie, so the frame asks for a device code and puts it in a
link. Anyone could send such a link, so the reader is asked before it changes who they are.
"""

from typing import Literal, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ForbiddenError
from puzzlery._catalog.players import accounts
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.players.store import player_by_id
from puzzlery._features.accounts.sessions import CODE_LIFE, CODE_TRIES, become
from puzzlery._features.site import Site

# With `add`, an embedded guest's plays join the account that the browser has. With `switch`, the
# browser leaves its account for the embedded one. With `become`, it has no account to leave.
Question = Literal["add", "switch", "become"]


class Carried(NamedTuple):
    # The embedded player's.
    name: str
    # What the reader has yet to agree to.
    question: Question | None = None
    # For the browser's cookie, if it is now another player.
    token: str | None = None


async def carry(
    site: Site, network: str, viewer: Player | None, token: str, code: str, *, agreed: bool
) -> Carried:
    """`viewer` and `token` are the browser's."""
    async with site.database.connection() as connection:
        owner = await accounts.owner_of_code(connection, code, site.calendar.now(), CODE_LIFE)
        embedded = None if owner is None else await player_by_id(connection, owner)
    if embedded and viewer and embedded.id == viewer.id:
        return Carried(embedded.name)
    await site.rate_limits.count(CODE_TRIES, network)
    refusal = ForbiddenError("code: this one is mistyped, used or out of date.", field="code")
    if embedded is None:
        raise refusal
    question: Question = "become"
    if viewer and viewer.has_account:
        question = "switch" if embedded.has_account else "add"
    if not agreed:
        return Carried(embedded.name, question)

    async def spend(connection: Connection) -> None:
        if not await accounts.spend_code(connection, code):
            raise refusal

    if viewer and question == "add":
        await become(site, embedded, viewer.id, spend, token=token)
        return Carried(embedded.name)
    return Carried(embedded.name, token=(await become(site, viewer, embedded.id, spend)).token)
