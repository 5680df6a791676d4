"""Requests that need the same kind of thing at once share one trip to the database.

Nothing is cached. A request joins only a trip that has yet to start, so it sees every commit made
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
        self._trips: set[asyncio.Task[None]] = set()

    def __call__(
        self,
        work: Callable[[Owner, Sequence[Item]], Awaitable[Sequence[Result]]],
        item: Item,
        group: Hashable = None,
    ) -> Awaitable[Result]:
        """`work` gives a result for each item, in order. It only ever gets those of one group."""
        key = work, group
        if key not in self._waiting:
            self._waiting[key] = []
            trip = asyncio.create_task(self._run(work, key))
            self._trips.add(trip)
            trip.add_done_callback(self._trips.discard)
        reply: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting[key].append((item, reply))
        return reply

    async def stop(self) -> None:
        for trip in self._trips:
            trip.cancel()
        await asyncio.gather(*self._trips, return_exceptions=True)

    async def _run(self, work: Callable[..., Awaitable[Sequence[Any]]], key: Hashable) -> None:
        waiting = self._waiting[key]
        try:
            while batch := waiting[:_MAX_BATCH]:
                try:
                    results = await work(self._owner, [item for item, _ in batch])
                except Exception as error:
                    # Those behind would meet the same outage, each after a wait of its own.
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
