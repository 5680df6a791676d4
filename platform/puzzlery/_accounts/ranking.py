"""Whether guests are ranked. The database holds the choice, so that every writer agrees."""

from collections import Counter

from puzzlery._leaderboards.board import Result
from puzzlery._leaderboards.store import recount
from puzzlery._site.site import Site

# Few enough that no statement nears its time limit.
_GUESTS_A_STEP = 200


async def apply_rank_setting(site: Site) -> None:
    """Bring guests' entries into view or out of it, if the setting has changed."""
    ranks_guests = site.settings.rank == "everyone"
    async with site.database.transaction() as connection:
        if await connection.fetchval("select ranks_guests from site") == ranks_guests:
            return
        # Whoever writes an entry locks its player first, so this holds them all off.
        await connection.execute("lock table players in exclusive mode")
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
                returning board_id, score, subscore
                """,
                guests[first : first + _GUESTS_A_STEP],
                ranks_guests,
            )
            counts = Counter((row[0], Result(row[1], row[2])) for row in rows)
            sign = 1 if ranks_guests else -1
            await recount(connection, {place: sign * count for place, count in counts.items()})
