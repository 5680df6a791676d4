"""Work in a game's code that requests share, and wait for only briefly."""

import asyncio
import datetime as dt
import logging
import time
from collections.abc import Awaitable, Callable

from puzzlery._base.calendar import Clock
from puzzlery._base.errors import UnavailableError
from puzzlery._base.games import BrokenGameError
from puzzlery._base.workers import LaneFullError

# How long a request will still wait for an attempt, after it begins or is renewed.
PATIENCE_SECONDS = 3.0
# Up to this, a delay is no fault, since any game may be slow on a machine that has just started.
STUCK_SECONDS = 30.0
_RETRY_AFTER = dt.timedelta(seconds=30)

_log = logging.getLogger(__name__)


class Attempt:
    """It starts at once, and goes on in the background when requests stop waiting."""

    def __init__(
        self,
        game: str,
        work: Callable[[], Awaitable[object]],
        clock: Clock,
        on_fault: Callable[[BrokenGameError], None],
        *,
        is_slow: bool = False,
    ) -> None:
        """No request waits for work that is known to be slow."""
        self._game = game
        self._work = work
        self._clock = clock
        self._on_fault = on_fault
        self._is_slow = is_slow
        self._began = self._renewed_at = time.monotonic()
        self._tried_at = clock()
        self._fault: BrokenGameError | None = None
        self._is_late = False
        self.task = asyncio.create_task(self._run())

    @property
    def is_done(self) -> bool:
        """Whether the work has succeeded."""
        return self.task.done() and not (self._fault or self.task.exception())

    @property
    def is_expected(self) -> bool:
        """Whether the work is likely to end soon. That of a game which has failed before is not."""
        is_hopeful = not (self.task.done() or self._is_slow or self._fault)
        return is_hopeful and self._patience_left() > 0

    def renew(self) -> None:
        self._renewed_at = time.monotonic()

    def _patience_left(self) -> float:
        return self._renewed_at + PATIENCE_SECONDS - time.monotonic()

    async def wait(self) -> BrokenGameError | None:
        """Why the work is not done, or None if it is. Raises if the database is away."""
        if self._is_due_again():
            self._tried_at = self._clock()
            if self.task.exception():
                self._began = self._renewed_at = time.monotonic()
            self.task = asyncio.create_task(self._run())
        task = self.task
        while task is self.task and self.is_expected:
            await asyncio.wait([task], timeout=self._patience_left())
        if task.done():
            task.result()
            return self._fault
        if self._fault:
            return self._fault
        late = BrokenGameError(self._game, "opening", "Its puzzle is taking long to prepare.")
        if not self._is_late:
            self._is_late = True
            _log.warning("The game %s is still preparing a puzzle, which is left out.", self._game)
        if time.monotonic() - self._began > STUCK_SECONDS:
            self._on_fault(late)
        return late

    def _is_due_again(self) -> bool:
        if not self.task.done():
            return False
        if self.task.exception():
            return True
        return self._fault is not None and abs(self._clock() - self._tried_at) > _RETRY_AFTER

    async def _run(self) -> None:
        try:
            await self._work()
            self._fault = None
        except Exception as error:
            self._fault = fault_of(self._game, error)
            self._on_fault(self._fault)


def fault_of(game: str, error: Exception) -> BrokenGameError:
    """Raises the error again if it is the whole site's rather than this game's."""
    if isinstance(error, BrokenGameError):
        return error
    if isinstance(error, UnavailableError) and not isinstance(error, LaneFullError):
        raise error
    fault = BrokenGameError(game, "opening", repr(error))
    fault.__cause__ = error
    return fault
