"""What a host's tools ask of a server. `/live` is answered sooner, by `_server/admission.py`."""

from litestar import Response, Router, get

from puzzlery._base.errors import UnavailableError
from puzzlery._base.wire.operations import Health
from puzzlery._features.request import SiteRequest


@get("/health", role="anyone", tags=["Site"])
async def get_health(request: SiteRequest) -> Health:
    """200 only when the site can serve today's puzzles."""
    site = request.site
    if site.stopping.is_set():
        raise UnavailableError("This server is stopping.")
    if missing := await site.filler.fill_today():
        raise UnavailableError(f"Today has no puzzle of {', '.join(missing)}. The log says why.")
    async with site.database.connection() as connection:
        return Health(site.calendar.today(), (await site.revisions.production(connection)).id)


@get("/metrics", role="admin", include_in_schema=False)
async def get_metrics(request: SiteRequest) -> Response[bytes]:
    # A site that is never scraped need not load prometheus-client.
    from puzzlery._features.operations.metrics import MEDIA_TYPE, exposition

    snapshots = request.app.state.metrics.of_all_workers(request.site)
    return Response(exposition(snapshots), media_type=MEDIA_TYPE)


router = Router("/", route_handlers=[get_health, get_metrics])
