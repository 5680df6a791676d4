from litestar import Response, Router, get, put
from litestar.params import FromPath, JSONBody

from puzzlery._base.errors import ConflictError, ForbiddenError
from puzzlery._base.web.addresses import own_hosts
from puzzlery._base.web.headers import accepts_gzip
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
    is_page, hosts = served.media_type == PAGE, own_hosts(request)
    # A browser says this only over HTTPS or on loopback. Elsewhere the page's guard stops it.
    if is_page and request.headers.get("sec-fetch-dest") == "document":
        raise ForbiddenError("A game runs only on its puzzle's page.")
    origins = request.site.settings.origins
    policy = sandbox.page_policy(hosts, build, origins) if is_page else sandbox.INERT
    headers = {
        "Content-Security-Policy": policy,
        # To a page with no origin, even its own modules and fonts are foreign.
        "Access-Control-Allow-Origin": "*",
        "Cache-Control": "no-store" if is_page else "public, max-age=31536000, immutable",
        "Accept-Ranges": "bytes",
        "Access-Control-Expose-Headers": "Accept-Ranges, Content-Range",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
        "X-DNS-Prefetch-Control": "off",
    }
    body, status = served.data, 200
    # A browser seeks in sound and video by ranges, and Safari plays neither without them.
    if wanted := request.headers.get("range"):
        body, status = _part(body, wanted, headers)
    elif accepts_gzip(request) and len(served.gzipped) < len(body):
        body, headers["Content-Encoding"] = served.gzipped, "gzip"
    return Response(body, status_code=status, media_type=served.media_type, headers=headers)


def _part(body: bytes, wanted: str, headers: dict[str, str]) -> tuple[bytes, int]:
    """HTTP lets a server give the whole file instead, as this does if several ranges are wanted."""
    from werkzeug.http import parse_range_header  # Few games need it, and it is slow to import.

    asked = parse_range_header(wanted)
    if asked and (span := asked.range_for_length(len(body))):
        headers["Content-Range"] = str(asked.make_content_range(len(body)))
        return body[slice(*span)], 206
    if asked and asked.units == "bytes" and asked.ranges[0][0] >= len(body):
        headers |= {"Content-Range": f"bytes */{len(body)}", "Cache-Control": "no-store"}
        return b"", 416
    return body, 200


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
