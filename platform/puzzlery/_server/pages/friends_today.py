"""Today's part about friends. Its template is friends_today.html."""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.social import FriendResults
from puzzlery._catalog.players.player import Player
from puzzlery._features.social.results import friend_results
from puzzlery._rules.content.content import Content

_FRIENDS_SHOWN = 6


async def friends_on(
    connection: Connection, content: Content, viewer: Player | None, date: dt.date
) -> FriendResults:
    return await friend_results(connection, content, viewer, date, limit=_FRIENDS_SHOWN)
