"""What a database holds, read from PostgreSQL's catalog so that no new table can be missed."""

from typing import NamedTuple

from puzzlery._base.db.pool import Connection

# For a statement that reads or writes a whole site.
WHOLE_SITE_SECONDS = 24 * 3600

_IS_OURS = """
    n.nspname !~ '^(pg_|information_schema$)' and has_schema_privilege(n.oid, 'usage')
    and not exists (select from pg_depend d where d.objid = c.oid and d.deptype = 'e')
    and has_table_privilege(c.oid, 'select')
"""


class Table(NamedTuple):
    schema: str
    name: str
    # Without those that PostgreSQL works out from the others.
    columns: list[str]


async def suit_bulk_work(connection: Connection) -> None:
    """For this transaction: values are written as any PostgreSQL reads them, and unhurried."""
    await connection.execute(
        """
        set local datestyle = 'ISO, YMD';
        set local intervalstyle = postgres;
        set local timezone = 'UTC';
        set local extra_float_digits = 3;
        set local row_security = off;
        set local statement_timeout = 0;
        set local idle_in_transaction_session_timeout = 0;
        """
    )


async def tables(connection: Connection) -> dict[str, Table]:
    """Keyed by the name as SQL would write it."""
    rows = await connection.fetch(
        f"""
        select c.oid::regclass::text, n.nspname::text, c.relname::text,
               array(select attname::text from pg_attribute
                     where attrelid = c.oid and attnum > 0 and not attisdropped
                       and attgenerated = '' order by attnum)
        from pg_class c join pg_namespace n on n.oid = c.relnamespace
        where c.relkind in ('r', 'p') and not c.relispartition and {_IS_OURS}
        order by 1
        """
    )
    return {key: Table(*rest) for key, *rest in rows}


async def sequences(connection: Connection) -> dict[str, int]:
    """The number that each would give next."""
    rows = await connection.fetch(
        f"""
        select c.oid::regclass::text, s.seqincrement
        from pg_sequence s join pg_class c on c.oid = s.seqrelid
        join pg_namespace n on n.oid = c.relnamespace where {_IS_OURS}
        """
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
