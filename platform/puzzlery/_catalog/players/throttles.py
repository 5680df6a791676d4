"""Attempts, counted in the database so that all servers count together."""

import datetime as dt

from puzzlery._base.db.pool import Connection


async def count_attempt(
    connection: Connection, key: str, now: dt.datetime, window: dt.timedelta
) -> tuple[int, dt.datetime]:
    """The attempts under a key in its current window, this one included, and when that ends.

    A window that ends too far ahead began under a wrong clock, and is started again.
    """
    [row] = await connection.fetch(
        """
        insert into throttles as t values ($1, 1, $3)
        on conflict (key) do update set
            attempts = case when t.expires_at > $2 and t.expires_at < $4
                then t.attempts + 1 else 1 end,
            expires_at = case when t.expires_at > $2 and t.expires_at < $4
                then t.expires_at else $3 end
        returning attempts, expires_at
        """,
        key,
        now,
        now + window,
        now + 2 * window,
    )
    return row["attempts"], row["expires_at"]


async def forget_attempts(connection: Connection, key: str) -> None:
    await connection.execute("delete from throttles where key = $1", key)


async def forget_expired_throttles(connection: Connection, now: dt.datetime) -> None:
    await connection.execute(
        """
        delete from throttles where key in (
            select key from throttles where expires_at <= $1 for update skip locked
        )
        """,
        now,
    )
