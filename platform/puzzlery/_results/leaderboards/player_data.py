"""A player's entries on boards."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.player_data import PlayerData, queries, statements
from puzzlery._results.leaderboards.rebuilding import remove_entries

_ENTRIES = """
    select stable_id as "stableID", rotation,
           case when rotation <> 'AllTime' then starts end as starts,
           sign * number_in(result, 1) + 0 as value, sign * number_in(result, 2) + 0 as subscore,
           text, finished_at as "finishedAt"
    from entries join boards on id = board_id,
         lateral (select case when lower_is_better then 1 else -1 end) as t (sign)
    where player_id = $1 order by finished_at, stable_id
"""


async def _erase(connection: Connection, player_id: int) -> None:
    await remove_entries(connection, [player_id])


DATA = PlayerData(
    tables=("entries", "day_bests"),
    # A guest may be on thousands of boards, so the recomputation moves its entries, in steps.
    merge=statements(),
    erases_merged_guest=False,
    erase=_erase,
    export=queries(entries=_ENTRIES),
)
