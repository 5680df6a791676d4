from typing import Annotated

from litestar import Response, get
from litestar.handlers import HTTPRouteHandler
from litestar.params import QueryParameter

from puzzlery._base.web.rendering import render
from puzzlery._catalog.revisions.store import production_id, staging_id
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.history import store

EVENTS_A_PAGE = 50


@get("/studio/history", role="designer")
async def history_page(
    request: SiteRequest, page: Annotated[int, QueryParameter(ge=1, le=1_000_000)] = 1
) -> Response[bytes]:
    site = request.site
    async with site.database.snapshot() as connection:
        found = await store.latest_events(connection, (page - 1) * EVENTS_A_PAGE, EVENTS_A_PAGE + 1)
        events = found[:EVENTS_A_PAGE]
        return render(
            request,
            "studio/history.html",
            events=list(zip(events, await store.changes_of(connection, events), strict=True)),
            page=page,
            has_older=len(found) > EVENTS_A_PAGE,
            tips=await store.tips(connection),
            staging_id=await staging_id(connection),
            production_id=await production_id(connection),
            push=await store.last_push(connection) if site.settings.git_remote else None,
            zone=site.calendar.zone,
        )


api: list[HTTPRouteHandler] = []
pages = [history_page]
