import asyncio

import msgspec
from litestar import Response, get, post
from litestar.params import FromQuery, JSONBody
from litestar.types import ControllerRouterHandler

from puzzlery._base.errors import NotFoundError
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.languages import versions_in
from puzzlery._base.web.rendering import language_of, render
from puzzlery._catalog.revisions.store import files_of, staging_id
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.editing.saving import Edit, etag_of, save
from puzzlery._features.studio.identity.editing import (
    IdentityEdit,
    SavedIdentity,
    edited,
    is_yaml,
    site_file,
)
from puzzlery._rules.content.assets import type_of
from puzzlery._rules.content.game_order import games_in_order, hue_of, offered_games
from puzzlery._rules.content.limits import MAX_LINKS
from puzzlery._rules.content.look import Colors, Look
from puzzlery._rules.looks.tokens import SCHEMES, palette, property_of


@get("/studio/identity", role="designer")
async def identity_page(request: SiteRequest) -> Response[bytes]:
    async with request.site.database.snapshot() as connection:
        revision = await request.site.revisions.staging(connection)
        files = await files_of(connection, revision.id)
    content, path = revision.content, site_file(files)
    colors = content.site.colors
    usual = {scheme: palette(Look(), scheme) for scheme in SCHEMES}
    if not colors.dark.accent:
        usual["dark"]["accent"] = palette(revision.identity.look, "dark")["accent"]
    return render(
        request,
        "studio/identity.html",
        staged=revision.identity,
        site=content.site,
        file=path,
        etag=etag_of(files[path]) if path in files else "",
        is_yaml=is_yaml(path),
        versions_in=versions_in,
        pictures=[each for each in sorted(content.assets) if type_of(each).kind == "picture"],
        tokens=msgspec.json.schema(Colors)["$defs"]["Colors"]["properties"],
        property_of=property_of,
        given={"light": colors.given(), "dark": colors.dark.given()},
        usual=usual,
        games=[content.resolve(game) for game in games_in_order(content)],
        pages=sorted(content.pages),
        most_links=MAX_LINKS,
    )


@get("/studio/identity/preview", role="designer")
async def identity_preview(request: SiteRequest, page: FromQuery[str] = "") -> Response[bytes]:
    """A player's page, as staging would draw it."""
    async with request.site.database.connection() as connection:
        identity = (await request.site.revisions.staging(connection)).identity
    shown = await asyncio.to_thread(identity.page, page, language_of(request))
    if page and shown is None:
        raise NotFoundError("Staging has no such page.", field="page")
    content = identity.content
    return render(
        request,
        "studio/identity_preview.html",
        identity=identity,
        page=shown,
        html=shown and await asyncio.to_thread(shown.html, identity.url),
        games=[(content.resolve(game), hue_of(content, game)) for game in offered_games(content)],
    )


@post(
    "/internal/studio/identity",
    role="designer",
    status_code=200,
    request_max_body_size=MAX_FILE_BYTES,
)
async def save_identity(request: SiteRequest, data: JSONBody[IdentityEdit]) -> SavedIdentity:
    async with request.site.database.connection() as connection:
        files = await files_of(connection, await staging_id(connection))
    path = site_file(files)
    text = await asyncio.to_thread(edited, path, files.get(path), data)
    edit = Edit(path, text, data.etag)
    saved = await save(request.site, request.player.id, [edit], "Change the site's identity")
    async with request.site.database.connection() as connection:
        identity = (await request.site.revisions.get(connection, saved.revision)).identity
    picture, dark_accent = identity.url("preview.png"), palette(identity.look, "dark")["accent"]
    return SavedIdentity(saved.revision, saved.warnings, etag_of(text), picture, dark_accent)


api: list[ControllerRouterHandler] = []
pages: list[ControllerRouterHandler] = [identity_page, identity_preview, save_identity]
