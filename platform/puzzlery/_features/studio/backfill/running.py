"""Running backfills, a small step at a time. Any server may take the next step."""

import logging
from contextlib import suppress

import asyncpg

from puzzlery._base.errors import ConflictError, PuzzleryError, UnavailableError
from puzzlery._features.site import Site
from puzzlery._features.studio.backfill import boards, jobs, stats
from puzzlery._features.studio.backfill.jobs import Job, OvertakenError

# Lets waiting players have the locks, and the processor, between steps.
REST_SECONDS = 0.01
MAX_TRIES = 3
_PASSING = (OvertakenError, asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError)

_log = logging.getLogger(__name__)


async def step(site: Site) -> bool:
    """False if there is nothing for this process to do."""
    async with site.database.connection() as connection:
        job = await jobs.lease(connection)
    if job is None:
        return False
    try:
        await _advance(site, job)
    except _PASSING:
        async with site.database.connection() as connection:
            await jobs.release(connection, job)
    except UnavailableError:
        raise
    except Exception:
        _log.exception("A step of backfill %d failed.", job.id)
        with suppress(*_PASSING):
            await _give_up_in_time(site, job.id)
    return True


async def _give_up_in_time(site: Site, job_id: int) -> None:
    """Jobs run one at a time, so one that cannot go on must make way."""
    async with site.database.connection() as connection:
        failures = await jobs.count_failure(connection, job_id)
        job = await jobs.by_id(connection, job_id)
    if failures < MAX_TRIES or job.phase == "ended":
        return
    async with jobs.advancing(site.database, job) as connection:
        job.error = job.error or (
            f"It stopped at an unexpected error, after {MAX_TRIES} tries. "
            "The server's log has the cause. Once that is mended, start it again."
        )
        if job.phase == "clearing" or failures > MAX_TRIES:
            job.phase = "ended"  # Even tidying up fails.
        else:
            await (boards if job.section == "leaderboards" else stats).abandon(connection, job)


async def _advance(site: Site, job: Job) -> None:
    builder = boards if job.section == "leaderboards" else stats
    async with site.database.connection() as connection:
        content = (await site.revisions.get(connection, job.revision_id)).content
        production = (await site.revisions.production(connection)).content
    if job.phase == "clearing":
        await builder.finish(site, job, content)
        return
    try:
        if job.target.fingerprint(production) != job.target.fingerprint(content):
            raise ConflictError(f"A deploy changed {job.stable_id} meanwhile. Start it again.")
        await (builder.read if job.phase == "reading" else builder.finish)(site, job, content)
    except UnavailableError:
        raise
    except PuzzleryError as refusal:
        async with jobs.advancing(site.database, job) as connection:
            job.error = str(refusal)
            await builder.abandon(connection, job)
