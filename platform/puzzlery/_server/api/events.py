from litestar import Router, get

from puzzlery._base.wire.events import RunningEvents, SiteStats
from puzzlery._features.request import SiteRequest
from puzzlery._results.events.current import running_events
from puzzlery._results.events.site_stats import site_stats


@get("/events", role="anyone")
async def get_events(request: SiteRequest) -> RunningEvents:
    """The events that are running, with their boards and the progress of their goals."""
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        return RunningEvents(await running_events(connection, site.calendar, content))


@get("/stats", role="anyone")
async def get_site_stats(request: SiteRequest) -> SiteStats:
    """The `siteStats`: totals over all players."""
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        return SiteStats(await site_stats(connection, site.calendar, content))


router = Router("/", route_handlers=[get_events, get_site_stats], tags=["Stats"])
