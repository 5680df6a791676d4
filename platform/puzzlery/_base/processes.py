"""Worker processes for long computations, which in a thread would hold Python's lock."""

import asyncio
import heapq
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import count
from typing import TypeVar, TypeVarTuple

from puzzlery._base.workers import LaneFullError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

PROCESSES = 2
MOST_WAITING = 200
# The system then gives the processor to requests first.
_NICENESS = 10


class Processes:
    """None is started until it is needed. The work and its result must be picklable."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._idle = PROCESSES
        # The executor's own queue has no priorities, so work waits here for its turn.
        self._waiting: list[tuple[bool, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    async def __call__(
        self, work: Callable[[*Arguments], T], *arguments: *Arguments, urgent: bool = False
    ) -> T:
        """Urgent work goes ahead of all other waiting work, and is counted apart from it."""
        await self._take_turn(urgent)
        executor = self._executor = self._executor or _new_executor()
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, work, *arguments)
        except BrokenProcessPool:  # A process was killed, perhaps for lack of memory.
            if self._executor is executor:
                self._executor = None
            raise LaneFullError from None
        finally:
            self._pass_turn()

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)

    async def _take_turn(self, urgent: bool) -> None:
        if self._idle:
            self._idle -= 1
            return
        if sum(can_wait != urgent for can_wait, _, _ in self._waiting) >= MOST_WAITING:
            raise LaneFullError
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (not urgent, next(self._arrivals), turn))
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # Its turn had just come.
                self._pass_turn()
            raise

    def _pass_turn(self) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._idle += 1


def _new_executor() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _set_up_process)


def _set_up_process() -> None:
    os.nice(_NICENESS)
    # Ctrl-C reaches the whole process group. The server finishes its requests and then ends this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
