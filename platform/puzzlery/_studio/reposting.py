"""Building players' entries again, after some of their plays have stopped counting."""

from collections import defaultdict
from collections.abc import Collection

from puzzlery._accounts.belongings import finished_by
from puzzlery._accounts.merge import posts_of
from puzzlery._db.pool import Connection
from puzzlery._leaderboards.posting import PastPost
from puzzlery._leaderboards.rebuilding import post_again, remove_entries
from puzzlery._players.store import lock_players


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
