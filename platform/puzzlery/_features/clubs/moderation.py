"""The names in a club, for an admin who has a report of it."""

from collections.abc import Collection

from puzzlery._base.db.pool import Connection
from puzzlery._features.clubs import store


async def names_of(connection: Connection, club_ids: Collection[int]) -> dict[int, str]:
    """Each club's name, then its boards' names and worded formats. A deleted club is left out."""
    written = await store.written_in(connection, club_ids)
    return {club_id: " · ".join(names) for club_id, names in written.items()}


async def reset_names(connection: Connection, club_id: int) -> None:
    """The club and its boards get plain names, and formats lose their words."""
    await store.reset_names(connection, club_id)
