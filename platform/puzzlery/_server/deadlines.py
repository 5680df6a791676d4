"""One timer for the deadlines of many tasks.

Every move and completion waits for its body, and almost none is late. An `asyncio.timeout` for each
would cost them a thirtieth of their time.
"""

import asyncio
from collections.abc import Awaitable
from time import perf_counter
from typing import Any, TypeVar

T = TypeVar("T")

_CHECK_SECONDS = 0.25


class Deadlines:
    def __init__(self) -> None:
        self._due: dict[asyncio.Task[Any], float] = {}
        self._is_checking = False

    async def wait_for(self, work: Awaitable[T], due: float) -> T:
        """Raises TimeoutError soon after `perf_counter` has passed `due`."""
        task = asyncio.current_task()
        assert task is not None
        self._due[task] = due
        if not self._is_checking:
            self._check()
        try:
            return await work
        except asyncio.CancelledError:
            # Something else may have cancelled it too, such as a shutdown.
            if task not in self._due and not task.uncancel():
                raise TimeoutError from None
            raise
        finally:
            self._due.pop(task, None)

    def _check(self) -> None:
        now = perf_counter()
        for task in [task for task, due in self._due.items() if due < now]:
            del self._due[task]
            task.cancel()
        self._is_checking = bool(self._due)
        if self._is_checking:
            asyncio.get_running_loop().call_later(_CHECK_SECONDS, self._check)
