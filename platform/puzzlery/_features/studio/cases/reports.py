"""The test cases of a revision, run once however many saves, pages and deploys ask."""

import hashlib
from collections.abc import Mapping
from time import thread_time

import msgspec

from puzzlery._base.confirmation import shortened
from puzzlery._base.wire.cases import CaseReport
from puzzlery._catalog.revisions.store import files_of, refuse_unknown, staging_id
from puzzlery._features.site import Site
from puzzlery._rules.cases.budget import Budget
from puzzlery._rules.cases.suites import as_problem, run_cases
from puzzlery._rules.content import limits
from puzzlery_games._caching import MB, Bounded

_MOST_WARNINGS = 20
_reports = Bounded[bytes, CaseReport](8 * MB)


async def run_on_site(
    site: Site, files: Mapping[str, bytes], only: str | None = None
) -> CaseReport:
    def run() -> CaseReport:
        # The thread's own processor time, so that a busy machine gets as far as an idle one.
        return run_cases(files, only, Budget(limits.MAX_SECONDS_FOR_CASES, thread_time))

    return await site.workers.slow(run)


async def report_on(site: Site, files: Mapping[str, bytes]) -> CaseReport:
    key = hashlib.sha256(msgspec.msgpack.encode(dict(files), order="sorted")).digest()
    if (report := _reports.get(key)) is None:
        report = _reports[key] = await run_on_site(site, files)
    return report


async def report_on_revision(site: Site, revision_id: int | None) -> CaseReport:
    """None is staging's. It takes a connection of its own, so the caller must hold none."""
    async with site.database.connection() as connection:
        revision_id = await staging_id(connection) if revision_id is None else revision_id
        await refuse_unknown(connection, revision_id)
        files = await files_of(connection, revision_id)
    return await report_on(site, files)


def warnings_of(report: CaseReport) -> list[str]:
    failures = [
        as_problem(case.file, case.name, failure)
        for case in report.cases
        for failure in case.failures
    ]
    return shortened([str(each) for each in (*report.problems, *failures)], _MOST_WARNINGS)
