from puzzlery._base.db.pool import Connection
from puzzlery._features.studio.editor.wire import RecentPlay

_PLAYS_OFFERED = 30
_STAGING_PLAYS_OFFERED = 5


async def recent_plays(connection: Connection, game: str, designer_id: int) -> list[RecentPlay]:
    """The designer's own plays in staging come first, since a new variant has no others."""
    own = await connection.fetch(
        """
        select play_id, date, solved, 'You in staging'
        from completions where player_id = $1 and game = $2 and kind = 'staging'
        order by id desc limit $3
        """,
        designer_id,
        game,
        _STAGING_PLAYS_OFFERED,
    )
    rows = await connection.fetch(
        """
        select play_id, date, solved, (select name from players where id = player_id)
        from completions where game = $1 and kind in ('daily', 'archive') and not voided
        order by date desc, id desc limit $2
        """,
        game,
        _PLAYS_OFFERED,
    )
    return [
        RecentPlay(play_id, f"{name}, {date}, {'solved' if solved else 'not solved'}")
        for play_id, date, solved, name in [*own, *rows]
    ]
