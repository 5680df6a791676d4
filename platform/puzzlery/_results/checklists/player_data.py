"""A player's progress through tutorials. A merge keeps whichever is further on."""

from puzzlery._base.player_data import PlayerData, queries, statements

_INHERIT_CHECKLISTS = """
    insert into checklist_progress as own (player_id, game, stable_id, step, banked, dismissed)
    select $2, game, stable_id, step, banked, dismissed from checklist_progress where player_id = $1
    on conflict (player_id, game, stable_id) do update
    set step = greatest(own.step, excluded.step),
        banked = case when (excluded.step, excluded.banked) > (own.step, own.banked)
                      then excluded.banked else own.banked end,
        dismissed = own.dismissed or excluded.dismissed
"""
_CHECKLISTS = """
    select game, stable_id as "stableID", step as "stepsDone", banked as count, dismissed
    from checklist_progress where player_id = $1 order by game, stable_id
"""

DATA = PlayerData(
    tables=("checklist_progress",),
    merge=statements(_INHERIT_CHECKLISTS),
    erase=statements("delete from checklist_progress where player_id = $1"),
    export=queries(checklists=_CHECKLISTS),
)
