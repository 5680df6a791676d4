"""Saving a whole site, as it stood at one moment, while it goes on serving."""

import zipfile
from importlib.metadata import version
from pathlib import Path

import msgspec

from puzzlery._base.db.migrate import applied_migrations
from puzzlery._base.db.pool import Connection, open_database
from puzzlery._base.errors import NotFoundError
from puzzlery._features.operations import catalog
from puzzlery._features.operations.archive import (
    FORMAT,
    MANIFEST,
    Manifest,
    SavedTable,
    explained_writing,
    writing,
)
from puzzlery._features.operations.catalog import WHOLE_SITE_SECONDS, Table


async def back_up(url: str, path: Path) -> Manifest:
    """It migrates nothing, so that it can be taken just before an upgrade."""
    async with open_database(url) as database:
        with writing(path) as archive:
            mode = "isolation level repeatable read read only"
            async with catalog.bulk_transaction(database, mode) as connection:
                manifest = await _save_site(connection, archive, path)
            archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


async def _save_site(connection: Connection, archive: zipfile.ZipFile, path: Path) -> Manifest:
    if not (migrations := await applied_migrations(connection)):
        raise NotFoundError("This database holds no site, so there is nothing to back up.")
    tables = await catalog.tables(connection, migrations)
    # This holds up a migration, and nothing else.
    await connection.execute(f"lock table {', '.join(tables)} in access share mode")
    saved = {}
    for name, table in tables.items():
        member = f"tables/{name}.tsv"
        rows = await _save_table(connection, name, table, archive, member, path)
        saved[name] = SavedTable(member, table.columns, rows)
    return Manifest(
        format=FORMAT,
        release=version("puzzlery"),
        migrations=migrations,
        taken_at=await connection.fetchval("select now()"),
        tables=saved,
        # Sequences know no snapshot. Read after it began, each is past every id that was saved.
        sequences=await catalog.sequences(connection, list(tables)),
    )


async def _save_table(
    connection: Connection,
    name: str,
    table: Table,
    archive: zipfile.ZipFile,
    member: str,
    path: Path,
) -> int:
    columns = ", ".join('"' + column.replace('"', '""') + '"' for column in table.columns)
    with explained_writing(path):
        file = archive.open(member, "w", force_zip64=True)

    async def write(data: bytes) -> None:
        # Explained here, since the pool would take a full disk's OSError for a lost connection.
        with explained_writing(path):
            file.write(data)

    try:
        status = await connection.copy_from_query(
            f"select {columns} from {name}", output=write, timeout=WHOLE_SITE_SECONDS
        )
    finally:
        with explained_writing(path):
            file.close()
    return int(status.split()[-1])
