"""Every background job, and the one loop that repeats, retries and logs them."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from puzzlery._base.errors import PuzzleryError, UnavailableError
from puzzlery._features.clean_up import sweeping
from puzzlery._features.operations import day_change
from puzzlery._features.operations.worker_metrics import WorkerMetrics
from puzzlery._features.publishing.webhooks import sending, upkeep
from puzzlery._features.site import Site
from puzzlery._features.studio.history import mirror
from puzzlery._history import recomputing
from puzzlery._history.backfill import backfilling as backfills
from puzzlery._results.badges import rarity

RETRY_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Job(NamedTuple):
    """Every worker runs every job, so a step must be safe to run in several places at once."""

    name: str
    # Does one piece of work. It returns True if there may be more to do at once.
    step: Callable[[Site], Awaitable[bool | None]]
    # The pause after a step that left nothing to do.
    idle_seconds: float | Callable[[Site], float] = 0
    # The pause after any other step, in which players get the locks and the processor.
    rest_seconds: float = 0
    # The pause before the first step, so that a starting site has the processor to itself.
    start_seconds: float = 0
    # If it is set, the pause doubles with each failure in a row, up to this.
    longest_retry_seconds: float = 0
    # How many steps one worker runs at a time.
    concurrency: int = 1


# There are two at a time, so that one evaluates while the other waits for the disk.
COMMIT = Job("commit", lambda site: site.committer.step(), concurrency=2)


async def _count_badges(site: Site) -> None:
    async with site.database.connection() as connection:
        await site.rarity.count_ahead(connection)


def all_jobs(metrics: WorkerMetrics, git_mirror: mirror.Mirror) -> list[Job]:
    return [
        COMMIT,
        Job("refused words", lambda site: site.reporter.step()),
        Job("day change", day_change.catch_up, idle_seconds=day_change.seconds_until_next_step),
        Job(
            "tomorrow's puzzles",
            lambda site: site.filler.prepare_tomorrow(),
            idle_seconds=600,
            start_seconds=60,
        ),
        Job(
            "backfills",
            backfills.step,
            idle_seconds=2,
            rest_seconds=backfills.REST_SECONDS,
            start_seconds=2,
        ),
        Job("recomputing", recomputing.step, idle_seconds=1, rest_seconds=0.01, start_seconds=1),
        # Apart, since it may read every play and must not keep a merge waiting.
        Job(
            "recomputing site stats",
            partial(recomputing.step, site=True),
            idle_seconds=2,
            start_seconds=2,
        ),
        Job(
            "git history",
            git_mirror.step,
            idle_seconds=mirror.LOOK_EVERY_SECONDS,
            start_seconds=mirror.LOOK_EVERY_SECONDS,
            longest_retry_seconds=mirror.LONGEST_WAIT_SECONDS,
        ),
        # There are two at a time, so that a slow receiver does not keep the others waiting.
        Job("webhooks", sending.step, idle_seconds=1, start_seconds=1, concurrency=2),
        Job("webhook backlog", upkeep.trim_backlog, idle_seconds=60, start_seconds=5),
        Job("clean-up", sweeping.step, idle_seconds=3600, rest_seconds=0.5, start_seconds=300),
        Job("badge rarity", _count_badges, idle_seconds=rarity.LOOK_EVERY_SECONDS, start_seconds=1),
        Job("metrics sharing", metrics.step, idle_seconds=1),
    ]


@asynccontextmanager
async def running_jobs(site: Site, jobs: Iterable[Job]) -> AsyncIterator[None]:
    tasks = [
        asyncio.create_task(_repeat(job, site), name=job.name)
        for job in jobs
        for _ in range(job.concurrency)
    ]
    try:
        yield
    finally:
        # Cancel until all have ended, since a step whose rollback fails swallows a cancellation.
        while [task for task in tasks if task.cancel()]:
            await asyncio.wait(tasks, timeout=RETRY_SECONDS)


async def _repeat(job: Job, site: Site) -> None:
    pause = job.start_seconds
    last_failure: str | None = None
    while True:
        await asyncio.sleep(pause)
        try:
            pause = job.rest_seconds if await job.step(site) else _idle_seconds(job, site)
            last_failure = None
        except Exception as error:
            failure = error.for_host() if isinstance(error, UnavailableError) else str(error)
            if not isinstance(error, PuzzleryError):
                _log.exception("The job '%s' failed, and will be tried again.", job.name)
            elif failure != last_failure:
                # An outage is logged once, and not at every try.
                _log.warning("The job '%s' will be tried again. %s", job.name, failure)
            last_failure = failure
            doubled = min(2 * pause, job.longest_retry_seconds)
            pause = max(RETRY_SECONDS, _idle_seconds(job, site), doubled)


def _idle_seconds(job: Job, site: Site) -> float:
    return job.idle_seconds(site) if callable(job.idle_seconds) else job.idle_seconds
