"""The application factory."""

from collections.abc import Sequence
from pathlib import Path

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.types import ASGIApp

from puzzlery._base.calendar import Clock, system_clock
from puzzlery._base.settings import Settings
from puzzlery._base.web.assets import get_asset
from puzzlery._features.accounts import routes as accounts
from puzzlery._features.analytics import routes as analytics
from puzzlery._features.clubs import routes as clubs
from puzzlery._features.name_reports import routes as name_reports
from puzzlery._features.operations.routes import router as operations
from puzzlery._features.operations.traffic import Traffic
from puzzlery._features.publishing.webhooks import routes as webhooks
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.routes import router as social
from puzzlery._features.studio import routes as studio
from puzzlery._server import access, openapi, pages, problems
from puzzlery._server.admission import AdmissionMiddleware
from puzzlery._server.api import hosted
from puzzlery._server.api.badges import router as badges
from puzzlery._server.api.checklists import router as checklists
from puzzlery._server.api.content_schemas import router as content_schemas
from puzzlery._server.api.dailies import router as dailies
from puzzlery._server.api.dictionaries import router as dictionaries
from puzzlery._server.api.events import router as events
from puzzlery._server.api.game_tools import tools
from puzzlery._server.api.games import router as games
from puzzlery._server.api.leaderboards import router as leaderboards
from puzzlery._server.api.looks import router as looks
from puzzlery._server.api.players import router as players
from puzzlery._server.api.plays import router as plays
from puzzlery._server.api.stats import router as stats
from puzzlery._server.api.teams import router as teams
from puzzlery._server.base_path import under_path
from puzzlery._server.body_drain import draining_bodies
from puzzlery._server.cross_origin import allowing_origins
from puzzlery._server.extension import Extension
from puzzlery._server.head import answering_head
from puzzlery._server.lifespan import serving
from puzzlery._server.proxies import behind_proxies
from puzzlery._server.replies import ReplyInLanguage

# For routes that set no limit of their own.
MAX_BODY_BYTES = 16 * 1024


def create_app(
    settings: Settings,
    clock: Clock = system_clock,
    metrics_folder: Path | None = None,
    extensions: Sequence[Extension] = (),
) -> Litestar:
    """For a database that `prepare_site` has made ready. Serve it inside `with_middleware`."""
    api = Router(
        "/api/v1",
        route_handlers=[
            players,
            accounts.router,
            social,
            Router("/", route_handlers=name_reports.api, tags=["Friends"]),
            clubs.api,
            games,
            dailies,
            plays,
            teams,
            looks,
            checklists,
            hosted.api,
            leaderboards,
            stats,
            badges,
            events,
            dictionaries,
            tools(),
            studio.api,
            webhooks.api,
            analytics.api,
        ],
    )
    return Litestar(
        route_handlers=[
            api,
            accounts.internal,
            operations,
            pages.router,
            studio.pages,
            webhooks.webhooks_page,
            analytics.pages,
            content_schemas,
            get_asset,
            hosted.build_file,
            *(route for extension in extensions for route in extension.routes),
        ],
        lifespan=[serving, *(each for extension in extensions for each in extension.lifespans)],
        before_request=access.guard,
        request_class=SiteRequest,
        response_class=ReplyInLanguage,
        request_max_body_size=MAX_BODY_BYTES,
        exception_handlers={Exception: problems.present},
        openapi_config=openapi.config(),
        logging_config=None,
        state=State(
            {
                "settings": settings,
                "clock": clock,
                "traffic": Traffic(),
                "metrics_folder": metrics_folder,
            }
        ),
    )


def with_middleware(app: Litestar, trusted_proxies: Sequence[str] = ()) -> ASGIApp:
    """Not litestar's `middleware`, which runs after routing and so never sees a 404 or a 405."""
    wrapped = answering_head(draining_bodies(AdmissionMiddleware(app)))
    if origins := app.state.settings.origins:
        wrapped = allowing_origins(wrapped, origins)
    if (public := app.state.settings.public_url) and public.path:
        wrapped = under_path(wrapped, public.path)
    return behind_proxies(wrapped, trusted_proxies) if trusted_proxies else wrapped
