"""Numbered, forward-only SQL, applied under a lock so that servers may start together."""

from pathlib import Path

from puzzlery._base.db.pool import Connection, Database, Lock, take_lock
from puzzlery._base.errors import ConflictError
from puzzlery._base.paths import BUNDLED

_MIGRATION_SECONDS = 24 * 3600


def migration_files() -> dict[int, Path]:
    paths = sorted((BUNDLED / "migrations").glob("*.sql"))
    return {int(path.name.partition("_")[0]): path for path in paths}


async def migrate(database: Database) -> None:
    async with database.transaction() as connection:
        await take_lock(connection, Lock.MIGRATE)
        await apply_migrations(connection)


async def applied_migrations(connection: Connection) -> list[int]:
    """Refuses a database from a newer release."""
    if not await connection.fetchval("select to_regclass('migrations') is not null"):
        return []
    rows = await connection.fetch("select number from migrations order by number")
    applied = [row["number"] for row in rows]
    if unknown := applied - migration_files().keys():
        raise ConflictError(
            f"This database has migration {max(unknown)}, from a newer Puzzlery. "
            "Upgrade Puzzlery to open it; nothing was changed."
        )
    return applied


async def apply_migrations(connection: Connection, through: int | None = None) -> None:
    """In a transaction that holds `Lock.MIGRATE`."""
    files = migration_files()
    due = files.keys() - await applied_migrations(connection)
    await connection.execute(
        """
        create table if not exists migrations (
            number     integer primary key,
            applied_at timestamptz not null default now()
        )
        """
    )
    for number in sorted(each for each in due if through is None or each <= through):
        sql = files[number].read_text(encoding="utf-8")
        await connection.execute(sql, timeout=_MIGRATION_SECONDS)
        await connection.execute("insert into migrations (number) values ($1)", number)
