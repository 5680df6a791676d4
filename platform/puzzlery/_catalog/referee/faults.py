"""Faults in games' code: logged for the host, and stored so that any server's studio shows them."""

import asyncio
import datetime as dt
import logging

from puzzlery._base.calendar import Clock
from puzzlery._base.db.pool import Database
from puzzlery._base.errors import UnavailableError
from puzzlery._base.games import BrokenGameError
from puzzlery._base.wire.operations import GameFault

SHOWN_FOR = dt.timedelta(days=1)
# Every player may meet the same fault, and one report of it is enough.
_REPEAT_AFTER = dt.timedelta(minutes=10)

_log = logging.getLogger(__name__)


class GameFaults:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._noted: dict[tuple[str, str], dt.datetime] = {}
        self._writes: set[asyncio.Task[None]] = set()

    def note(self, error: BrokenGameError) -> None:
        """It does not wait for the database."""
        key, now = (error.game, error.step), self._clock()
        if key in self._noted and abs(now - self._noted[key]) < _REPEAT_AFTER:
            return
        self._noted[key] = now
        _log.error("%s", error, exc_info=error.__cause__)
        write = asyncio.create_task(self._store(error, now))
        self._writes.add(write)
        write.add_done_callback(self._writes.discard)

    async def recent(self) -> list[GameFault]:
        """The latest fault in each step of each game."""
        await self.flush()
        now = self._clock()
        async with self._database.connection() as connection:
            rows = await connection.fetch(
                """
                select game, step, cause, seen_at from game_faults
                where seen_at between $1 and $2 order by game, step
                """,
                now - SHOWN_FOR,
                now + SHOWN_FOR,
            )
        return [GameFault(*row) for row in rows]

    async def flush(self) -> None:
        if self._writes:
            await asyncio.wait(self._writes)

    async def _store(self, error: BrokenGameError, now: dt.datetime) -> None:
        try:
            async with self._database.connection() as connection:
                await connection.execute(
                    """
                    insert into game_faults values ($1, $2, $3, $4)
                    on conflict (game, step) do update set cause = $3, seen_at = $4
                    """,
                    error.game,
                    error.step,
                    error.cause,
                    now,
                )
        except UnavailableError:
            self._noted.pop((error.game, error.step), None)
