"""Numbered, forward-only SQL, applied under a lock so that servers may start together."""

from pathlib import Path

from puzzlery._db.pool import Database, Lock, take_lock
from puzzlery._errors import ConflictError
from puzzlery._paths import BUNDLED

_MIGRATION_SECONDS = 24 * 3600


def migration_files() -> dict[int, Path]:
    paths = sorted((BUNDLED / "migrations").glob("*.sql"))
    return {int(path.name.partition("_")[0]): path for path in paths}


async def migrate(database: Database) -> None:
    files = migration_files()
    async with database.transaction() as connection:
        await take_lock(connection, Lock.MIGRATE)
        await connection.execute(
            """
            create table if not exists migrations (
                number     integer primary key,
                applied_at timestamptz not null default now()
            )
            """
        )
        applied = {row["number"] for row in await connection.fetch("select number from migrations")}
        if unknown := applied - files.keys():
            raise ConflictError(
                f"This database has migration {max(unknown)}, from a newer Puzzlery. "
                "Upgrade Puzzlery to open it; nothing was changed."
            )
        for number in sorted(files.keys() - applied):
            sql = files[number].read_text(encoding="utf-8")
            await connection.execute(sql, timeout=_MIGRATION_SECONDS)
            await connection.execute("insert into migrations (number) values ($1)", number)
