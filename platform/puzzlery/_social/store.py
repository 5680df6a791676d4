"""Who follows whom."""

from puzzlery._db.pool import Connection


async def followed_by(connection: Connection, follower_id: int) -> list[int]:
    rows = await connection.fetch(
        "select followed_id from follows where follower_id = $1", follower_id
    )
    return [row["followed_id"] for row in rows]


async def follow(connection: Connection, follower_id: int, followed_id: int) -> None:
    await connection.execute(
        "insert into follows values ($1, $2) on conflict do nothing", follower_id, followed_id
    )


async def unfollow(connection: Connection, follower_id: int, followed_id: int) -> None:
    await connection.execute(
        "delete from follows where follower_id = $1 and followed_id = $2::bigint",
        follower_id,
        followed_id,
    )


async def kept_apart_from(connection: Connection, player_id: int) -> set[int]:
    """Those whom the player has blocked, and those who have blocked the player."""
    rows = await connection.fetch(
        """
        select blocked_id from blocks where blocker_id = $1
        union all select blocker_id from blocks where blocked_id = $1
        """,
        player_id,
    )
    return {row[0] for row in rows}
