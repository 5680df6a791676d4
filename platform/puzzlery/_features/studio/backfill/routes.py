from litestar import Response, get, post
from litestar.params import JSONBody

from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.backfill import Backfill, NewBackfill
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.backfill import jobs
from puzzlery._features.studio.backfill.starting import start
from puzzlery._features.studio.backfill.target import targets_in


@post("/studio/backfills", role="designer", status_code=202)
async def start_backfill(request: SiteRequest, data: JSONBody[NewBackfill]) -> Backfill:
    """Build one of production's boards or stats from history. 422 if deeds it needs are gone."""
    return await start(request.site, data)


@get("/studio/backfills/{id:int}", role="designer")
async def get_backfill(request: SiteRequest, id: Id) -> Backfill:
    """How far a backfill has come."""
    async with request.site.database.connection() as connection:
        return (await jobs.by_id(connection, id)).described()


@get("/internal/studio/backfills", role="designer")
async def list_backfills(request: SiteRequest) -> list[Backfill]:
    async with request.site.database.connection() as connection:
        return [job.described() for job in await jobs.latest(connection)]


@get("/studio/backfill", role="designer")
async def backfill_page(request: SiteRequest) -> Response[bytes]:
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
    games = [
        (content.resolve(game).display_name, targets)
        for game in sorted(content.games)
        if (targets := dict(targets_in(content, game)))
    ]
    return render(request, "studio/backfill.html", games=games, today=site.calendar.today())


api = [start_backfill, get_backfill]
pages = [backfill_page, list_backfills]
