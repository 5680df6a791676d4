"""Sharing out the work. Each worker process reads the same snapshot as the command's own."""

import asyncio
import datetime as dt
import gc
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from concurrent.futures import Executor, Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from typing import Any, NamedTuple, TypeVar

from puzzlery._base.errors import UnavailableError
from puzzlery._base.processes import new_executor
from puzzlery._base.settings import Settings
from puzzlery._features.verify.history import History
from puzzlery._features.verify.store import snapshot_of

T = TypeVar("T")
# It takes the history first. Its other arguments and its result must be picklable.
Job = Callable[..., Awaitable[T]]

# In a worker process, with all that its earlier jobs have cached.
_history: History | None = None


class _Source(NamedTuple):
    """What a worker needs in order to see the site as the command's own process does."""

    database_url: str
    snapshot_id: str
    timezone: str | None
    now: dt.datetime
    # The command's, since Python's default spends too long on collecting garbage.
    gc_threshold: int


class Workers:
    """Does each job in this process."""

    def __init__(self, history: History) -> None:
        self._history = history

    async def map(self, job: Job[T], parts: Iterable[tuple[Any, ...]]) -> AsyncIterator[T]:
        """The results, in the order of `parts`, each of which is one job's arguments."""
        for arguments in parts:
            yield await job(self._history, *arguments)


class _Processes(Workers):
    def __init__(self, executor: Executor, count: int, source: _Source) -> None:
        self._executor = executor
        # Enough that no process is idle, and so few that results do not pile up in memory.
        self._most_ahead = 2 * count
        self._source = source

    async def map(self, job: Job[T], parts: Iterable[tuple[Any, ...]]) -> AsyncIterator[T]:
        started: deque[Future[T]] = deque()
        for arguments in parts:
            started.append(self._executor.submit(_work, self._source, job, arguments))
            if len(started) > self._most_ahead:
                yield await asyncio.wrap_future(started.popleft())
        while started:
            yield await asyncio.wrap_future(started.popleft())


@asynccontextmanager
async def working(history: History, settings: Settings, count: int) -> AsyncIterator[Workers]:
    if count == 1:
        yield Workers(history)
        return
    snapshot_id, now = await history.snapshot.export(), history.calendar.now()
    source = _Source(
        settings.database_url, snapshot_id, settings.timezone, now, gc.get_threshold()[0]
    )
    executor = new_executor(count)
    try:
        yield _Processes(executor, count, source)
    except BrokenProcessPool:
        raise UnavailableError(
            "A worker process was killed, perhaps for lack of memory. Try --workers 1."
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


def _work(source: _Source, job: Job[T], arguments: tuple[Any, ...]) -> T:
    async def run() -> T:
        global _history
        async with snapshot_of(source.database_url, source.snapshot_id) as snapshot:
            _history = _history or await History.load(snapshot, source.timezone, source.now)
            _history.snapshot = snapshot
            return await job(_history, *arguments)

    gc.set_threshold(source.gc_threshold)
    return asyncio.run(run())
