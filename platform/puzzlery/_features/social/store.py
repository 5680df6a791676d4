"""Who follows whom, who has blocked whom, and who can be found."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.social import Person

Circle = Literal["following", "followers", "blocked"]

# Each gives an `other_id` for the player $1.
_CIRCLES: dict[Circle, str] = {
    "following": "select followed_id as other_id from follows where follower_id = $1",
    "followers": "select follower_id as other_id from follows where followed_id = $1",
    "blocked": "select blocked_id as other_id from blocks where blocker_id = $1",
}
# A scalar subquery is always a look-up by key, where `exists` might read all of $1's follows.
_PERSON = """
    id, name,
    (select true from follows where follower_id = $1 and followed_id = id) is not null,
    (select true from follows where follower_id = id and followed_id = $1) is not null
"""
# Those whom $1 follows, but for private players who do not follow $1 back. A block ends a follow.
HEARD = """
    select followed_id from follows f
    where follower_id = $1 and (
        not (select private from players where id = f.followed_id)
        or (select true from follows where follower_id = f.followed_id and followed_id = $1)
    )
"""


class Standing(NamedTuple):
    """A player, as they stand with a viewer."""

    person: Person
    hidden: bool
    private: bool
    blocked: bool
    blocks_viewer: bool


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
        "delete from follows where follower_id = $1::bigint and followed_id = $2::bigint",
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


async def heard_by(connection: Connection, reader_id: int) -> list[int]:
    rows = await connection.fetch(HEARD, reader_id)
    return [row["followed_id"] for row in rows]


async def standing(
    connection: Connection, viewer_id: int | None, player_id: int
) -> Standing | None:
    row = await connection.fetchrow(
        f"""
        select {_PERSON}, hidden, private,
               exists (select from blocks where blocker_id = $1 and blocked_id = id),
               exists (select from blocks where blocker_id = id and blocked_id = $1)
        from players where id = $2::bigint and not deleted
        """,
        viewer_id,
        player_id,
    )
    return None if row is None else Standing(Person(*row[:4]), *row[4:])


async def circle_of(
    connection: Connection, player_id: int, circle: Circle, after_id: int, limit: int
) -> list[Person]:
    """By id. Hidden players are left out."""
    rows = await connection.fetch(
        f"""
        select {_PERSON} from ({_CIRCLES[circle]}) circle,
            lateral (select id, name from players where id = other_id and not hidden limit 1) other
        where other_id > $2 order by other_id limit $3
        """,
        player_id,
        after_id,
        limit,
    )
    return [Person(*row) for row in rows]


async def circle_size(connection: Connection, player_id: int, circle: Circle, most: int) -> int:
    """Counting stops at `most`."""
    size: int = await connection.fetchval(
        f"""
        select count(*) from (
            select from ({_CIRCLES[circle]}) circle
            where not (select hidden from players where id = other_id) limit $2
        ) counted
        """,
        player_id,
        most,
    )
    return size


async def search(
    connection: Connection, viewer_id: int | None, text: str, apart: Collection[int], limit: int
) -> list[Person]:
    """Those whose name starts with the text, and then those whose last word does."""

    def starting(key: str, place: int) -> str:
        return f"""(
            select id, name, {place} as place, {key} collate "C" as key from players
            where not hidden and not private and id <> all($3) and folded($2) <> ''
              and {key} collate "C" >= folded($2) and {key} collate "C" < folded($2) || chr(1114111)
            order by {key} collate "C", id limit $4
        )"""

    by_name = starting("folded(name)", 1)
    by_last_word = starting("split_part(folded(name), ' ', -1)", 2)
    rows = await connection.fetch(
        f"select {_PERSON} from ({by_name} union all {by_last_word}) found order by place, key, id",
        viewer_id,
        text,
        list(apart),
        limit,
    )
    return list({row["id"]: Person(*row) for row in rows}.values())[:limit]


async def block(connection: Connection, blocker_id: int, blocked_id: int) -> None:
    await connection.execute(
        "insert into blocks values ($1, $2) on conflict do nothing", blocker_id, blocked_id
    )
    await unfollow(connection, blocker_id, blocked_id)
    await unfollow(connection, blocked_id, blocker_id)


async def unblock(connection: Connection, blocker_id: int, blocked_id: int) -> None:
    await connection.execute(
        "delete from blocks where blocker_id = $1 and blocked_id = $2::bigint",
        blocker_id,
        blocked_id,
    )


async def is_private(connection: Connection, player_id: int) -> bool:
    return bool(await connection.fetchval("select private from players where id = $1", player_id))


async def self_and_followed(connection: Connection, player_id: int) -> set[int]:
    """The player and everyone whom they follow."""
    return {player_id, *await followed_by(connection, player_id)}
