import asyncio
import threading

from puzzlery._base.workers import Lane
from support.sites import in_own_thread


def test_each_job_gets_its_own_outcome_and_a_stuck_one_holds_up_no_other():
    released, ran = threading.Event(), []

    async def scenario():
        lane = Lane("test", threads=2, most_waiting=300)
        stuck = asyncio.ensure_future(lane(released.wait, 30))
        dropped = asyncio.ensure_future(lane(ran.append, "dropped"))
        others = [lane(divmod, 100, number) for number in range(200)] + [lane(next, iter(()))]
        outcomes = asyncio.gather(*others, return_exceptions=True)
        await asyncio.sleep(0)
        dropped.cancel()
        first, *quotients, last = await outcomes
        assert (type(first), type(last)) == (ZeroDivisionError, RuntimeError)
        assert quotients == [divmod(100, number) for number in range(1, 200)]
        assert (stuck.done(), ran) == (False, [])
        released.set()
        assert (await stuck, await lane(int, "7"), lane.waiting) == (True, 7, 0)
        lane.stop()

    in_own_thread(scenario())
