"""Moving production. Every request reads the one pointer, so every server follows at once."""

import datetime as dt
from dataclasses import dataclass

from puzzlery._base.calendar import DAY
from puzzlery._base.confirmation import Confirmation
from puzzlery._base.db.pool import Connection, Lock, take_lock
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.wire.deploying import Deploy, Deployed, Rollback
from puzzlery._catalog.hosted import store as hosted
from puzzlery._catalog.puzzles.store import scheduled_from
from puzzlery._catalog.revisions import store as revisions
from puzzlery._catalog.revisions.planned_deploy import cancel_planned, plan
from puzzlery._features.site import Site
from puzzlery._features.studio.cases.reports import report_on, report_on_revision, warnings_of
from puzzlery._features.studio.deploying import content_diff, previews, store, unfit_puzzles

MAX_DAYS_AHEAD = 366
_FAULTS_NAMED = 5


@dataclass(frozen=True)
class Verdict:
    warnings: list[str]
    refusals: list[str]


async def judge(site: Site, connection: Connection, revision_id: int, since: dt.date) -> Verdict:
    old = (await site.revisions.production(connection)).content
    new = (await site.revisions.get(connection, revision_id)).content
    puzzles = await scheduled_from(connection, since)
    calendar = site.calendar
    takes_effect = calendar.event_time(max(calendar.now(), calendar.opens_at(since)))
    stored = await hosted.builds(connection, new.builds.values())
    unbuilt = [
        f"{game} names build {build}, which this site lacks. Upload it with `puzzlery add-game`."
        for game, build in new.builds.items()
        if build not in stored and old.builds.get(game) != build
    ]
    return Verdict(
        await site.workers.quick(content_diff.warnings_about, old, new, takes_effect)
        + await unfit_puzzles.warnings(site, connection, old, new, puzzles),
        unbuilt + await site.workers.quick(content_diff.broken_puzzles, old, new, puzzles),
    )


async def deploy(
    site: Site, author_id: int, wanted: Deploy, confirmation: Confirmation | None = None
) -> Deployed:
    today = site.calendar.today()
    if wanted.date and not today < wanted.date <= today + MAX_DAYS_AHEAD * DAY:
        message = f"date: choose a day after today, within {MAX_DAYS_AHEAD} days."
        raise InvalidError(message, field="date")
    # The report is remembered, so the cases run again under the locks only if staging moves.
    await report_on_revision(site, wanted.revision)
    async with site.database.transaction() as connection:
        production = await _lock(connection, wanted)
        revision = wanted.revision
        revision = await revisions.staging_id(connection) if revision is None else revision
        await revisions.refuse_unknown(connection, revision)
        warnings = await _warnings_or_refusal(site, connection, revision, wanted.date or today)
        files = await revisions.files_of(connection, revision)
        failures = warnings_of(await report_on(site, files))
        warnings += failures
        message = wanted.message.strip() or f"Deploy revision {revision}"
        if wanted.date or revision != production:
            warnings += await _cancel_planned(connection)
        if confirmation:
            move = await _move(site, connection, revision, warnings)
            confirmation.require(previews.of_deploy(move, wanted.date, cases_fail=bool(failures)))
        if wanted.date:
            await plan(connection, revision, wanted.date, author_id, message)
        elif revision != production:
            await revisions.move_production(connection, revision, "deploy", author_id, message)
    return Deployed(revision, warnings, wanted.date)


async def rollback(
    site: Site, author_id: int, wanted: Rollback, confirmation: Confirmation | None = None
) -> Deployed:
    async with site.database.transaction() as connection:
        production = await _lock(connection, wanted)
        revision = await store.way_back(connection) if wanted.revision is None else wanted.revision
        if revision is None:
            raise ConflictError("There is no earlier deploy to go back to.")
        await revisions.refuse_unknown(connection, revision)
        if not await store.was_deployed(connection, revision):
            message = f"Revision {revision} has never been in production. Deploy it instead."
            raise InvalidError(message, field="revision")
        warnings = await _warnings_or_refusal(site, connection, revision, site.calendar.today())
        if revision != production:
            warnings += await _cancel_planned(connection)
            if confirmation:
                move = await _move(site, connection, revision, warnings)
                confirmation.require(previews.of_rollback(move))
            message = wanted.message.strip() or f"Roll back to revision {revision}"
            await revisions.move_production(connection, revision, "rollback", author_id, message)
    return Deployed(revision, warnings)


async def cancel_planned_deploy(site: Site, confirmation: Confirmation | None) -> None:
    async with site.database.transaction() as connection:
        await take_lock(connection, Lock.CONTENT)
        planned = await cancel_planned(connection)
        if confirmation and planned is None:
            raise ConflictError("No deploy is planned any more. Reload the page to see why.")
        if confirmation and planned:
            confirmation.require(previews.of_cancelling(planned.revision_id, planned.date))


async def _move(
    site: Site, connection: Connection, revision_id: int, warnings: list[str]
) -> previews.Move:
    old = await site.revisions.production(connection)
    new = await site.revisions.get(connection, revision_id)
    differences = await site.workers.quick(content_diff.differences, old.content, new.content)
    return previews.Move(old.id, new.id, differences, warnings)


async def _lock(connection: Connection, wanted: Rollback) -> int | None:
    await take_lock(connection, Lock.CONTENT)
    # So that no puzzle is scheduled between the look at the calendar and the move.
    await take_lock(connection, Lock.SCHEDULE)
    production = await revisions.production_id(connection)
    if wanted.expected_production not in (None, production):
        raise ConflictError(
            f"Production is now revision {production}, not {wanted.expected_production}. "
            "Review the change again.",
            field="expectedProduction",
        )
    return production


async def _warnings_or_refusal(
    site: Site, connection: Connection, revision: int, since: dt.date
) -> list[str]:
    verdict = await judge(site, connection, revision, since)
    if verdict.refusals:
        faults = " ".join(verdict.refusals[:_FAULTS_NAMED])
        raise ConflictError(f"{faults} Keep what they need, or withdraw or void those puzzles.")
    return verdict.warnings


async def _cancel_planned(connection: Connection) -> list[str]:
    """A planned deploy was reviewed against the old production, and could undo this move."""
    planned = await cancel_planned(connection)
    if planned is None:
        return []
    return [
        f"The deploy of revision {planned.revision_id}, planned for {planned.date}, is cancelled."
    ]
