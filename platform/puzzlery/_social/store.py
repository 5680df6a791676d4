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
