import asyncio
from typing import Annotated

from litestar import Response, get, post
from litestar.params import QueryParameter

from puzzlery._base.web.rendering import render
from puzzlery._base.wire.hosted_games import AddedGame, ConfigChoice
from puzzlery._catalog.hosted import store
from puzzlery._catalog.hosted.package import read_package
from puzzlery._catalog.hosted.sources import MAX_BYTES, Archive
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.games.installing import install

_LISTED_BUILDS = 50


@post("/studio/games", role="designer", request_max_body_size=MAX_BYTES, takes_file=True)
async def add_game(
    request: SiteRequest,
    slug: Annotated[str | None, QueryParameter(description="In place of the manifest's.")] = None,
    config: Annotated[
        ConfigChoice | None, QueryParameter(description="If both it and the manifest have changed.")
    ] = None,
) -> AddedGame:
    """The body is a zip of a `puzzmo.json` and its build. The game goes into staging."""
    data = await request.file()
    package = await asyncio.to_thread(lambda: read_package(Archive(data, "The upload"), slug))
    return await install(request.site, request.player.id, package, config)


@get("/studio/games", role="designer")
async def games_page(request: SiteRequest) -> Response[bytes]:
    site = request.site
    async with site.database.snapshot() as connection:
        live = (await site.revisions.production(connection)).content.builds
        staged = (await site.revisions.staging(connection)).content.builds
        builds = await store.latest_builds(connection, _LISTED_BUILDS)
    return render(
        request,
        "studio/games.html",
        builds=builds,
        live=live.values(),
        staged=staged.values(),
        most_bytes=MAX_BYTES,
        zone=site.calendar.zone,
    )


api = [add_game]
pages = [games_page]
