"""Running backfills, a small step at a time. Any server may take the next step."""

import logging
from contextlib import suppress

import asyncpg

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError, PuzzleryError, UnavailableError
from puzzlery._base.wire.backfill import Backfill
from puzzlery._catalog.catalog import Catalog
from puzzlery._history import queue
from puzzlery._history.backfill import boards, jobs, recomputed
from puzzlery._history.backfill.jobs import Job, OvertakenError

# Lets waiting players have the locks, and the processor, between steps.
REST_SECONDS = 0.01
MAX_TRIES = 3
_PASSING = (OvertakenError, asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError)

_log = logging.getLogger(__name__)


async def step(catalog: Catalog) -> bool:
    """False if there is nothing for this process to do."""
    async with catalog.database.connection() as connection:
        job = await jobs.lease(connection)
    if job is None:
        return False
    try:
        await _advance(catalog, job)
    except _PASSING:
        async with catalog.database.connection() as connection:
            await jobs.release(connection, job)
    except UnavailableError:
        raise
    except Exception:
        _log.exception("A step of backfill %d failed.", job.id)
        with suppress(*_PASSING):
            await _give_up_in_time(catalog, job.id)
    return True


async def _give_up_in_time(catalog: Catalog, job_id: int) -> None:
    """Jobs run one at a time, so one that cannot go on must make way."""
    async with catalog.database.connection() as connection:
        failures = await jobs.count_failure(connection, job_id)
        job = await jobs.by_id(connection, job_id)
    if failures < MAX_TRIES or job.phase == "ended":
        return
    async with jobs.advancing(catalog.database, job) as connection:
        is_tidying_up = job.error is not None or failures > MAX_TRIES
        job.error = job.error or (
            f"It stopped at an unexpected error, after {MAX_TRIES} tries. "
            "The server's log has the cause. Once that is mended, start it again."
        )
        if is_tidying_up or job.is_swapped:
            job.phase = "ended"  # Even tidying up fails. The background job takes what is queued.
            await queue.release_from_backfill(connection, job.id)
        else:
            await _abandon(connection, job)


async def cancel(catalog: Catalog, job_id: int) -> Backfill:
    """The job then undoes what it has built, in further steps. Safe to repeat."""
    while True:
        async with catalog.database.connection() as connection:
            job = await jobs.by_id(connection, job_id)
        if job.error:
            return job.described()
        if job.phase == "ended" or job.is_swapped:
            message = f"It is too late to cancel, as {job.stable_id} is built already."
            raise ConflictError(message, field="id")
        with suppress(*_PASSING):
            async with jobs.advancing(catalog.database, job) as connection:
                job.error, job.cancelled = "It was cancelled.", True
                await _abandon(connection, job)
            return job.described()


async def _advance(catalog: Catalog, job: Job) -> None:
    try:
        if job.phase != "reading":
            await (boards.finish if job.phase == "clearing" else recomputed.finish)(catalog, job)
            return
        async with catalog.database.connection() as connection:
            content = (await catalog.revisions.get(connection, job.revision_id)).content
            production = (await catalog.revisions.production(connection)).content
        if job.target.fingerprint(production) != job.target.fingerprint(content):
            raise ConflictError(f"A deploy changed {job.stable_id} meanwhile. Start it again.")
        await (boards.read if job.is_board else recomputed.read)(catalog, job, content)
    except UnavailableError:
        raise
    except PuzzleryError as refusal:
        if job.error or job.is_swapped:
            raise
        async with jobs.advancing(catalog.database, job) as connection:
            job.error = str(refusal)
            await _abandon(connection, job)


async def _abandon(connection: Connection, job: Job) -> None:
    if job.is_board:
        await boards.abandon(connection, job)
    else:
        job.phase = "ended" if job.phase == "reading" else "queueing"
