"""Requests that need the same kind of thing at once share one batched query.

Nothing is cached. A request joins only a batch that has not started, so it sees every commit made
before it arrived.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, Generic, TypeVar

from puzzlery._base.errors import UnavailableError

Owner = TypeVar("Owner")
Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_BATCH = 200

_Waiting = list[tuple[Any, "asyncio.Future[Any]"]]


class Batcher(Generic[Owner]):
    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._waiting: dict[Hashable, _Waiting] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def __call__(
        self,
        work: Callable[[Owner, Sequence[Item]], Awaitable[Sequence[Result]]],
        item: Item,
        group: Hashable = None,
    ) -> Awaitable[Result]:
        """`work` gives a result for each item, in order. A batch holds items of one group only."""
        key = work, group
        if key not in self._waiting:
            self._waiting[key] = []
            task = asyncio.create_task(self._run(work, key))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        reply: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting[key].append((item, reply))
        return reply

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _run(self, work: Callable[..., Awaitable[Sequence[Any]]], key: Hashable) -> None:
        waiting = self._waiting[key]
        try:
            while batch := waiting[:_MAX_BATCH]:
                try:
                    results = await work(self._owner, [item for item, _ in batch])
                except Exception as error:
                    # In an outage, fail the later batches too, or each would wait in its turn.
                    failed = waiting if isinstance(error, UnavailableError) else batch
                    for _, reply in failed:
                        if not reply.done():
                            reply.set_exception(error)
                    del waiting[: len(failed)]
                    continue
                for (_, reply), result in zip(batch, results, strict=True):
                    if not reply.done():
                        reply.set_result(result)
                del waiting[: len(batch)]
        finally:
            for _, reply in self._waiting.pop(key):
                reply.cancel()
