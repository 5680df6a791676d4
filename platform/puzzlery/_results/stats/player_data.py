"""A player's records in each game."""

from puzzlery._base.player_data import PlayerData, queries, statements

_STATS = """
    select game, nullif(variant, '') as variant, played, seconds as "secondsPlayed", stats, extremes
    from player_stats where player_id = $1 order by game, variant
"""

DATA = PlayerData(
    tables=("player_stats", "streak_marks"),
    # The merge of the plays queues a recomputation, which carries a copy of the guest's records.
    # It also deletes the marks that those plays outdate.
    merge=statements(),
    erase=statements(
        "delete from player_stats where player_id = $1",
        "delete from streak_marks where player_id = $1",
    ),
    export=queries(stats=_STATS),
)
