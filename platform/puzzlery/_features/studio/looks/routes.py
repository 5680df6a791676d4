from litestar import Response, get, post
from litestar.params import FromPath, JSONBody
from litestar.types import ControllerRouterHandler

from puzzlery._base.errors import NotFoundError
from puzzlery._base.web.content_files import content_file
from puzzlery._base.web.rendering import render
from puzzlery._catalog.revisions.store import files_of, staging_id
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.editing.saving import etag_of
from puzzlery._features.studio.editor.review import with_drafts
from puzzlery._features.studio.editor.wire import Drafts
from puzzlery._features.studio.looks.previewing import LookPreview, preview_of_file
from puzzlery._rules.content.assets import ASSETS, TYPES, type_of
from puzzlery._rules.content.limits import MAX_CONTENT_BYTES


@get("/studio/assets", role="designer")
async def assets_page(request: SiteRequest) -> Response[bytes]:
    site = request.site
    async with site.database.snapshot() as connection:
        staged = (await site.revisions.staging(connection)).content.assets
        live = (await site.revisions.production(connection)).content.assets
    assets = [
        {
            "path": path,
            "kind": type_of(path).kind,
            "size": len(data),
            "etag": etag_of(data),
            "is_live": live.get(path) == data,
        }
        for path, data in sorted(staged.items())
    ]
    return render(request, "studio/assets.html", assets=assets, endings=list(TYPES))


@get("/internal/studio/assets/{path:path}", role="designer")
async def staged_asset(request: SiteRequest, path: FromPath[str]) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        assets = (await request.site.revisions.staging(connection)).content.assets
    if (name := f"{ASSETS}/{path.lstrip('/')}") not in assets:
        raise NotFoundError(f"Staging has no file {name}.", field="path")
    return content_file(request, assets[name], type_of(name).media_type)


@post(
    "/internal/studio/editor/look",
    role="designer",
    status_code=200,
    request_max_body_size=MAX_CONTENT_BYTES,
)
async def preview_look(request: SiteRequest, data: JSONBody[Drafts]) -> LookPreview | None:
    async with request.site.database.connection() as connection:
        files = await files_of(connection, await staging_id(connection))
    drafted = with_drafts(files, data.drafts)
    return await request.site.workers.slow(preview_of_file, drafted, data.path)


api: list[ControllerRouterHandler] = []
pages: list[ControllerRouterHandler] = [assets_page, staged_asset, preview_look]
