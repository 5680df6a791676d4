"""Finding one page of a player's plays."""

from collections.abc import Collection
from typing import NamedTuple

from puzzlery._base.cursors import Place
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.plays import Status

_PAGE = """
    select p.id, c.solved from plays p
    cross join lateral (select game, voided from puzzles where id = p.puzzle_id limit 1) z
    left join lateral (select * from completions where play_id = p.id limit 1) c on true
    where p.player_id = $1 and (p.started_at, p.id) < ($2, $3::bigint)
      and p.kind = any($4) and not p.is_match and p.original_id is null and z.game = any($5)
      -- A voided puzzle cannot be resumed, but a play that finished it is kept.
      and not coalesce(c.voided, z.voided)
      -- An unfinished practice play that a team has taken up goes on in the team's play.
      and (p.kind <> 'practice' or c.solved is not null
           or (select true from plays where original_id = p.puzzle_id limit 1) is null)
      and ($6::boolean is null or $6 = (c.solved is not null))
    order by p.started_at desc, p.id desc limit $7
"""
_KINDS = {None: ["daily", "archive", "practice"], True: ["practice"], False: ["daily", "archive"]}


class Wanted(NamedTuple):
    """None stands for any."""

    game: str | None = None
    status: Status | None = None
    practice: bool | None = None


async def plays_before(
    connection: Connection,
    player_id: int,
    games: Collection[str],
    wanted: Wanted,
    before: Place,
    limit: int,
) -> list[tuple[int, bool | None]]:
    """Each play's id and whether it was solved, the last to be started first."""
    rows = await connection.fetch(
        _PAGE,
        player_id,
        *before,
        _KINDS[wanted.practice],
        list(games) if wanted.game is None else [wanted.game],
        None if wanted.status is None else wanted.status == "complete",
        limit,
    )
    return [(play_id, solved) for play_id, solved in rows]
