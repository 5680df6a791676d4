"""All that the site holds about a player, but for what would sign someone in."""

from typing import Any

from puzzlery._base.db.pool import Connection
from puzzlery._features.clubs.membership import export_clubs
from puzzlery._features.social import player_data as social
from puzzlery._results.badges.store import export_badges

_PLAYER = """
    select id, name, handle, roles, hidden, private, outside_key as "outsideKey",
           created_at as "createdAt"
    from players where id = $1
"""
_PLAYS = """
    select p.id, p.puzzle_id as "puzzleID", z.game, z.date, coalesce(c.kind, p.kind) as kind,
           p.started_at as "startedAt", c.finished_at as "finishedAt", c.solved,
           (select coalesce(json_agg(json_build_object(
                -- A reply may hold what the game has yet to show.
                'seconds', seconds, 'move', move, 'reply', case when c.id is not null then reply end
            ) order by index), '[]') from moves where play_id = p.id) as moves,
           coalesce((select deeds from transient_deeds where play_id = p.id), '{}') || c.deeds
               as deeds,
           (select state from saved_states where play_id = p.id) as "savedState",
           c.receipt -> 'completion' as completion
    from plays p
    join puzzles z on z.id = p.puzzle_id
    left join lateral (select * from completions where play_id = p.id limit 1) c on true
    where p.id = any(array(
        select id from plays where player_id = $1 union select id from plays where opponent_id = $1
    )) order by p.started_at, p.id
"""
_ENTRIES = """
    select stable_id as "stableID", rotation,
           case when rotation <> 'AllTime' then starts end as starts,
           sign * number_in(result, 1) + 0 as value, sign * number_in(result, 2) + 0 as subscore,
           text, finished_at as "finishedAt"
    from entries join boards on id = board_id,
         lateral (select case when lower_is_better then 1 else -1 end) as t (sign)
    where player_id = $1 order by finished_at, stable_id
"""
_STATS = """
    select game, nullif(variant, '') as variant, played, seconds as "secondsPlayed", stats, extremes
    from player_stats where player_id = $1 order by game, variant
"""
_CHECKLISTS = """
    select game, stable_id as "stableID", step as "stepsDone", banked as count, dismissed
    from checklist_progress where player_id = $1 order by game, stable_id
"""
_SETTINGS = "select game, settings from game_settings where player_id = $1 order by game"
_WORDS = "select list, word from personal_words where player_id = $1 order by list, word"
_REFUSED_WORDS = "select list, word from word_reports where player_id = $1 order by list, word"


async def export(connection: Connection, player_id: int) -> dict[str, Any]:
    async def rows(query: str) -> list[dict[str, Any]]:
        return [dict(row) for row in await connection.fetch(query, player_id)]

    [player] = await rows(_PLAYER)
    return {
        "player": player,
        "plays": await rows(_PLAYS),
        "entries": await rows(_ENTRIES),
        "stats": await rows(_STATS),
        "badges": await export_badges(connection, player_id),
        "checklists": await rows(_CHECKLISTS),
        "clubs": await export_clubs(connection, player_id),
        "gameSettings": await rows(_SETTINGS),
        "words": await rows(_WORDS),
        "refusedWords": await rows(_REFUSED_WORDS),
        **await social.export(connection, player_id),
    }
