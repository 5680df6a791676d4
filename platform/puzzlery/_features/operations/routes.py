"""What a host's tools ask of a server. `/live` is answered sooner, by `_server/admission.py`."""

from litestar import Response, Router, get

from puzzlery._base.errors import UnavailableError
from puzzlery._base.wire.operations import Health
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.listing import unavailable_games


@get("/health", role="anyone", tags=["Site"])
async def get_health(request: SiteRequest) -> Health:
    """200 when the site can serve today's puzzles. A broken game is named, and is no failure."""
    site = request.site
    if site.stopping.is_set():
        raise UnavailableError("This server is stopping.")
    await site.database.check_writes()
    unavailable = await unavailable_games(site, eager=True)
    preparing = site.filler.expected()
    async with site.database.connection() as connection:
        revision = await site.revisions.production(connection)
    return Health(site.calendar.today(), revision.id, sorted(unavailable), preparing)


@get("/metrics", role="admin", include_in_schema=False)
async def get_metrics(request: SiteRequest) -> Response[bytes]:
    # A site that is never scraped need not load prometheus-client.
    from puzzlery._features.operations.metrics import MEDIA_TYPE, exposition

    snapshots = request.app.state.metrics.of_all_workers(request.site)
    return Response(exposition(snapshots), media_type=MEDIA_TYPE)


router = Router("/", route_handlers=[get_health, get_metrics])
