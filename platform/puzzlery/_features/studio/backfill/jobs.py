"""Backfill jobs in the database."""

import datetime as dt
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, fields
from typing import Literal

import asyncpg

from puzzlery._base.calendar import FIRST_DATE, LAST_DATE
from puzzlery._base.db.pool import Connection, Database
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.backfill import Backfill, Section
from puzzlery._features.studio.backfill.target import Target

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
    phase: Literal["reading", "settling", "clearing", "ended"]
    after_id: int
    through_id: int
    plays: int
    handled: int
    steps: int
    error: str | None

    @property
    def target(self) -> Target:
        return Target(self.game, self.section, self.stable_id)

    @property
    def span(self) -> tuple[str, dt.date, dt.date]:
        return self.game, self.first_date, self.last_date

    def described(self) -> Backfill:
        ended = self.phase == "ended"
        done = ended and not self.error
        return Backfill(
            id=self.id,
            game=self.game,
            section=self.section,
            stable_id=self.stable_id,
            first=None if self.first_date <= FIRST_DATE else self.first_date,
            last=None if self.last_date >= LAST_DATE else self.last_date,
            status="done" if done else "failed" if ended else "running",
            plays=self.plays,
            # Each play is handled once in each phase, and more may arrive.
            progress=1 if done else min(self.handled / (2 * self.plays or 1), 0.99),
            error=self.error,
        )


async def insert(
    connection: Connection, target: Target, first: dt.date, last: dt.date, revision_id: int
) -> Job:
    job_id = await connection.fetchval(
        """
        insert into backfills (
            game, section, stable_id, first_date, last_date, revision_id, plays
        )
        select $1, $2, $3, $4, $5, $6, count(*) from completions
        where game = $1 and date between $4 and $5 and kind in ('daily', 'archive') and not voided
        on conflict do nothing returning id
        """,
        *target,
        first,
        last,
        revision_id,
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


async def built_stats(connection: Connection, game: str) -> list[Job]:
    """The jobs whose stats now count past plays, oldest first."""
    rows = await connection.fetch(
        """
        select * from backfills
        where game = $1 and section <> 'leaderboards' and phase <> 'reading' and error is null
        order by id
        """,
        game,
    )
    return [_job(row) for row in rows]


async def lease(connection: Connection) -> Job | None:
    """The oldest unfinished job, unless another server is in the middle of a step of it.

    The lease only saves effort. It is `advancing` that keeps a step from counting twice.
    """
    row = await connection.fetchrow(
        """
        update backfills set leased_until = now() + interval '10 seconds'
        where id = (select id from backfills where phase <> 'ended' order by id limit 1)
          and leased_until <= now()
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
        # Players may be queuing behind a lock that this waits for.
        await connection.execute("set local lock_timeout = '2s'")
        query = "select steps from backfills where id = $1 for no key update"
        if await connection.fetchval(query, job.id) != job.steps:
            raise OvertakenError
        yield connection
        await connection.execute(
            """
            update backfills set phase = $2, after_id = $3, through_id = $4, handled = $5,
                error = $6, steps = steps + 1, failures = 0, leased_until = now()
            where id = $1
            """,
            job.id,
            job.phase,
            job.after_id,
            job.through_id,
            job.handled,
            job.error,
        )


def _job(row: asyncpg.Record) -> Job:
    return Job(*(row[field.name] for field in fields(Job)))
