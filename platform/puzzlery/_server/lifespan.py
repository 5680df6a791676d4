"""A worker's life: it opens the site, runs the background jobs, and closes both when it stops."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from litestar import Litestar

from puzzlery._base.calendar import Clock
from puzzlery._base.errors import UnavailableError
from puzzlery._base.settings import Settings
from puzzlery._features.accounts.ranking import apply_rank_setting
from puzzlery._features.operations.traffic import Traffic
from puzzlery._features.operations.worker_metrics import WorkerMetrics
from puzzlery._features.site import Site, open_site
from puzzlery._features.studio.history.mirror import Mirror
from puzzlery._server import jobs
from puzzlery._server.outage_log import OutageLog

_DRAIN_SECONDS = 2
_POLL_SECONDS = 0.05

_log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(app: Litestar) -> AsyncIterator[None]:
    """The jobs stop after the last request, since a completion waits for the commit job."""
    state = app.state
    async with AsyncExitStack() as stack:
        state.site = site = await _open_when_possible(stack, state.settings, state.clock)
        state.outage_log = OutageLog()
        state.cookie_id = site.public_id
        state.metrics = metrics = WorkerMetrics(state.traffic, state.metrics_folder)
        git_mirror = stack.enter_context(closing(Mirror()))
        await stack.enter_async_context(jobs.running_jobs(site, jobs.all_jobs(metrics, git_mirror)))
        yield
        await _drain_requests(state.traffic)


async def _open_when_possible(stack: AsyncExitStack, settings: Settings, clock: Clock) -> Site:
    """Wait for the database. A worker that gave up would stop the whole server."""
    while True:
        try:
            async with AsyncExitStack() as attempt:
                site = await attempt.enter_async_context(open_site(settings, clock))
                await apply_rank_setting(site)
                # So that even the first page about a fault has the site's own name.
                async with site.database.connection() as connection:
                    await site.revisions.production(connection)
                stack.push_async_exit(attempt.pop_all())
                return site
        except UnavailableError as error:
            _log.warning("A worker is waiting to start. %s", error.for_host())
            await asyncio.sleep(jobs.RETRY_SECONDS)


async def _drain_requests(traffic: Traffic) -> None:
    """Wait for requests whose clients have left. granian has waited only for the others."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_SECONDS):
            while traffic.in_flight:  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
