"""A player's follows, blocks, privacy, reports and news, in a merge, an export or a deletion."""

from collections.abc import Collection
from typing import Any

from puzzlery._base.db.pool import Connection

# Their players are named too, since that is how news is indexed.
_NEWS_OF_PLAYS = """
    player_id = any(array(select distinct player_id from plays where id = any($1)))
    and play_id = any($1)
"""
_INHERIT = (
    """
    insert into blocks
    select $2::integer, blocked_id from blocks where blocker_id = $1 and blocked_id <> $2
    union
    select blocker_id, $2 from blocks where blocked_id = $1 and blocker_id <> $2
    on conflict do nothing
    """,
    """
    insert into follows
    select $2::integer, followed_id from follows where follower_id = $1 and followed_id <> $2
    union
    select follower_id, $2 from follows where followed_id = $1 and follower_id <> $2
    on conflict do nothing
    """,
    """
    update players set private = true
    where id = $2 and (select private from players where id = $1)
    """,
    """
    insert into name_reports (reported_at, reporter_id, subject_id, kind, name_hash, closed)
    select reported_at, $2::integer, subject_id, kind, name_hash, closed from name_reports
    where reporter_id = $1 and (kind, subject_id) <> ('player', $2)
    on conflict do nothing
    """,
)
_END_BLOCKED_FOLLOWS = """
    with pairs as (
        select * from blocks where blocker_id = $1
        union all select * from blocks where blocked_id = $1
    )
    delete from follows where (follower_id, followed_id) in (
        select blocker_id, blocked_id from pairs union all select blocked_id, blocker_id from pairs
    )
"""
_ERASE = """
    with following as (delete from follows where follower_id = $1),
         followers as (delete from follows where followed_id = $1),
         blocking as (delete from blocks where blocker_id = $1),
         blocked as (delete from blocks where blocked_id = $1),
         reports as (delete from name_reports where reporter_id = $1)
    delete from name_reports where kind = 'player' and subject_id = $1
"""
_EXPORTED = {
    "following": """
        select id, name from follows join players on id = followed_id
        where follower_id = $1 order by id
    """,
    "followers": """
        select id, name from follows join players on id = follower_id
        where followed_id = $1 and not hidden order by id
    """,
    "blocked": """
        select id, name from blocks join players on id = blocked_id
        where blocker_id = $1 order by id
    """,
    "reports": """
        select kind, subject_id as id, reported_at as "reportedAt" from name_reports
        where reporter_id = $1 order by reported_at
    """,
    "news": """
        select kind, created_at as "createdAt", play_id as "playID", stable_id as "stableID",
               title, text, value
        from news where player_id = $1 order by created_at, id
    """,
}


async def give_news(connection: Connection, play_ids: Collection[int], player_id: int) -> None:
    """Before the plays themselves move."""
    await connection.execute(
        f"update news set player_id = $2 where {_NEWS_OF_PLAYS}", list(play_ids), player_id
    )


async def drop_news(connection: Connection, play_ids: Collection[int]) -> None:
    await connection.execute(f"delete from news where {_NEWS_OF_PLAYS}", list(play_ids))


async def inherit(connection: Connection, guest_id: int, player_id: int) -> None:
    """Where the two disagree, a block beats a follow, and private beats public."""
    for statement in _INHERIT:
        await connection.execute(statement, guest_id, player_id)
    await connection.execute(_END_BLOCKED_FOLLOWS, player_id)


async def erase(connection: Connection, player_id: int) -> None:
    await connection.execute(_ERASE, player_id)


async def export(connection: Connection, player_id: int) -> dict[str, Any]:
    return {
        name: [dict(row) for row in await connection.fetch(query, player_id)]
        for name, query in _EXPORTED.items()
    }
