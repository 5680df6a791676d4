"""Numbered, forward-only SQL, applied under a lock so that servers may start together.

An upgrade is one transaction, so one that is cut short leaves the database as it was.
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import asyncpg

from puzzlery._base.db.faults import cause_of
from puzzlery._base.db.pool import Connection, Database, Lock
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


class Step(NamedTuple):
    """A part of an upgrade that is about to begin."""

    # It counts from 1. Step 0 is the wait for any other process that is upgrading.
    number: int
    total: int
    name: str


# It hears only of a site that had tables already, since a new site's are made in a moment.
OnStep = Callable[[Step], None]


def unwatched(_step: Step) -> None:
    """For a caller that shows no progress."""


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


async def migrate(database: Database, on_step: OnStep = unwatched) -> None:
    async with database.transaction() as connection:
        await lift_time_limits(connection)
        if not await connection.fetchval(
            "select pg_try_advisory_xact_lock($1)", Lock.MIGRATE.value
        ):
            applied = await applied_migrations(connection)
            if applied and (missing := migration_files().keys() - applied):
                on_step(Step(0, len(missing) + 1, "waiting for another upgrade to end"))
            await connection.execute(
                "select pg_advisory_xact_lock($1)", Lock.MIGRATE.value, timeout=_MIGRATION_SECONDS
            )
        await apply_migrations(connection, on_step=on_step)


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


async def apply_migrations(
    connection: Connection, through: int | None = None, on_step: OnStep = unwatched
) -> None:
    """In a transaction that holds `Lock.MIGRATE`."""
    files = migration_files()
    applied = await applied_migrations(connection)
    due = sorted(each for each in files.keys() - applied if through is None or each <= through)
    total = len(due) + 1
    try:
        for place, number in enumerate(due, 1):
            if applied:
                on_step(Step(place, total, files[number].stem))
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
    if applied and due:
        # The planner knows nothing of a new column or index, and autovacuum would not look at a
        # large table again until a tenth of its rows had changed.
        on_step(Step(total, total, "statistics"))
        tables = ", ".join(sorted(tables_made_by([*applied, *due])))
        await connection.execute(f"analyze {tables}", timeout=_MIGRATION_SECONDS)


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
