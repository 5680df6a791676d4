"""Backfill jobs in the database."""

import datetime as dt
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, fields
from typing import Literal

import asyncpg

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.db.pool import Connection, Database, limit_lock_waits
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.backfill import Backfill, Section
from puzzlery._catalog.revisions.store import Revision
from puzzlery._history import queue
from puzzlery._history.backfill.target import Target
from puzzlery._rules.content.sections import LEADERBOARDS
from puzzlery._rules.content.site import EVERY_GAME

_LISTED = 30


class OvertakenError(Exception):
    """What a step read has changed since, so it writes nothing and is tried again."""


@dataclass(slots=True)
class Job:
    id: int
    game: str
    section: Section
    stable_id: str
    first_date: dt.date
    last_date: dt.date
    revision_id: int
    phase: Literal["reading", "queueing", "settling", "clearing", "ended"]
    after_id: int
    through_id: int
    plays: int
    handled: int
    steps: int
    error: str | None
    also_rebuilds: list[str] | None
    # How many recomputations it queued.
    queued: int
    cancelled: bool
    reads_history: bool

    @property
    def target(self) -> Target:
        return Target(self.game, self.section, self.stable_id)

    @property
    def span(self) -> tuple[str, dt.date, dt.date]:
        return self.game, self.first_date, self.last_date

    @property
    def is_board(self) -> bool:
        return self.section == LEADERBOARDS.name

    @property
    def is_swapped(self) -> bool:
        """Whether it is a board that has been swapped in or abandoned, which cannot be undone."""
        return self.is_board and self.phase != "reading"

    def described(self, waiting: int = 0) -> Backfill:
        """`waiting` is how many of its recomputations are left."""
        ended = self.phase == "ended"
        done = ended and not self.error
        # Reading the plays is one half of the work. More of them may arrive meanwhile.
        progress = self.handled / (2 * self.plays or 1)
        if self.phase == "settling":
            progress = 1 - waiting / (2 * self.queued or 1)
        return Backfill(
            id=self.id,
            game="site" if self.game == EVERY_GAME else self.game,
            section=self.section,
            stable_id=self.stable_id,
            first=None if self.first_date <= FIRST_DATE else self.first_date,
            last=None if self.last_date >= LAST_DATE else self.last_date,
            status="done" if done else "failed" if ended else "running",
            plays=self.plays,
            progress=1 if done else min(progress, 0.99),
            error=self.error,
            also_rebuilds=self.also_rebuilds or [],
            cancelled=self.cancelled,
        )


async def insert(
    connection: Connection, target: Target, first: dt.date, last: dt.date, revision: Revision
) -> Job:
    job_id = await connection.fetchval(
        """
        insert into backfills (
            game, section, stable_id, first_date, last_date, revision_id, also_rebuilds,
            reads_history, plays
        )
        select $1, $2, $3, $4, $5, $6, $7, $8, count(*) from completions
        where $1 in (game, '*') and date between $4 and $5
          and kind in ('daily', 'archive') and not voided
        on conflict do nothing returning id
        """,
        *target,
        first,
        last,
        revision.id,
        target.also_rebuilds(revision.content),
        target.reads_history(revision.content),
    )
    if job_id is None:
        raise ConflictError(f"{target.stable_id} is being backfilled already.", field="stableID")
    return await by_id(connection, job_id)


async def by_id(connection: Connection, job_id: int) -> Job:
    row = await connection.fetchrow("select * from backfills where id = $1::bigint", job_id)
    if row is None:
        raise NotFoundError(f"There is no backfill {job_id}.", field="id")
    return _job(row)


async def latest(connection: Connection) -> list[Job]:
    rows = await connection.fetch("select * from backfills order by id desc limit $1", _LISTED)
    return [_job(row) for row in rows]


async def lease(connection: Connection) -> Job | None:
    """The oldest unfinished job, unless another server is in the middle of a step of it.

    The lease only saves effort. It is `advancing` that keeps a step from counting twice.
    """
    row = await connection.fetchrow(
        f"""
        update backfills set leased_until = {queue.LEASE}
        where id = (select id from backfills where phase <> 'ended' order by id limit 1)
          and {queue.UNLEASED}
        returning *
        """
    )
    return None if row is None else _job(row)


async def release(connection: Connection, job: Job) -> None:
    await connection.execute("update backfills set leased_until = now() where id = $1", job.id)


async def count_failure(connection: Connection, job_id: int) -> int:
    """How many there have been in a row. The lease stays, and so spaces out the tries."""
    query = "update backfills set failures = failures + 1 where id = $1 returning failures"
    failures: int = await connection.fetchval(query, job_id)
    return failures


@asynccontextmanager
async def advancing(database: Database, job: Job) -> AsyncIterator[Connection]:
    """One step's transaction. Changes to `job` commit with its work, or not at all."""
    async with database.transaction() as connection:
        await limit_lock_waits(connection)
        query = "select steps from backfills where id = $1 for no key update"
        if await connection.fetchval(query, job.id) != job.steps:
            raise OvertakenError
        yield connection
        await connection.execute(
            """
            update backfills set phase = $2, after_id = $3, through_id = $4, handled = $5,
                error = $6, queued = $7, cancelled = $8, steps = steps + 1, failures = 0,
                leased_until = now()
            where id = $1
            """,
            job.id,
            job.phase,
            job.after_id,
            job.through_id,
            job.handled,
            job.error,
            job.queued,
            job.cancelled,
        )


def _job(row: asyncpg.Record) -> Job:
    return Job(*(row[field.name] for field in fields(Job)))


async def described(connection: Connection, job: Job) -> Backfill:
    waiting = await queue.count_waiting(connection, job.id) if job.phase == "settling" else 0
    return job.described(waiting)


async def is_any_running(connection: Connection) -> bool:
    return bool(
        await connection.fetchval("select true from backfills where phase <> 'ended' limit 1")
    )
