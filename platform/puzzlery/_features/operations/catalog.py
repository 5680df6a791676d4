"""The site's tables and sequences, as PostgreSQL's catalog describes them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import asyncpg

from puzzlery._base.db.migrate import tables_made_by
from puzzlery._base.db.pool import Connection, Database
from puzzlery._base.db.session import lift_time_limits

# For a statement that reads or writes a whole site.
WHOLE_SITE_SECONDS = 24 * 3600


class Table(NamedTuple):
    schema: str
    name: str
    # Without those that PostgreSQL works out from the others, and without `written_by`, whose
    # transaction numbers mean nothing to another PostgreSQL.
    columns: list[str]


@asynccontextmanager
async def bulk_transaction(database: Database, mode: str) -> AsyncIterator[Connection]:
    """It has no time limits, and values are written as any PostgreSQL reads them."""
    async with database.connection() as connection:
        try:
            await connection.execute(
                f"""
                begin {mode};
                set local datestyle = 'ISO, YMD';
                set local intervalstyle = postgres;
                set local timezone = 'UTC';
                set local extra_float_digits = 3;
                set local row_security = off;
                """
            )
            await lift_time_limits(connection)
            yield connection
            await connection.execute("commit", timeout=WHOLE_SITE_SECONDS)
        except BaseException:
            # After a COPY that was broken off, a rollback hangs, or fails and hides the cause.
            with suppress(asyncpg.InterfaceError):
                connection.terminate()
            raise


async def tables(connection: Connection, migrations: list[int]) -> dict[str, Table]:
    """Those that the migrations made, keyed by the name as SQL would write it."""
    rows = await connection.fetch(
        """
        select c.oid::regclass::text, n.nspname::text, c.relname::text,
               array(select attname::text from pg_attribute
                     where attrelid = c.oid and attnum > 0 and not attisdropped
                       and attgenerated = '' and attname <> 'written_by' order by attnum)
        from pg_class c join pg_namespace n on n.oid = c.relnamespace
        where c.oid = any($1::text[]::regclass[])
        order by 1
        """,
        list(tables_made_by(migrations)),
    )
    return {key: Table(*rest) for key, *rest in rows}


async def sequences(connection: Connection, table_names: list[str]) -> dict[str, int]:
    """For each sequence that belongs to one of those tables, the number that it would give next."""
    rows = await connection.fetch(
        """
        select seqrelid::regclass::text, seqincrement
        from pg_sequence join pg_depend on classid = 'pg_class'::regclass and objid = seqrelid
        where refclassid = 'pg_class'::regclass and refobjid = any($1::text[]::regclass[])
        """,
        table_names,
    )
    return {
        name: await connection.fetchval(f"select last_value + is_called::int * {step} from {name}")
        for name, step in rows
    }


async def foreign_keys(connection: Connection, names: list[str]) -> list[tuple[str, str]]:
    """For each foreign key of those tables, the SQL that drops it and the SQL that adds it."""
    rows = await connection.fetch(
        """
        select format('alter table %s drop constraint %I', conrelid::regclass, conname),
               format('alter table %s add constraint %I %s',
                      conrelid::regclass, conname, pg_get_constraintdef(oid))
        from pg_constraint
        where contype = 'f' and conparentid = 0 and conrelid::regclass::text = any($1)
        """,
        names,
    )
    return [(drop, add) for drop, add in rows]
