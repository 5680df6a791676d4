from litestar import Response, Router, get, put
from litestar.params import FromPath, JSONBody

from puzzlery._base.errors import ConflictError, ForbiddenError
from puzzlery._base.web.parameters import Id
from puzzlery._base.wire.plays import MAX_STATE_BYTES, GameSettings, NewState
from puzzlery._catalog.hosted import sandbox, store
from puzzlery._catalog.hosted.serving import PAGE
from puzzlery._catalog.plays.store import own_play
from puzzlery._features.request import SiteRequest


@get("/builds/{build:str}/{path:path}", role="anyone", include_in_schema=False)
async def build_file(
    request: SiteRequest, build: FromPath[str], path: FromPath[str]
) -> Response[bytes]:
    served = await request.site.build_files.get(build, path.lstrip("/"))
    is_page, host = served.media_type == PAGE, request.headers.get("host", "")
    # A browser says this only over HTTPS or on loopback. Elsewhere the page's guard stops it.
    if is_page and request.headers.get("sec-fetch-dest") == "document":
        raise ForbiddenError("A game runs only on its puzzle's page.")
    headers = {
        "Content-Security-Policy": sandbox.page_policy(host, build) if is_page else sandbox.INERT,
        # To a page with no origin, even its own modules and fonts are foreign.
        "Access-Control-Allow-Origin": "*",
        "Cache-Control": "no-store" if is_page else "public, max-age=31536000, immutable",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
        "X-DNS-Prefetch-Control": "off",
    }
    body = served.data
    if "gzip" in request.headers.get("accept-encoding", "") and len(served.gzipped) < len(body):
        body, headers["Content-Encoding"] = served.gzipped, "gzip"
    return Response(body, media_type=served.media_type, headers=headers)


@put("/plays/{id:int}/state", role="player", status_code=204, request_max_body_size=MAX_STATE_BYTES)
async def save_state(request: SiteRequest, id: Id, data: JSONBody[NewState]) -> None:
    """Keep a reported game's board, for the play's next start. A stale `version` is 409."""
    async with request.site.database.connection() as connection:
        await own_play(connection, request.player.id, id)
        if not await store.save_state(connection, id, data):
            raise ConflictError("version: this play has a later save.", field="version")


@put("/me/settings/{game:str}", role="player", status_code=204)
async def save_settings(
    request: SiteRequest, game: FromPath[str], data: JSONBody[GameSettings]
) -> None:
    """Keep your choices in a reported game. Each of its plays gives them back."""
    site = request.site
    async with site.database.connection() as connection:
        if game not in (await site.revisions.staging(connection)).content.games:
            (await site.revisions.production(connection)).content.config(game)
        await store.save_settings(connection, request.player.id, game, data.settings)


api = Router("/", route_handlers=[save_state, save_settings], tags=["Plays"])
