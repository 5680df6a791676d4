from litestar import Response, get, post
from litestar.params import JSONBody

from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.backfill import Backfill, NewBackfill
from puzzlery._features.request import SiteRequest
from puzzlery._history import kept_values, queue
from puzzlery._history.backfill import jobs
from puzzlery._history.backfill.backfilling import cancel
from puzzlery._history.backfill.starting import start
from puzzlery._history.backfill.target import targets_in
from puzzlery._rules.content.sections import BY_NAME
from puzzlery._rules.content.site import EVERY_GAME

_MOST_KEPT_SHOWN = 50


@post("/studio/backfills", role="designer", status_code=202)
async def start_backfill(request: SiteRequest, data: JSONBody[NewBackfill]) -> Backfill:
    """Build a board, stat or badge of production's from history. 422 if its deeds are gone."""
    return await start(request.site, data, request.confirmation)


@get("/studio/backfills/{id:int}", role="designer")
async def get_backfill(request: SiteRequest, id: Id) -> Backfill:
    """How far a backfill has come."""
    async with request.site.database.connection() as connection:
        return await jobs.described(connection, await jobs.by_id(connection, id))


@post("/studio/backfills/{id:int}/cancel", role="designer", status_code=200)
async def cancel_backfill(request: SiteRequest, id: Id) -> Backfill:
    """Stop a backfill, and undo what it has built. 409 if it is too late."""
    return await cancel(request.site, id)


@get("/internal/studio/backfills", role="designer")
async def list_backfills(request: SiteRequest) -> list[Backfill]:
    async with request.site.database.connection() as connection:
        return [await jobs.described(connection, job) for job in await jobs.latest(connection)]


@get("/studio/backfill", role="designer")
async def backfill_page(request: SiteRequest) -> Response[bytes]:
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        waiting = await queue.count_waiting(connection)
        kept = await kept_values.latest_kept(connection, _MOST_KEPT_SHOWN)
    games = [
        ("Every game" if game == EVERY_GAME else content.resolve(game).display_name, targets)
        for game in (*sorted(content.games), EVERY_GAME)
        if (targets := dict(targets_in(content, game)))
    ]
    return render(
        request,
        "studio/backfill.html",
        games=games,
        sections=BY_NAME,
        waiting=waiting,
        kept=kept,
        today=site.calendar.today(),
    )


api = [start_backfill, get_backfill, cancel_backfill]
pages = [backfill_page, list_backfills]
