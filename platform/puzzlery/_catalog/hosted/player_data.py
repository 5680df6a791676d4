"""A player's settings in hosted games. Saved boards belong to plays, and go with them."""

from puzzlery._base.player_data import PlayerData, queries, statements

_INHERIT_SETTINGS = """
    insert into game_settings select $2, game, settings from game_settings where player_id = $1
    on conflict do nothing
"""
_SETTINGS = "select game, settings from game_settings where player_id = $1 order by game"

DATA = PlayerData(
    tables=("game_settings",),
    merge=statements(_INHERIT_SETTINGS),
    erase=statements("delete from game_settings where player_id = $1"),
    export=queries(gameSettings=_SETTINGS),
)
