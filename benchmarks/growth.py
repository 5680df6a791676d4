"""Every page and player route, on simulated sites of a hundred thousand and a million plays.

Both sites are upgraded from release 0.1 (see grown_site.py), and are served in this process. They
take turns at a tour of the routes, and their clocks move on between rounds so that what is cached
for a minute has expired. A route's cost is its quickest time, and the median number of pages that
PostgreSQL's statements touched, which other work on the machine does not change. The run fails if
a route costs more on the large site than twice its cost on the small one, plus 50 pages or 5 ms.
This needs PostgreSQL's pg_stat_statements, which comes with it.
"""

import argparse
import asyncio
import datetime as dt
import hashlib
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple
from unittest.mock import patch

import asyncpg
import httpx
from grown_site import NOW, connected, copy_of_old_site, url_of
from growth_tour import ADMIN, API, MAY_GROW, NOT_MEASURED, tour
from litestar import Litestar
from litestar.routes import HTTPRoute

from puzzlery._base.db.migrate import migration_files
from puzzlery._base.db.private import private_postgres
from puzzlery._base.paths import BUNDLED
from puzzlery._base.settings import Settings
from puzzlery._features.operations.prepare import prepare_site
from puzzlery._server import jobs
from puzzlery._server.app import create_app, with_middleware
from puzzlery._server.jobs import all_jobs

SIZES = 100_000, 1_000_000
ALLOWED_RATIO, SPARE_PAGES, SPARE_MILLISECONDS = 2, 50, 5
_BETWEEN_ROUNDS = dt.timedelta(minutes=2)

_PAGES = """
    select shared_blks_hit + shared_blks_read, query from pg_stat_statements
    where dbid = (select oid from pg_database where datname = $1) order by 1 desc
"""


class Cost(NamedTuple):
    pages: int
    milliseconds: float
    heaviest_statement: str

    def allows(self, other: "Cost") -> bool:
        return (
            other.pages <= ALLOWED_RATIO * self.pages + SPARE_PAGES
            and other.milliseconds <= ALLOWED_RATIO * self.milliseconds + SPARE_MILLISECONDS
        )


class MeasuredSite:
    def __init__(self, url: str, database: str, watcher: "asyncpg.Connection[Any]") -> None:
        self.now = NOW
        self.settings = Settings(
            database_url=url, admin_token=ADMIN, rate_limits=False, archive_days=0
        )
        self.app = create_app(self.settings, lambda: self.now)
        application: Any = with_middleware(self.app)
        self.client = httpx.AsyncClient(
            transport=httpx.ASGITransport(application), base_url="http://127.0.0.1"
        )
        self.costs: defaultdict[str, list[Cost]] = defaultdict(list)
        self._database, self._watcher = database, watcher

    async def call(
        self, route: str, token: object, body: object = None, /, **values: object
    ) -> Any:
        method, path = route.format(**values).split()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        sent: dict[str, Any] = {"content" if isinstance(body, str) else "json": body}
        self.client.cookies.clear()
        await self._watcher.execute("select pg_stat_statements_reset()")
        began = time.perf_counter()
        reply = await self.client.request(method, path, headers=headers, **sent)
        milliseconds = (time.perf_counter() - began) * 1e3
        if reply.is_error:
            raise RuntimeError(f"{method} {path} gave {reply.status_code}: {reply.text[:300]}")
        statements = await self._watcher.fetch(_PAGES, self._database)
        heaviest = " ".join(statements[0]["query"].split()) if statements else ""
        self.costs[route].append(Cost(sum(row[0] for row in statements), milliseconds, heaviest))
        return reply.json() if reply.headers.get("content-type") == "application/json" else None

    def cost(self, route: str) -> Cost:
        quickest = min(each.milliseconds for each in self.costs[route])
        return median_low(self.costs[route])._replace(milliseconds=quickest)


async def _upgraded_copy(server_url: str, plays: int, name: str) -> str:
    """The tour changes a site, so each run takes a new copy."""
    files = migration_files().values()
    upgraded = f"upgraded_{plays}"
    stamp = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
    async with connected(server_url) as server:
        kept = "select shobj_description(oid, 'pg_database') from pg_database where datname = $1"
        if await server.fetchval(kept, upgraded) != stamp:
            url = await copy_of_old_site(server_url, plays, upgraded)
            await prepare_site(Settings(database_url=url), clock=lambda: NOW)
            async with connected(url) as connection:
                # As on a site whose background work after the upgrade has ended.
                await connection.execute("delete from recomputations")
                await connection.execute("vacuum")
            await server.execute(f"comment on database {upgraded} is '{stamp}'")
        await server.execute(f"drop database if exists {name} with (force)")
        await server.execute(f"create database {name} template {upgraded} strategy file_copy")
    return url_of(server_url, name)


