import asyncio
import math

import pytest

from puzzlery._server.deadlines import Deadlines


def test_only_the_late_task_times_out_and_a_cancellation_stays_one():
    async def scenario():
        deadlines, arrival = Deadlines(), asyncio.Event()
        patient, cancelled, late = (
            asyncio.create_task(deadlines.wait_for(arrival.wait(), due))
            for due in (math.inf, math.inf, 0)
        )
        with pytest.raises(TimeoutError):
            await late
        cancelled.cancel()
        with pytest.raises(asyncio.CancelledError):
            await cancelled
        arrival.set()
        assert await patient is True

    asyncio.run(scenario())
