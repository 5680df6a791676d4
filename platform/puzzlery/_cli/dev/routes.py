"""Mounted on a dev site only."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from litestar import Litestar, Response, Router, get, post
from litestar.params import JSONBody, QueryParameter

from puzzlery._base.errors import ConflictError
from puzzlery._base.web import cookie
from puzzlery._base.web.rendering import render
from puzzlery._base.web.templates import templates
from puzzlery._base.wire.completions import MAX_REPORT_BYTES
from puzzlery._cli.dev import store
from puzzlery._cli.dev.trying import try_report
from puzzlery._cli.dev.watching import Watcher
from puzzlery._cli.dev.wire import Reported, Status
from puzzlery._cli.dev.workbench import Workbench
from puzzlery._features.request import SiteRequest
from puzzlery._server.extension import Extension
from puzzlery._server.pages.play import play_page

PuzzleName = Annotated[str | None, QueryParameter()]

_MOST_PROBLEMS_SHOWN = 50


@asynccontextmanager
async def watching(app: Litestar) -> AsyncIterator[None]:
    site = app.state.site
    async with site.database.connection() as connection:
        await store.number_plays_by_the_clock(connection)
    app.state.workbench = Workbench(site)
    watcher = Watcher(app.state.workbench, site.settings.developing)
    await watcher.start()
    async with asyncio.TaskGroup() as group:
        job = group.create_task(watcher.run())
        yield
        job.cancel()


def _bench(request: SiteRequest) -> Workbench:
    bench: Workbench = request.app.state.workbench
    return bench


@get("/")
async def dev_page(request: SiteRequest, puzzle: PuzzleName = None) -> Response[bytes]:
    """The players' own page, which adds the panel at this address."""
    bench = _bench(request)
    if (daily := await bench.daily(bench.choose(puzzle))) is None:
        return render(request, "dev/waiting.html")
    page: Response[bytes] = await play_page.fn(request, daily.id)
    return page


@get("/status")
async def get_status(request: SiteRequest, puzzle: PuzzleName = None) -> Status:
    bench = _bench(request)
    daily = await bench.daily(chosen := bench.choose(puzzle))
    problems = sorted(bench.problems, key=lambda problem: problem.severity)
    return Status(
        build=bench.game.build if bench.game and daily else None,
        puzzle=daily.id if daily else None,
        player=request.viewer.id if request.viewer else None,
        chosen=chosen,
        puzzles=list(bench.puzzles),
        problems=templates.get_template("dev/problems.html").render(
            problems=problems[:_MOST_PROBLEMS_SHOWN],
            more=len(problems[_MOST_PROBLEMS_SHOWN:]),
            is_playing=daily is not None,
        ),
    )


@post("/reset", status_code=204)
async def reset(request: SiteRequest, puzzle: PuzzleName = None) -> None:
    """As a new player, so that tutorials, badges and settings start again too."""
    bench = _bench(request)
    await bench.daily(bench.choose(puzzle), renew=True)
    cookie.forget(request, cookie.token_in_use(request))


@post("/trial", status_code=200, request_max_body_size=MAX_REPORT_BYTES)
async def trial(
    request: SiteRequest, data: JSONBody[Reported], puzzle: PuzzleName = None
) -> Response[bytes]:
    bench = _bench(request)
    daily = await bench.daily(bench.choose(puzzle))
    if bench.game is None or daily is None:
        raise ConflictError("There is no game and puzzle to try these deeds on.")
    site = request.site
    tried = await site.workers.slow(try_report, bench.game, daily, data, site.calendar.now())
    return render(request, "dev/trial.html", reported=data, **tried)


router = Router(
    "/internal/dev",
    route_handlers=[dev_page, get_status, reset, trial],
    opt={"role": "anyone"},
    include_in_schema=False,
)


extension = Extension([router], [watching])
