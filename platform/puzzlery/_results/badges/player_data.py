"""A player's badges."""

from puzzlery._base.player_data import PlayerData, queries, statements

DATA = PlayerData(
    tables=("badges",),
    # Of a badge that both hold, the earlier award is kept.
    merge=statements(
        """
        insert into badges as own (play_id, awarded_at, player_id, name, title, icon)
        select play_id, awarded_at, $2, name, title, icon from badges where player_id = $1
        on conflict (player_id, name) do update
        set (play_id, awarded_at, title, icon)
            = (excluded.play_id, excluded.awarded_at, excluded.title, excluded.icon)
        where excluded.awarded_at < own.awarded_at
        """
    ),
    erase=statements("delete from badges where player_id = $1"),
    export=queries(
        badges="""
            select name, title, icon, awarded_at as "awardedAt", play_id as "playID"
            from badges where player_id = $1 order by awarded_at, name
        """
    ),
)
