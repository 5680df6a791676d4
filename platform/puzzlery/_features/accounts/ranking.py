"""Whether guests are ranked. The database holds the choice, so that every writer agrees."""

from puzzlery._catalog.players.store import lock_everyone
from puzzlery._features.site import Site
from puzzlery._results.leaderboards.ranks import recount

# Few enough that no statement nears its time limit.
_GUESTS_A_STEP = 200


async def apply_rank_setting(site: Site) -> None:
    """Bring guests' entries into view or out of it, if the setting has changed."""
    ranks_guests = site.settings.rank == "everyone"
    async with site.database.transaction() as connection:
        if await connection.fetchval("select ranks_guests from site") == ranks_guests:
            return
        await lock_everyone(connection)
        await connection.execute("update site set ranks_guests = $1", ranks_guests)
        guests = await connection.fetchval(
            """
            select array(
                select id from players where handle is null and outside_key is null and not hidden
            )
            """
        )
        for first in range(0, len(guests), _GUESTS_A_STEP):
            rows = await connection.fetch(
                """
                update entries set hidden_at = case when not $2 then now() end
                where player_id = any($1) and (hidden_at is null) <> $2
                returning board_id, result
                """,
                guests[first : first + _GUESTS_A_STEP],
                ranks_guests,
            )
            moved = [(board_id, key) for board_id, key in rows]
            await (recount(connection, moved) if ranks_guests else recount(connection, left=moved))
