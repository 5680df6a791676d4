"""Which database errors are outages, and how to describe one to the host."""

import socket
import ssl

import asyncpg

# The server is up, but cannot store anything. Some providers make a full database read-only.
WRITE_FAILURES = (
    asyncpg.DiskFullError,
    asyncpg.PostgresIOError,
    asyncpg.ReadOnlySQLTransactionError,
)
# Our prepared statements are missing, or another client's are there.
_POOLER_FAULTS = (asyncpg.InvalidSQLStatementNameError, asyncpg.DuplicatePreparedStatementError)

OUTAGES = (
    ConnectionError,
    TimeoutError,
    asyncpg.PostgresConnectionError,
    # What asyncpg raises for a query that is sent just as the server closes the connection.
    asyncpg.InternalClientError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.IdleInTransactionSessionTimeoutError,
    asyncpg.TransactionTimeoutError,
    *WRITE_FAILURES,
    *_POOLER_FAULTS,
)

# The first that fits is given.
_ADVICE: list[tuple[type[Exception] | tuple[type[Exception], ...], str]] = [
    (_POOLER_FAULTS, "For a pooler in transaction mode, add pgbouncer=true to the URL."),
    (asyncpg.InvalidAuthorizationSpecificationError, "Check the URL's user, password and sslmode."),
    (asyncpg.InvalidCatalogNameError, "Create that database, or correct its name in the URL."),
    (asyncpg.UndefinedObjectError, "Take that parameter out of the URL."),
    (socket.gaierror, "Check the host's name in the URL."),
    (ssl.SSLError, "Check the URL's sslmode and sslrootcert."),
    (FileNotFoundError, "Check that PostgreSQL is running, and any path in the URL."),
    (ConnectionRefusedError, "Check that PostgreSQL is running at the URL's host and port."),
]


def cause_of(error: BaseException) -> str:
    """One line, in PostgreSQL's own words, with advice if we have any."""
    if isinstance(error, asyncpg.PostgresError):
        # Not the error's details, which may quote a row.
        cause = f"{error.args[0] if error.args else 'no answer'} (SQLSTATE {error.sqlstate})"
    else:
        cause = str(error) or "no answer in time"
    advice = next((advice for kind, advice in _ADVICE if isinstance(error, kind)), "")
    return " ".join(f"{cause.rstrip('.')}. {advice}".split())
