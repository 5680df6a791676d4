"""Building players' entries again, after some of their plays have stopped counting."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import lock_players
from puzzlery._catalog.plays.completions import Posted
from puzzlery._results.leaderboards.posting import PastPost
from puzzlery._results.leaderboards.rebuilding import post_again, remove_entries


async def repost(
    connection: Connection, player_ids: Collection[int], board_ids: Collection[int]
) -> None:
    out_of_view = await lock_players(connection, player_ids)
    posts: dict[int, list[PastPost]] = defaultdict(list)
    for play in await finished_by(connection, player_ids):
        for post in posts_of(play):
            if post.board_id in board_ids:
                posts[play.player_id].append(post)
    boards = await remove_entries(connection, player_ids, list(board_ids))
    for player_id, own in posts.items():
        await post_again(connection, player_id, boards, own, hidden=out_of_view[player_id])


class Finished(NamedTuple):
    play_id: int
    player_id: int
    puzzle_id: int
    game: str
    revision_id: int
    solved: bool
    date: dt.date
    finished_at: dt.datetime
    posted: list[list[Any]]
    persisted: dict[str, Any]
    # None once they are wiped, or if there were none.
    transient: dict[str, Any] | None
    # The player stats that a backfill has counted it in since, each with its revision.
    backfilled: dict[str, int] | None
    event_values: dict[str, Any]


async def finished_by(connection: Connection, player_ids: Collection[int]) -> list[Finished]:
    """Their daily and archive plays, in commit order, but for voided ones.

    A play of a voided puzzle has posted nothing.
    """
    rows = await connection.fetch(
        """
        select play_id, player_id, puzzle_id, game, revision_id, solved, date, finished_at,
               case when puzzle_id in (select id from puzzles where voided) then '[]'::json
                    else receipt -> 'posted' end,
               deeds,
               (select t.deeds from transient_deeds t where t.play_id = c.play_id),
               (select jsonb_object_agg(stable_id, b.revision_id order by b.id) from backfills b
                where b.game = c.game and section = 'userAggregateStats' and c.id <= through_id
                  and phase <> 'reading' and error is null),
               coalesce(receipt -> 'event_values', '{}')
        from completions c
        where player_id = any($1) and kind in ('daily', 'archive') and not voided order by id
        """,
        list(player_ids),
    )
    return [Finished(*row) for row in rows]


def posts_of(play: Finished) -> list[PastPost]:
    return [
        PastPost(
            post.board_id,
            post.value,
            post.subscore,
            post.text,
            play.puzzle_id,
            play.date,
            play.finished_at,
        )
        for post in msgspec.convert(play.posted, list[Posted])
    ]
