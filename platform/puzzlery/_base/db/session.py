"""How each kind of connection is set up."""

import msgspec

from puzzlery._base.db.hosts import Connection, RawConnection
from puzzlery._base.languages import english_json

STATEMENT_SECONDS = 30
ANALYSTS_SECONDS = 15
_OLDEST_POSTGRES = 15
_JSONB_VERSION = b"\x01"

ORDINARY = {
    # Compiling a statement takes longer than any of ours runs.
    "jit": "off",
    # Our locks are written for this level. At a higher one, plays at the same moment would fail.
    "default_transaction_isolation": "read committed",
    # A server that hangs in mid-transaction must not hold its locks for long.
    "idle_in_transaction_session_timeout": f"{STATEMENT_SECONDS}s",
}

BUSY = ORDINARY | {
    # The busy statements are short index look-ups, which would take longer to plan than to run.
    "plan_cache_mode": "force_generic_plan",
    # The plan is kept, so one that was made while a table was empty must still use its index.
    # For the same reason, these statements join an array of keys through `lateral (... limit 1)`.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
}

ANALYSTS = ORDINARY | {
    # An analyst's statement reads many rows, so it is worth planning for its own arguments.
    "plan_cache_mode": "force_custom_plan",
    "default_transaction_read_only": "on",
    "statement_timeout": f"{ANALYSTS_SECONDS}s",
    "idle_in_transaction_session_timeout": "60s",
    "work_mem": "64MB",
    "datestyle": "ISO",
    "extra_float_digits": "1",
}


_SET = "select set_config(name, value, $2) from json_each_text($1) as each (name, value)"
# A statement outside a transaction gets the role's defaults. This lists those that must change.
_NEEDED_DEFAULTS = """
    select format('ALTER ROLE %I SET %s = %L', session_user, name, wanted)
    from (values
        ('default_transaction_isolation', 'read committed', '{repeatable read,serializable}'),
        ('synchronous_commit', 'on', '{off}')
    ) as needs (name, wanted, refused)
    where current_setting(name) = any(refused::text[])
"""


async def prepare(settings: dict[str, str], connection: RawConnection) -> None:
    """For a connection whose session is ours until we close it."""
    await _prepare_client(connection)
    # A reply promises a durable commit, whatever the database's default is.
    await connection.execute(
        "select set_config('synchronous_commit', 'on', false)"
        " where current_setting('synchronous_commit') = 'off'"
    )
    # Not start-up parameters, which a pooler such as PgBouncer refuses.
    await connection.execute(_SET, settings, False)


async def prepare_pooled(connection: RawConnection) -> None:
    """Behind a pooler in transaction mode, a setting of the session would go to other clients."""
    await _prepare_client(connection)
    if changes := [change for (change,) in await connection.fetch(_NEEDED_DEFAULTS)]:
        raise ValueError(
            "with pgbouncer=true the role's defaults must suit Puzzlery. "
            f"Run `{'; '.join(changes)}`, and have the pooler reconnect"
        )


async def begin_pooled(settings: dict[str, str], connection: Connection) -> None:
    """Give one transaction what `prepare` gives a session."""
    # A cursor needs a named statement, and another client may have left one of the same name.
    await connection.execute("deallocate all")
    await connection.execute(_SET, settings, True)


async def lift_time_limits(connection: Connection) -> None:
    """For the rest of this transaction, which may read or write a whole site."""
    # Through pg_settings, because transaction_timeout exists only from PostgreSQL 17.
    await connection.execute(
        """
        select set_config(name, '0', true) from pg_settings where name in (
            'statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout'
        )
        """
    )


async def _prepare_client(connection: RawConnection) -> None:
    version = connection.get_server_version().major
    if version < _OLDEST_POSTGRES:
        raise ValueError(f"it is PostgreSQL {version}, and {_OLDEST_POSTGRES} or later is needed")
    if connection.get_settings().server_encoding != "UTF8":
        raise ValueError("its encoding is not UTF8")
    encode, decode = english_json, msgspec.json.decode
    await connection.set_type_codec(
        "json", schema="pg_catalog", format="binary", encoder=encode, decoder=decode
    )
    await connection.set_type_codec(
        "jsonb",
        schema="pg_catalog",
        format="binary",
        encoder=lambda value: _JSONB_VERSION + encode(value),
        decoder=lambda data: decode(data[1:]),
    )
