"""Threads for a game's code, so that however slow it is the event loop keeps turning."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from puzzlery._errors import UnavailableError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Lane:
    def __init__(self, name: str, threads: int, most_waiting: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._most_waiting = most_waiting
        self.waiting = 0

    async def __call__(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self.waiting >= self._most_waiting:
            raise UnavailableError("The site is too busy to do this now. Try again shortly.")
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._executor, work, *arguments
            )
        finally:
            self.waiting -= 1

    def stop(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class Workers:
    """Separate lanes, so that thinking never holds up a plain move, nor a tool either."""

    def __init__(self) -> None:
        self.quick = Lane("quick", threads=4, most_waiting=2_000)
        self.slow = Lane("slow", threads=2, most_waiting=200)
        # Anyone may call a tool, so together they get one thread and a short queue.
        self.tools = Lane("tools", threads=1, most_waiting=16)

    def stop(self) -> None:
        for lane in (self.quick, self.slow, self.tools):
            lane.stop()
