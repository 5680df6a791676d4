"""The application factory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from litestar import Litestar, Router
from litestar.datastructures import State

from puzzlery._accounts import routes as accounts
from puzzlery._analytics import routes as analytics
from puzzlery._badges.routes import router as badges
from puzzlery._checklists.routes import router as checklists
from puzzlery._clubs import routes as clubs
from puzzlery._content.routes import router as content_schemas
from puzzlery._dailies.calendar import Clock, system_clock
from puzzlery._dailies.routes import router as dailies
from puzzlery._demo import routes as demo
from puzzlery._dev import routes as dev
from puzzlery._dictionaries.routes import router as dictionaries
from puzzlery._events.routes import router as events
from puzzlery._hosted import routes as hosted
from puzzlery._leaderboards.routes import router as leaderboards
from puzzlery._operations.readings import Readings
from puzzlery._operations.routes import router as operations
from puzzlery._operations.traffic import Traffic
from puzzlery._players.routes import router as players
from puzzlery._plays.routes import router as plays
from puzzlery._referee.routes import tools
from puzzlery._settings import Settings
from puzzlery._social.routes import router as social
from puzzlery._stats.routes import router as stats
from puzzlery._studio import routes as studio
from puzzlery._web import access, openapi, problems, views
from puzzlery._web.assets import get_asset
from puzzlery._web.door import Door
from puzzlery._web.lifespan import serving
from puzzlery._web.lingering import lingering
from puzzlery._web.request import SiteRequest
from puzzlery._web.shortcut import Shortcut

# For routes that set no limit of their own.
MAX_BODY_BYTES = 16 * 1024


def create_app(
    settings: Settings, clock: Clock = system_clock, shared: Path | None = None
) -> Litestar:
    """For a database that `prepare_site` has made ready. `shared` is the workers' folder."""
    traffic = Traffic()

    @asynccontextmanager
    async def running(app: Litestar) -> AsyncIterator[None]:
        app.state.readings = readings = Readings(traffic, shared)
        jobs = readings.keep_sharing, lambda _: door.end_slow_bodies()
        async with serving(app.state.settings, app.state.clock, *jobs) as site:
            app.state.site = site
            yield
            await door.see_off()

    api = Router(
        "/api/v1",
        route_handlers=[
            players,
            accounts.router,
            social,
            clubs.api,
            dailies,
            plays,
            checklists,
            hosted.api,
            leaderboards,
            stats,
            badges,
            events,
            dictionaries,
            tools(),
            studio.api,
            analytics.api,
        ],
    )
    app = Litestar(
        route_handlers=[
            api,
            accounts.internal,
            operations,
            views.router,
            studio.pages,
            analytics.pages,
            content_schemas,
            get_asset,
            hosted.build_file,
            *([demo.enter] if settings.simulated else []),
            *([dev.router] if settings.developing else []),
        ],
        lifespan=[running, dev.watching] if settings.developing else [running],
        before_request=access.guard,
        request_class=SiteRequest,
        request_max_body_size=MAX_BODY_BYTES,
        exception_handlers={Exception: problems.present},
        openapi_config=openapi.config(),
        logging_config=None,
        state=State({"settings": settings, "clock": clock}),
    )
    door = Door(Shortcut(app), traffic, logs_requests=settings.log_requests)
    app.asgi_handler = lingering(door)
    return app
