"""Whether guests are ranked. The database holds the choice, so that every writer agrees."""

from puzzlery._catalog.players.store import lock_everyone, ranked_guests
from puzzlery._catalog.site import store
from puzzlery._features.site import Site
from puzzlery._results.leaderboards.store import set_entries_hidden

# Few enough that no statement nears its time limit.
_GUESTS_A_STEP = 200


async def apply_rank_setting(site: Site) -> None:
    """Bring guests' entries into view or out of it, if the setting has changed."""
    ranks_guests = site.settings.rank == "everyone"
    async with site.database.transaction() as connection:
        if await store.ranks_guests(connection) == ranks_guests:
            return
        await lock_everyone(connection)
        await store.set_ranks_guests(connection, ranks_guests)
        guests = await ranked_guests(connection)
        for first in range(0, len(guests), _GUESTS_A_STEP):
            some = guests[first : first + _GUESTS_A_STEP]
            await set_entries_hidden(connection, some, not ranks_guests)
