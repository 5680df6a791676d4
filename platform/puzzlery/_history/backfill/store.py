"""What a backfill asks of the plays, besides loading them."""

import datetime as dt

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players.store import lock_everyone
from puzzlery._catalog.plays.completions import last_completion_id
from puzzlery._catalog.plays.packing import RECEIPT

Span = tuple[str, dt.date, dt.date]


async def pause_play(connection: Connection) -> int:
    """Wait for every writer of results, hold off the rest, and give the last completion's id.

    An id is drawn before it commits, so only now is it sure that no lower one is still to come.
    """
    await lock_everyone(connection)
    return await last_completion_id(connection)


async def wiped_samples(connection: Connection, span: Span, limit: int) -> list[int]:
    """One example of each kind of play whose deeds were wiped, to refuse a backfill early."""
    rows = await connection.fetch(
        f"""
        -- A template has the names of the transient deeds, so one receipt of each is enough.
        with alike as (
            select min(id) as id,
                   exists (select from moves m where m.play_id = c.play_id) as has_moves
            from completions c
            where $1 in (game, '*') and date between $2 and $3
              and kind in ('daily', 'archive') and not voided
              and not exists (select from transient_deeds t where t.play_id = c.play_id)
            group by game, revision_id, kind, receipt_template, receipt ->> 'transient', has_moves
        )
        select min(id) from alike join completions c using (id),
            lateral (select {RECEIPT}::json ->> 'transient' offset 0) as t (transient)
        where transient <> '[]'
        group by game, revision_id, kind, transient, has_moves
        order by 1 limit $4
        """,
        *span,
        limit,
    )
    return [row[0] for row in rows]