@asynccontextmanager
async def _served(
    server_url: str, plays: int, watcher: "asyncpg.Connection[Any]"
) -> AsyncIterator[MeasuredSite]:
    name = f"toured_{plays}"
    site = MeasuredSite(await _upgraded_copy(server_url, plays, name), name, watcher)
    await prepare_site(site.settings, to_serve=True, clock=lambda: NOW)
    async with site.app.lifespan(), site.client:
        # Only the crossword has teams, and release 0.1 lacked it.
        paths = [BUNDLED / "augmentations/crossword.json", *BUNDLED.glob("variants/crossword/*")]
        files = [{"path": str(p.relative_to(BUNDLED)), "text": p.read_text()} for p in paths]
        await site.call(f"POST {API}/studio/changes", ADMIN, {"files": files})
        await site.call(f"POST {API}/studio/deploy", ADMIN, {})
        await site.app.state.site.filler.fill_today(until_done=True)
        site.costs.clear()
        yield site


def _without_bulk_jobs(*parts: Any) -> list[jobs.Job]:
    """Their work would be counted against whichever request came at the same time."""
    return [job for job in all_jobs(*parts) if job.name not in ("clean-up", "tomorrow's puzzles")]


def players_routes(app: Litestar) -> set[str]:
    return {
        f"{method} {route.path_format}"
        for route in app.routes
        if isinstance(route, HTTPRoute)
        for handler in route.route_handlers
        for method in handler.http_methods - {"HEAD", "OPTIONS"}
        if handler.opt.get("role") in ("anyone", "player")
    }


def refuse_gaps(site: MeasuredSite) -> None:
    routes, measured = players_routes(site.app), {each.partition("?")[0] for each in site.costs}
    if missing := routes - measured - NOT_MEASURED.keys():
        raise RuntimeError(f"Add these to growth_tour.py: {', '.join(sorted(missing))}")
    if stale := NOT_MEASURED.keys() - (routes - measured):
        raise RuntimeError(f"Take these out of NOT_MEASURED: {', '.join(sorted(stale))}")


def report(small: MeasuredSite, large: MeasuredSite) -> bool:
    """True if nothing grew that should not."""
    print(f"{'Pages: small, large, ratio':>26} {'ms: small, large, ratio':>25}  Route")
    grown = []
    for route in small.costs:
        a, b = small.cost(route), large.cost(route)
        pages = f"{a.pages:10,} {b.pages:8,} {max(b.pages, 1) / max(a.pages, 1):6.2f}"
        times = (
            f"{a.milliseconds:9.1f} {b.milliseconds:8.1f} {b.milliseconds / a.milliseconds:6.2f}"
        )
        remark = f" (may grow: {MAY_GROW[route]})" if route in MAY_GROW else ""
        print(f"{pages} {times}  {route}{remark}")
        if not (a.allows(b) or remark):
            grown.append(f"GREW: {route}. Its heaviest statement: {b.heaviest_statement[:400]}")
    print(f"{len(small.costs)} requests were measured, and {len(NOT_MEASURED)} routes were not.")
    print("\n".join(grown) or "None grew past the allowance.")
    return not grown


async def measure(server_url: str, rounds: int) -> bool:
    async with AsyncExitStack() as stack:
        watcher = await stack.enter_async_context(connected(server_url))
        await watcher.execute("create extension if not exists pg_stat_statements")
        sites = [await stack.enter_async_context(_served(server_url, n, watcher)) for n in SIZES]
        for number in range(rounds):
            for site in sites:
                site.now += _BETWEEN_ROUNDS
                await tour(site.call, number)
                refuse_gaps(site)
        return report(*sites)


async def _preload_extension(server_url: str) -> None:
    async with connected(server_url) as server:
        await server.execute("alter system set shared_preload_libraries = pg_stat_statements")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the sites for the next run")
    parser.add_argument("--rounds", type=int, default=7, choices=range(1, 21), metavar="1-20")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        # The setting counts from PostgreSQL's next start.
        with private_postgres(folder) as url:
            asyncio.run(_preload_extension(url))
        with private_postgres(folder) as url, patch.object(jobs, "all_jobs", _without_bulk_jobs):
            sys.exit(not asyncio.run(measure(url, options.rounds)))


if __name__ == "__main__":
    main()
