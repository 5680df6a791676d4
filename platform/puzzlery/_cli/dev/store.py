"""What only a throw-away site may do to its database."""

from puzzlery._base.db.pool import Connection


async def number_plays_by_the_clock(connection: Connection) -> None:
    """A browser keeps unsent saves by play id, and must not give this run an earlier run's."""
    await connection.execute(
        """
        select setval(pg_get_serial_sequence('plays', 'id'),
                      (extract(epoch from clock_timestamp()) * 1000)::bigint)
        """
    )
