from puzzlery._base.db.pool import Connection
from puzzlery._features.studio.editor.wire import RecentPlay

_PLAYS_OFFERED = 30


async def recent_plays(connection: Connection, game: str) -> list[RecentPlay]:
    rows = await connection.fetch(
        """
        select play_id, date, solved, players.name
        from completions join players on players.id = player_id
        where game = $1 and kind in ('daily', 'archive') and not voided
        order by date desc, completions.id desc limit $2
        """,
        game,
        _PLAYS_OFFERED,
    )
    return [
        RecentPlay(play_id, f"{name}, {date}, {'solved' if solved else 'not solved'}")
        for play_id, date, solved, name in rows
    ]
