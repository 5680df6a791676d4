"""Numbered, forward-only SQL, applied under a lock so that servers may start together."""

import re
from collections.abc import Iterable
from pathlib import Path

import asyncpg

from puzzlery._base.db.faults import cause_of
from puzzlery._base.db.pool import Connection, Database, Lock, take_lock
from puzzlery._base.db.session import lift_time_limits
from puzzlery._base.errors import ConflictError
from puzzlery._base.paths import BUNDLED

_MIGRATION_SECONDS = 24 * 3600
_NAME_TAKEN = (
    asyncpg.DuplicateSchemaError,
    asyncpg.DuplicateTableError,
    asyncpg.DuplicateFunctionError,
    asyncpg.DuplicateObjectError,
)
_OWN_DATABASE = "Give Puzzlery a database of its own, or rename that; nothing was changed."
# A test compares what this finds with the tables of a migrated database.
_TABLE_CHANGE = re.compile(
    r"\bcreate table (?P<created>\w+)|\bdrop table (?P<dropped>\w+)"
    r"|\balter table (?P<old_name>\w+) rename to (?P<new_name>\w+)"
)


def migration_files() -> dict[int, Path]:
    paths = sorted((BUNDLED / "migrations").glob("*.sql"))
    return {int(path.name.partition("_")[0]): path for path in paths}


def tables_made_by(numbers: Iterable[int]) -> set[str]:
    """The site's tables after those migrations. Its database may have others' tables too."""
    files, tables = migration_files(), {"migrations"}
    for number in sorted(numbers):
        sql = re.sub("--.*", "", files[number].read_text(encoding="utf-8"))
        for change in _TABLE_CHANGE.finditer(sql):
            tables.discard(change["dropped"] or change["old_name"])
            if name := change["created"] or change["new_name"]:
                tables.add(name)
    return tables


async def migrate(database: Database) -> None:
    async with database.transaction() as connection:
        await lift_time_limits(connection)
        await take_lock(connection, Lock.MIGRATE)
        await apply_migrations(connection)


async def applied_migrations(connection: Connection) -> list[int]:
    """Refuses a database from a newer release."""
    if not await connection.fetchval("select to_regclass('migrations') is not null"):
        return []
    try:
        rows = await connection.fetch("select number, applied_at from migrations order by number")
    except asyncpg.UndefinedColumnError:
        raise ConflictError(
            f"This database has another application's table named migrations. {_OWN_DATABASE}"
        ) from None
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
    missing = files.keys() - await applied_migrations(connection)
    try:
        for number in sorted(each for each in missing if through is None or each <= through):
            await _apply(connection, number, files[number].read_text(encoding="utf-8"))
    except _NAME_TAKEN as error:
        raise ConflictError(
            f"This database already uses a name that Puzzlery needs: {cause_of(error)} "
            + _OWN_DATABASE
        ) from None
    except asyncpg.InvalidSchemaNameError as error:
        raise ConflictError(
            f"The site's tables have nowhere to go: {cause_of(error)} "
            "Give the role USAGE and CREATE on a schema of its search_path, such as public."
        ) from None


async def _apply(connection: Connection, number: int, sql: str) -> None:
    await connection.execute(
        """
        create table if not exists migrations (
            number     integer primary key,
            applied_at timestamptz not null default now()
        )
        """
    )
    await connection.execute(sql, timeout=_MIGRATION_SECONDS)
    await connection.execute("insert into migrations (number) values ($1)", number)
