"""Filling an empty site from a backup, in one transaction.

The tables are made by this release's own migrations, as far as the backup's last one. The rest run
once the rows are in. The file gives rows and numbers alone: no name or SQL of its own is ever sent.
"""

from collections.abc import AsyncIterator
from typing import NamedTuple

import asyncpg

from puzzlery._base.db.migrate import OnStep, applied_migrations, apply_migrations, unwatched
from puzzlery._base.db.pool import Connection, Lock, open_database, take_lock
from puzzlery._base.errors import ConflictError
from puzzlery._catalog.webhooks import store as webhooks
from puzzlery._features.operations import catalog
from puzzlery._features.operations.archive import Backup
from puzzlery._features.operations.catalog import WHOLE_SITE_SECONDS, Table

# A site makes these rows merely by starting. Any other row is somebody's work.
_MADE_AT_START = {
    "blobs": "true",
    "changed_days": "true",
    "clean_up": "true",
    "clock_leap": "true",
    "deploys": "id = (select min(id) from deploys)",
    "game_faults": "true",
    "game_days": "true",
    "git_push": "true",
    "lake_runs": "true",
    "migrations": "true",
    "players": "id = 0",
    "puzzles": "generated",
    "refereed_games": "true",
    "revision_files": "true",
    "revisions": "parent_id is null",
    "site": "true",
    "site_stat_checkpoints": "true",
    "throttles": "true",
    "time_zones": "true",
    "word_edition": "true",
}
_BAD_ROWS = (
    asyncpg.DataError,
    asyncpg.IntegrityConstraintViolationError,
    asyncpg.ProgramLimitExceededError,
)
_ELSEWHERE = "Restore into a new folder (--data) or an empty database; nothing was changed."


class Restored(NamedTuple):
    # The backup's tables that are no part of a site.
    left_out: list[str]
    paused_webhooks: list[int]


async def restore(url: str, backup: Backup, on_step: OnStep = unwatched) -> Restored:
    backup.check_sums()
    async with (
        open_database(url) as database,
        catalog.bulk_transaction(database, "isolation level read committed") as connection,
    ):
        await take_lock(connection, Lock.MIGRATE)
        left_out = await load_backup(connection, backup)
        await apply_migrations(connection, on_step=on_step)
        # This may be a copy for a rehearsal, which must not speak to the real site's receivers.
        paused = await webhooks.pause(connection, "The site was restored from a backup.")
    return Restored(left_out, paused)


async def load_backup(connection: Connection, backup: Backup) -> list[str]:
    """Gives the site as the backup's own release stored it. Returns the tables left out."""
    saved = backup.manifest
    if applied := await applied_migrations(connection):
        await _refuse_unless_unused(connection, applied, saved.migrations)
    else:
        await apply_migrations(connection, through=saved.migrations[-1])
    tables = await catalog.tables(connection, saved.migrations)
    await _load(connection, backup, tables)
    if await applied_migrations(connection) != saved.migrations:
        raise backup.damaged("it disagrees with itself about its migrations")
    for name in await catalog.sequences(connection, list(tables)):
        if name not in saved.sequences:
            raise backup.damaged(f"it lacks the sequence {name}")
        await connection.execute(f"alter sequence {name} restart {saved.sequences[name]:d}")
    await connection.execute(f"analyze {', '.join(tables)}", timeout=WHOLE_SITE_SECONDS)
    return sorted(saved.tables.keys() - tables.keys())


async def _refuse_unless_unused(
    connection: Connection, applied: list[int], saved: list[int]
) -> None:
    if applied != saved:
        raise ConflictError(f"There is a site here already, of another release. {_ELSEWHERE}")
    tables = await catalog.tables(connection, applied)
    # Before the lock, which would hold up a site that is in use, and again under it.
    await _refuse_work(connection, tables)
    is_served = await connection.fetchval(
        "select exists (select from pg_stat_activity where datname = current_database()"
        " and application_name = 'puzzlery' and pid <> pg_backend_pid()"
        " and backend_start < (select backend_start from pg_stat_activity"
        "                      where pid = pg_backend_pid()))"
    )
    if is_served:
        raise ConflictError("This site is being served. Stop it first; nothing was changed.")
    await connection.execute(f"lock table {', '.join(tables)}")
    await _refuse_work(connection, tables)


async def _refuse_work(connection: Connection, tables: dict[str, Table]) -> None:
    for name in sorted(tables, key=lambda name: name != "players"):
        made_at_start = _MADE_AT_START.get(name, "false")
        if await connection.fetchval(f"select true from {name} where not {made_at_start} limit 1"):
            raise ConflictError(f"This site is not empty: it has {name}. {_ELSEWHERE}")


async def _load(connection: Connection, backup: Backup, tables: dict[str, Table]) -> None:
    """Foreign keys are tested at the end, so no order of tables or rows can be wrong."""
    keys = await catalog.foreign_keys(connection, list(tables))
    for drop, _ in keys:
        await connection.execute(drop)
    await connection.execute(f"truncate {', '.join(tables)}")
    try:
        for name, table in tables.items():
            await _load_table(connection, backup, name, table)
        for _, add in keys:
            await connection.execute(add, timeout=WHOLE_SITE_SECONDS)
    except _BAD_ROWS as error:
        raise backup.damaged(f"PostgreSQL refuses its rows ({type(error).__name__})") from None


async def _load_table(connection: Connection, backup: Backup, name: str, table: Table) -> None:
    saved = backup.manifest.tables.get(name)
    if saved is None or sorted(saved.columns) != sorted(table.columns):
        raise backup.damaged(f"its table {name} is missing, or has other columns")

    async def chunks() -> AsyncIterator[bytes]:
        for chunk in backup.chunks(name):
            yield chunk

    status = await connection.copy_to_table(
        table.name,
        schema_name=table.schema,
        columns=sorted(table.columns, key=saved.columns.index),
        source=chunks(),
        timeout=WHOLE_SITE_SECONDS,
    )
    if int(status.split()[-1]) != saved.rows:
        raise backup.damaged(f"its table {name} should have {saved.rows:,} rows")
