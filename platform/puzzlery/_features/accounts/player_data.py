"""Merging, erasing and exporting a player, by walking what each domain declares that it keeps."""

from typing import Any

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.dictionaries import player_data as dictionaries
from puzzlery._catalog.hosted import player_data as hosted
from puzzlery._catalog.players import player_data as players
from puzzlery._catalog.players.store import is_guest, lock_players
from puzzlery._catalog.revisions import player_data as revisions
from puzzlery._catalog.webhooks import player_data as webhooks
from puzzlery._features.clubs import player_data as clubs
from puzzlery._features.name_reports import player_data as name_reports
from puzzlery._features.social import player_data as social
from puzzlery._history import player_data as history
from puzzlery._results.badges import player_data as badges
from puzzlery._results.checklists import player_data as checklists
from puzzlery._results.leaderboards import player_data as leaderboards
from puzzlery._results.leaderboards.store import set_entries_hidden
from puzzlery._results.news import player_data as news
from puzzlery._results.stats import player_data as stats

# The order matters twice. The merge of the plays reads the guest's stats and entries, so it comes
# first. Clubs come before leaderboards, because a club is always locked before a board.
DOMAINS = (
    history.DATA,
    clubs.DATA,
    leaderboards.DATA,
    stats.DATA,
    badges.DATA,
    news.DATA,
    checklists.DATA,
    hosted.DATA,
    dictionaries.DATA,
    revisions.DATA,
    social.DATA,
    name_reports.DATA,
    players.DATA,
    # After the players, whose merge settles the outside key that a message gives.
    webhooks.DATA,
)


async def merge(connection: Connection, guest_id: int, player_id: int) -> bool:
    """In a transaction. False if the guest is one no longer, and so nothing was merged."""
    was_out_of_view = (await lock_players(connection, [guest_id, player_id]))[player_id]
    if not await is_guest(connection, guest_id):
        return False
    for domain in DOMAINS:
        await domain.merge(connection, guest_id, player_id)
    for domain in DOMAINS:
        if domain.erases_merged_guest:
            await domain.erase(connection, guest_id)
    out_of_view = (await lock_players(connection, [player_id]))[player_id]
    if out_of_view != was_out_of_view:
        await set_entries_hidden(connection, [player_id], out_of_view)
    return True


async def erase(connection: Connection, player_id: int) -> None:
    """In a transaction."""
    await lock_players(connection, [player_id])
    for domain in DOMAINS:
        await domain.erase(connection, player_id)


async def export(connection: Connection, player_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for domain in reversed(DOMAINS):
        data |= await domain.export(connection, player_id)
    return data
