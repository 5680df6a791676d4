"""The application factory."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router, get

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
from puzzlery._errors import UnavailableError
from puzzlery._events.routes import router as events
from puzzlery._hosted import routes as hosted
from puzzlery._leaderboards.routes import router as leaderboards
from puzzlery._operations.traffic import Traffic
from puzzlery._players.routes import router as players
from puzzlery._plays.routes import router as plays
from puzzlery._referee.routes import tools
from puzzlery._settings import Settings
from puzzlery._social.routes import router as social
from puzzlery._stats.routes import router as stats
from puzzlery._studio import routes as studio
from puzzlery._web import access, cookie, openapi, problems, views
from puzzlery._web.assets import get_asset
from puzzlery._web.door import Door
from puzzlery._web.lifespan import serving
from puzzlery._web.request import SiteRequest
from puzzlery._wire import Health

# For routes that set no limit of their own.
MAX_BODY_BYTES = 16 * 1024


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


def create_app(settings: Settings, clock: Clock = system_clock) -> Litestar:
    """For a database that `prepare_site` has made ready."""
    traffic = Traffic()

    @asynccontextmanager
    async def running(app: Litestar) -> AsyncIterator[None]:
        async with serving(settings, clock) as site:
            app.state.site = site
            yield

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
            get_health,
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
        guards=[access.guard],
        before_send=[cookie.send],
        request_class=SiteRequest,
        request_max_body_size=MAX_BODY_BYTES,
        exception_handlers={Exception: problems.present},
        openapi_config=openapi.config(),
        logging_config=None,
    )
    app.asgi_handler = Door(app.asgi_handler, traffic, logs_requests=settings.log_requests)
    return app
