"""The news of a player's plays."""

from puzzlery._base.player_data import PlayerData, queries, statements

DATA = PlayerData(
    tables=("news",),
    merge=statements("update news set player_id = $2 where player_id = $1"),
    erase=statements("delete from news where player_id = $1"),
    export=queries(
        news="""
            select kind, created_at as "createdAt", play_id as "playID", stable_id as "stableID",
                   title, text, value
            from news where player_id = $1 order by created_at, id
        """
    ),
)
