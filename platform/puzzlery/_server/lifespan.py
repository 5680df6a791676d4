"""A worker's life: it opens the site, keeps the background jobs going, and stops in good order."""

import asyncio
import logging
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from types import FrameType

from puzzlery._base.calendar import Clock
from puzzlery._base.errors import UnavailableError
from puzzlery._base.settings import Settings
from puzzlery._features.accounts.ranking import apply_rank_setting
from puzzlery._features.operations import day_change
from puzzlery._features.site import Site, open_site
from puzzlery._features.studio.backfill import running as backfills
from puzzlery._features.studio.history import mirror

Job = Callable[[Site], Awaitable[None]]

RETRY_SECONDS = 1.0

_log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(settings: Settings, clock: Clock, *more_jobs: Job) -> AsyncIterator[Site]:
    """granian leaves this only after the last request, so the jobs outlive those that need them."""
    jobs: tuple[Job, ...] = (
        lambda site: site.committer.run(),
        lambda site: site.reporter.run(),
        day_change.keep_up,
        backfills.keep_up,
        mirror.keep_up,
        *more_jobs,
    )
    async with AsyncExitStack() as stack:
        site = await _open_when_possible(stack, settings, clock)
        _hear_sigterm(site.stopping)
        group = await stack.enter_async_context(asyncio.TaskGroup())
        tasks = [group.create_task(_keep_going(job, site)) for job in jobs]
        yield site
        # Again and again, since a job whose rollback fails would swallow a cancellation.
        while [task for task in tasks if task.cancel()]:
            await asyncio.wait(tasks, timeout=RETRY_SECONDS)


async def _open_when_possible(stack: AsyncExitStack, settings: Settings, clock: Clock) -> Site:
    """A worker that gave up because the database is away would stop the whole server."""
    while True:
        try:
            async with AsyncExitStack() as attempt:
                site = await attempt.enter_async_context(open_site(settings, clock))
                await apply_rank_setting(site)
                stack.push_async_exit(attempt.pop_all())
                return site
        except UnavailableError as error:
            _log.warning("A worker is waiting to start. %s", error)
            await asyncio.sleep(RETRY_SECONDS)


async def _keep_going(job: Job, site: Site) -> None:
    while True:
        try:
            return await job(site)
        except Exception:
            _log.exception("A background job failed, and will be started again.")
            await asyncio.sleep(RETRY_SECONDS)


def _hear_sigterm(stopping: asyncio.Event) -> None:
    """As well as granian, which tells the application nothing until its requests have ended."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop, granians = asyncio.get_running_loop(), signal.getsignal(signal.SIGTERM)

    def hear(number: int, frame: FrameType | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stopping.set)
        if callable(granians):
            granians(number, frame)

    signal.signal(signal.SIGTERM, hear)
