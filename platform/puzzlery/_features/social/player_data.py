"""A player's follows and blocks."""

from puzzlery._base.player_data import PlayerData, queries, statements

DATA = PlayerData(
    tables=("follows", "blocks"),
    merge=statements(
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
        # Where one of the two followed someone and the other had a block with them, the block wins.
        """
        with pairs as (
            select * from blocks where blocker_id in ($1, $2)
            union all select * from blocks where blocked_id in ($1, $2)
        )
        delete from follows where (follower_id, followed_id) in (
            select blocker_id, blocked_id from pairs
            union all select blocked_id, blocker_id from pairs
        )
        """,
    ),
    erase=statements(
        "delete from follows where follower_id = $1",
        "delete from follows where followed_id = $1",
        "delete from blocks where blocker_id = $1",
        "delete from blocks where blocked_id = $1",
    ),
    export=queries(
        following="""
            select id, name from follows join players on id = followed_id
            where follower_id = $1 order by id
        """,
        followers="""
            select id, name from follows join players on id = follower_id
            where followed_id = $1 and not hidden order by id
        """,
        blocked="""
            select id, name from blocks join players on id = blocked_id
            where blocker_id = $1 order by id
        """,
    ),
)
