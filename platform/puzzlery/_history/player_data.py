"""A player's plays, and the recomputations that are waiting for them."""

from puzzlery._base.db.pool import Connection
from puzzlery._base.player_data import PlayerData, queries
from puzzlery._catalog.plays.owners import leave_matches, play_ids_of
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery._catalog.plays.teams import leave_teams
from puzzlery._history import kept_values, queue
from puzzlery._history.merging import disown, forget_merge, merge_plays

_PLAYS = f"""
    select p.id, p.puzzle_id as "puzzleID", z.game, z.date, coalesce(c.kind, p.kind) as kind,
           p.started_at as "startedAt", c.finished_at as "finishedAt", c.solved,
           p.pauses, p.paused_seconds as "pausedSeconds",
           case when p.resigned_seat is not null
               then $1 = case p.resigned_seat when 0 then p.player_id else p.opponent_id end
           end as resigned,
           (select coalesce(json_agg(json_build_object(
                -- A reply may hold what the game has yet to show.
                'seconds', seconds, 'move', move, 'reply', case when c.id is not null then reply end
            ) order by index), '[]') from moves where play_id = p.id) as moves,
           coalesce((select deeds from transient_deeds where play_id = p.id), '{{}}') || c.deeds
               as deeds,
           (select state from saved_states where play_id = p.id) as "savedState",
           {RECEIPT}::json -> 'completion' as completion
    from plays p
    join puzzles z on z.id = p.puzzle_id
    left join lateral (select * from completions where play_id = p.id limit 1) c on true
    where p.id = any(array(
        select id from plays where player_id = $1 and original_id is null
        union select id from plays where opponent_id = $1
        union select play_id from team_members where player_id = $1 and seat is not null
    )) order by p.started_at, p.id
"""


async def _erase(connection: Connection, player_id: int) -> None:
    """The plays stay, with no name, so that the totals of puzzles and of the site still add up."""
    await disown(connection, await play_ids_of(connection, player_id))
    await leave_matches(connection, player_id)
    await leave_teams(connection, player_id)
    await queue.forget_player(connection, player_id)
    await kept_values.forget_player(connection, player_id)
    await forget_merge(connection, player_id)


DATA = PlayerData(
    tables=("plays", "team_members", "completions", "merges", "recomputations", "kept_values"),
    merge=merge_plays,
    erase=_erase,
    export=queries(
        plays=_PLAYS,
        teams="""
            select play_id as "playID", original_id as "puzzleID", seat, cursor,
                   seen_at as "seenAt", array(
                       select index from moves
                       where play_id = m.play_id and seat = m.seat order by index
                   ) as "movesFromSeat"
            from team_members m join plays p on p.id = play_id
            where m.player_id = $1 order by play_id
        """,
        merges="""
            select summary::jsonb - 'pending' - 'notRecomputed' as summary
            from merges where player_id = $1
        """,
        keptValues="select value from kept_values where player_id = $1 order by value",
    ),
)
