"""Every analyst's statement runs here, apart from play."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from puzzlery._base.db.faults import cause_of
from puzzlery._base.db.pool import Connection
from puzzlery._base.db.session import ANALYSTS_SECONDS
from puzzlery._base.errors import DatabaseUnavailableError, InvalidError
from puzzlery._features.site import Site

# The completions that analytics counts, as `c`.
COUNTED = """
    c.kind in ('daily', 'archive') and not c.voided
    and c.puzzle_id <> all(array(select id from puzzles where voided))
"""
# A nameless player holds a deleted player's plays, or those that a merge had twice. It is not a
# newcomer, and it cannot come back.
IS_NAMELESS = "(player_id in (select id from players where deleted))"


@asynccontextmanager
async def reading(site: Site) -> AsyncIterator[Connection]:
    """One read-only snapshot, from the analysts' own pool."""
    async with site.analysts_database.snapshot() as connection:
        try:
            yield connection
        except asyncpg.QueryCanceledError:
            message = f"This took over {ANALYSTS_SECONDS} seconds, the limit. Choose fewer days."
            raise InvalidError(message, field="from", code="time-limit") from None
        except asyncpg.NumericValueOutOfRangeError:
            raise InvalidError(
                "A number went beyond 1e308, or too near 0 to hold. Leave out the plays with "
                "such values, as with the filter `abs(points) < 1e9`.",
                field="filter",
            ) from None
        except asyncpg.SerializationError as error:
            raise DatabaseUnavailableError(cause_of(error)) from error
