"""Building a stat or a badge: check that the deeds are there, change the rules, and recompute.

The rule takes effect for past plays when the job leaves its `reading` phase, and stops having any
if the job gets an error. Either way, everything that it touches is then queued to be recomputed.
"""

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError
from puzzlery._catalog.catalog import Catalog
from puzzlery._history import kept_values, queue, recomputing
from puzzlery._history.backfill import store
from puzzlery._history.backfill.jobs import Job, advancing
from puzzlery._history.backfill.needed_deeds import next_deeds
from puzzlery._history.queue import SITE, Change
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.sections import PUZZLE_STATS, SITE_STATS


async def read(catalog: Catalog, job: Job, content: Content) -> None:
    deeds = await next_deeds(catalog, job, content)
    async with advancing(catalog.database, job) as connection:
        if not job.through_id:
            job.through_id = await store.pause_play(connection)
            job.phase = "reading" if job.through_id else "ended"
        elif deeds:
            job.after_id = max(deeds)
            job.handled += len(deeds)
        else:
            job.phase = "queueing"


async def finish(catalog: Catalog, job: Job) -> None:
    if job.phase == "queueing":
        async with advancing(catalog.database, job) as connection:
            await _queue(connection, job)
            job.phase, job.queued = "settling", await queue.count_waiting(connection, job.id)
        return

    async with catalog.database.connection() as connection:
        subject = await queue.next_of_backfill(connection, job.id)
        kept = (
            None if subject or job.error else await kept_values.kept_by_backfill(connection, job.id)
        )
    if kept:
        raise InvalidError(f"Some plays no longer have the deeds for {kept}, so it was not built.")
    if subject:
        await recomputing.advance(catalog, subject)
    async with advancing(catalog.database, job):
        job.phase = "settling" if subject else "ended"


async def _queue(connection: Connection, job: Job) -> None:
    await queue.drop_of_backfill(connection, job.id)
    change = Change(stats=[job.stable_id, *(job.also_rebuilds or ())])
    is_shared = job.section in (PUZZLE_STATS.name, SITE_STATS.name)
    # A player's recomputation records the `$player` and `$today` that the others go on to read.
    if job.reads_history or not is_shared:
        await queue.add_for_backfill(connection, job.id, change, job.span, by_player=True)
    if job.section == PUZZLE_STATS.name:
        await queue.add_for_backfill(connection, job.id, change, job.span, by_player=False)
    elif is_shared:
        await queue.add(connection, SITE, change, backfill_id=job.id)
