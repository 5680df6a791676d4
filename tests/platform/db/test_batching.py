import asyncio

import pytest

from puzzlery._base.db.batching import Batcher
from puzzlery._base.errors import UnavailableError
from support.sites import in_own_thread


def test_a_request_never_shares_a_batch_that_began_before_it():
    async def scenario():
        batches, may_return = [], asyncio.Event()

        async def work(_, items):
            batches.append(list(items))
            await may_return.wait()
            return [item * 2 for item in items]

        gather = Batcher(None)
        replies = [gather(work, 1), gather(work, 2), gather(work, 9, group="apart")]
        await asyncio.sleep(0)
        replies += [gather(work, 3), gather(work, 4)]
        gather(work, 5).cancel()
        may_return.set()
        return await asyncio.gather(*replies), sorted(batches)

    assert in_own_thread(scenario()) == ([2, 4, 18, 6, 8], [[1, 2], [3, 4, 5], [9]])


@pytest.mark.parametrize(("error", "later"), [(ValueError(), int), (UnavailableError(""), None)])
def test_a_fault_fails_its_own_batch_and_an_outage_fails_all_who_wait(error, later):
    async def scenario():
        async def work(_, items):
            await asyncio.sleep(0)
            if items == [1]:
                raise error
            return items

        gather = Batcher(None)
        first = gather(work, 1)
        await asyncio.sleep(0)
        replies = await asyncio.gather(first, gather(work, 2), return_exceptions=True)
        return [*map(type, replies), await gather(work, 3)]

    assert in_own_thread(scenario()) == [type(error), later or type(error), 3]
