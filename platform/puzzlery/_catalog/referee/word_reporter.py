"""Counting refused words, off the path of the move that was refused."""

import asyncio
import datetime as dt
from contextlib import suppress

from puzzlery._base.db.pool import Database
from puzzlery._base.errors import InvalidError, RateLimitError
from puzzlery._catalog.dictionaries import store
from puzzlery._catalog.dictionaries.alphabets import word_for
from puzzlery._catalog.players.rate_limits import Limit, RateLimits

MAX_WAITING_FROM_A_PLAYER = 500
REPORTS = Limit("refused words from this address", 600, dt.timedelta(hours=1))
_MAX_UNWRITTEN = 1_000


class Reporter:
    def __init__(self, database: Database, rate_limits: RateLimits) -> None:
        self._database = database
        self._rate_limits = rate_limits
        self._unwritten: asyncio.Queue[tuple[str, str, int, str]] = asyncio.Queue(_MAX_UNWRITTEN)

    @property
    def waiting(self) -> int:
        return self._unwritten.qsize()

    def report(self, list_name: str | None, refused: str, player_id: int, network: str) -> None:
        """It only queues the report, so the refusal goes on its way at once."""
        if list_name is not None:
            with suppress(InvalidError, asyncio.QueueFull):
                word = word_for(list_name, refused)
                self._unwritten.put_nowait((list_name, word, player_id, network))

    async def step(self) -> bool:
        """Wait for a report and write it. One that cannot be written is dropped."""
        report = await self._unwritten.get()
        try:
            with suppress(RateLimitError):
                await self._write(*report)
        finally:
            self._unwritten.task_done()
        return True

    async def _write(self, list_name: str, word: str, player_id: int, network: str) -> None:
        await self._rate_limits.count(REPORTS, network)
        async with self._database.connection() as connection:
            await store.add_report(
                connection, list_name, word, player_id, MAX_WAITING_FROM_A_PLAYER
            )
