"""What only a throw-away site may do to its database."""

from collections.abc import Collection

from puzzlery._base.db.pool import Connection


async def number_plays_by_the_clock(connection: Connection) -> None:
    """A browser keeps unsent saves by play id, and must not give this run an earlier run's."""
    await connection.execute(
        """
        select setval(pg_get_serial_sequence('plays', 'id'),
                      (extract(epoch from clock_timestamp()) * 1000)::bigint)
        """
    )


async def drop_builds_but(connection: Connection, kept: Collection[str]) -> None:
    hashes = await connection.fetch(
        "delete from build_files where build_id <> all($1) returning hash", list(kept)
    )
    await connection.execute("delete from builds where id <> all($1)", list(kept))
    await connection.execute(
        """
        delete from blobs where hash in (
            select unnest($1::bytea[])
            except select hash from build_files
            except select hash from revision_files
        )
        """,
        [row["hash"] for row in hashes],
    )


async def void_puzzle(connection: Connection, puzzle_id: int) -> None:
    await connection.execute("update puzzles set voided = true where id = $1", puzzle_id)
