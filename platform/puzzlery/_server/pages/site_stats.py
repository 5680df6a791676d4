"""What all the players have done together."""

from litestar import Response, get

from puzzlery._base.web.rendering import render
from puzzlery._features.request import SiteRequest
from puzzlery._results.events.current import running_events
from puzzlery._results.events.site_stats import site_stats
from puzzlery._rules.content.game_order import hue_of


@get("/stats")
async def stats_page(request: SiteRequest) -> Response[bytes]:
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        totals = await site_stats(connection, site.calendar, content)
        events = await running_events(connection, site.calendar, content)
    return render(
        request,
        "stats.html",
        totals=totals,
        events=[event for event in events if event.goal],
        games={game: content.resolve(game) for game in content.games},
        hues={game: hue_of(content, game) for game in content.games},
    )
