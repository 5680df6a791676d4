"""Requests that wait for something to happen."""

import asyncio
from collections.abc import Awaitable, Callable

from puzzlery._base.errors import UnavailableError

# Half of a process's requests, so that waiting never crowds out playing.
MAX_WAITING = 500
_LONGEST_WAIT_SECONDS = 8


class LongPolls:
    def __init__(self, stopping: asyncio.Event) -> None:
        self._stopping = stopping
        self.waiting = 0

    async def wait_until(self, has_happened: Callable[[], Awaitable[bool]], every: float) -> None:
        """Looks every so many seconds, and gives up in time for any proxy."""
        for _ in range(round(_LONGEST_WAIT_SECONDS / every)):
            if await has_happened() or not await self.pause(every):
                return

    async def pause(self, seconds: float) -> bool:
        """False if the server is stopping, when the request should be answered at once."""
        if self.waiting >= MAX_WAITING:
            raise UnavailableError("Too many players are waiting just now. Try again shortly.")
        self.waiting += 1
        try:
            async with asyncio.timeout(seconds):
                await self._stopping.wait()
        except TimeoutError:
            return True
        else:
            return False
        finally:
            self.waiting -= 1
