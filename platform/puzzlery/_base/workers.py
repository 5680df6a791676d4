"""Threads for a game's code, so that however slow it is the event loop keeps turning."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from puzzlery._base.errors import UnavailableError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# How long work waits behind other work before it gets a thread of its own.
_PATIENCE_SECONDS = 0.02


class LaneFullError(UnavailableError):
    def __init__(self) -> None:
        super().__init__("The site is too busy to do this now. Try again shortly.")


class Lane:
    """A thread takes whatever is waiting, since waking one costs more than most moves do."""

    def __init__(self, name: str, threads: int, most_waiting: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._idle_threads = self._threads = threads
        self._most_waiting = most_waiting
        self._jobs: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._done: deque[tuple[asyncio.Future[Any], Any, BaseException | None]] = deque()
        self._is_delivering = self._is_watching = False
        self._given = self.waiting = 0

    async def __call__(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self.waiting >= self._most_waiting:
            raise LaneFullError
        loop = asyncio.get_running_loop()
        reply: asyncio.Future[T] = loop.create_future()
        self._jobs.append((partial(work, *arguments), reply))
        self._given += 1
        self.waiting += 1
        try:
            self._staff(loop)
            return await reply
        finally:
            self.waiting -= 1

    def stop(self) -> None:
        while job := _next(self._jobs):
            job[1].cancel()
        self._executor.shutdown(wait=False, cancel_futures=True)

    def _staff(self, loop: asyncio.AbstractEventLoop, *, overdue: bool = False) -> None:
        if self._jobs and self._idle_threads and (overdue or self._idle_threads == self._threads):
            self._executor.submit(self._work, loop)
            self._idle_threads -= 1
        if self._jobs and self._idle_threads and not self._is_watching:
            self._is_watching = True
            loop.call_later(_PATIENCE_SECONDS, self._look_again, loop, self._given)

    def _look_again(self, loop: asyncio.AbstractEventLoop, given_then: int) -> None:
        self._is_watching = False
        self._staff(loop, overdue=len(self._jobs) > self._given - given_then)

    def _work(self, loop: asyncio.AbstractEventLoop) -> None:
        """In a thread, until nothing is waiting."""
        try:
            while job := _next(self._jobs):
                work, reply = job
                try:
                    self._done.append((reply, None if reply.cancelled() else work(), None))
                except StopIteration as error:  # A future cannot hold one.
                    self._done.append((reply, None, RuntimeError(repr(error))))
                except BaseException as error:
                    self._done.append((reply, None, error))
                if not self._is_delivering:
                    self._is_delivering = True
                    loop.call_soon_threadsafe(self._deliver)
        finally:
            loop.call_soon_threadsafe(self._rest, loop)

    def _deliver(self) -> None:
        self._is_delivering = False
        while done := _next(self._done):
            reply, result, error = done
            if reply.done():
                continue
            if error is None:
                reply.set_result(result)
            else:
                reply.set_exception(error)

    def _rest(self, loop: asyncio.AbstractEventLoop) -> None:
        self._idle_threads += 1
        self._staff(loop)


def _next(queue: deque[T]) -> T | None:
    try:
        return queue.popleft()
    except IndexError:
        return None


class Workers:
    """Separate lanes, so that thinking never holds up a plain move, nor a tool either."""

    def __init__(self) -> None:
        self.quick = Lane("quick", threads=4, most_waiting=2_000)
        self.slow = Lane("slow", threads=2, most_waiting=200)
        # Anyone may call a tool, so together they get one thread and a short queue.
        self.tools = Lane("tools", threads=1, most_waiting=16)
        # All clubs share one thread, and none holds a connection while it waits for it.
        self.clubs = Lane("clubs", threads=1, most_waiting=64)
        self._games: dict[str, Lane] = {}

    def of_game(self, slug: str) -> Lane:
        """For generating, parsing and thinking, so that a slow game holds up only itself."""
        if slug not in self._games:
            self._games[slug] = Lane(slug, threads=2, most_waiting=200)
        return self._games[slug]

    def stop(self) -> None:
        for lane in (self.quick, self.slow, self.tools, self.clubs, *self._games.values()):
            lane.stop()
