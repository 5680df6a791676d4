"""The links that lead into a match or a team."""

import hmac
import re

from puzzlery._base.errors import NotFoundError
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.store import StoredPlay, practice_play


def invitation_to(catalog: Catalog, puzzle_id: int) -> str:
    """Worked out from the site's secret, so there is nothing to store."""
    return f"{puzzle_id}-{catalog.referee.random('invitation', puzzle_id).getrandbits(96):024x}"


async def play_of_invitation(catalog: Catalog, invitation: str) -> StoredPlay:
    parts = re.fullmatch(r"([0-9]{1,9})-[0-9a-f]+", invitation)
    if parts and hmac.compare_digest(invitation, invitation_to(catalog, int(parts[1]))):
        async with catalog.database.connection() as connection:
            if play := await practice_play(connection, int(parts[1])):
                return play
        message = "This invitation has expired, since nobody took it up. Ask for a new one."
        raise NotFoundError(message, field="invitation", code="expired")
    raise no_such_invitation()


def no_such_invitation() -> NotFoundError:
    return NotFoundError("There is no such invitation. Is the link whole?", field="invitation")
