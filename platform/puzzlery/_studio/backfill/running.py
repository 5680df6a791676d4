"""Running backfills, a small step at a time. Any server may take the next step."""

import asyncio
import logging
from contextlib import suppress

import asyncpg

from puzzlery._errors import ConflictError, PuzzleryError, UnavailableError
from puzzlery._site.site import Site
from puzzlery._studio.backfill import boards, jobs, stats
from puzzlery._studio.backfill.jobs import Job, OvertakenError

_LOOK_EVERY_SECONDS = 2
# Lets waiting players have the locks, and the processor, between steps.
REST_SECONDS = 0.01
_PASSING = (OvertakenError, asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError)

_log = logging.getLogger(__name__)


async def keep_up(site: Site) -> None:
    """Run until cancelled."""
    busy = False
    while True:
        await asyncio.sleep(REST_SECONDS if busy else _LOOK_EVERY_SECONDS)
        busy = False
        try:
            with suppress(UnavailableError):
                busy = await step(site)
        except Exception:
            _log.exception("A backfill's step failed, and will be tried again.")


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
    return True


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
