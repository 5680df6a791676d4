"""Every failure as RFC 9457 problem details."""

import logging
import re
from http import HTTPStatus
from typing import Any

import asyncpg
import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec.structs import replace

from puzzlery._base.confirmation import UnconfirmedError
from puzzlery._base.db.faults import cause_of
from puzzlery._base.errors import (
    DatabaseUnavailableError,
    FileError,
    PuzzleryError,
    RateLimitError,
    UnavailableError,
)
from puzzlery._base.games import BrokenGameError
from puzzlery._base.languages import english_json
from puzzlery._base.web.rendering import VARIES_BY, render, text_for
from puzzlery._base.web.text import Text
from puzzlery._base.wire.problems import ProblemDetails
from puzzlery._features.operations.traffic import NO_ROUTE
from puzzlery._play.plays.gates import LockedError
from puzzlery._server.player_errors import message_for_player

MEDIA_TYPE = "application/problem+json"

_log = logging.getLogger(__name__)


def present(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    headers = {"Vary": VARIES_BY}
    if isinstance(error, asyncpg.ForeignKeyViolationError):
        # The clean-up removed a guest or a play just after it was read. If the request is sent
        # again it is told so, and the others of its batch get through.
        error = DatabaseUnavailableError(cause_of(error))
    if isinstance(error, BrokenGameError):
        request.app.state.site.game_faults.note(error)
        is_for_designers = request.route_handler.opt.get("role") == "designer"
        detail = str(error) if is_for_designers else error.for_players
        details = _details(error.status, detail, code=error.code)
    elif isinstance(error, PuzzleryError):
        problems = error.problems if isinstance(error, FileError) else None
        details = _details(
            error.status, str(error), field=error.field, code=error.code, problems=problems
        )
    elif isinstance(error, HTTPException) and error.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
        details = _from_litestar(request, error)
        headers |= error.headers or {}
    else:
        # Never the path itself, which may hold an invitation.
        route = request.scope.get("path_template", NO_ROUTE)
        extra = {"facts": {"method": request.method, "route": route}, "of_request": True}
        _log.error("%s %s failed", request.method, route, exc_info=error, extra=extra)
        details = _details(
            500, "The site failed, through no fault of yours. Its log has the cause."
        )
    if isinstance(error, RateLimitError):
        headers["Retry-After"] = str(error.retry_after_seconds)
    elif isinstance(error, UnavailableError):
        headers["Retry-After"] = "1"
        request.app.state.outage_log.note(error.for_host())
    elif details.status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, LockedError):
        details = _in_publishers_words(details, error, text_for(request))
    elif _needs_a_message(request, details):
        wait = error.retry_after_seconds if isinstance(error, RateLimitError) else None
        details = replace(details, message=message_for_player(details, text_for(request), wait))
    if _is_for_a_person(request):
        gate = error if isinstance(error, LockedError) else None
        template = "gate.html" if gate else "problem.html"
        kept_days = request.app.state.settings.clean_up_days
        page = render(
            request, template, details.status, problem=details, gate=gate, kept_days=kept_days
        )
        page.headers.update(headers)
        return page
    # Only our own pages ask for a preview, so it is no part of the API's `ProblemDetails`.
    preview = {"preview": error.preview.shown()} if isinstance(error, UnconfirmedError) else {}
    body = english_json(msgspec.to_builtins(details) | preview)
    return Response(body, status_code=details.status, headers=headers, media_type=MEDIA_TYPE)


async def send_problem(request: Request[Any, Any, Any], error: Exception) -> None:
    """For a request that Litestar is not answering."""
    reply = present(request, error).to_asgi_response(None, request)
    await reply(request.scope, request.receive, request.send)


def _in_publishers_words(details: ProblemDetails, error: LockedError, t: Text) -> ProblemDetails:
    message, link = error.access.message, error.access.link
    return replace(
        details,
        message=t.own(message) if message else t("gate.message"),
        link=t.own(link) if link else None,
    )


def _needs_a_message(request: Request[Any, Any, Any], details: ProblemDetails) -> bool:
    """Staff and game makers need the `detail` as it is. A game words its own refusals of moves."""
    if details.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return True
    handler = request.scope.get("route_handler")
    is_for_staff = handler is not None and handler.opt.get("role") not in ("anyone", "player")
    is_refused_move = details.field == "move" and details.code is not None
    return not (is_for_staff or is_refused_move or request.app.state.settings.developing)


def _is_for_a_person(request: Request[Any, Any, Any]) -> bool:
    wants_a_page = "text/html" in request.headers.get("accept", "")
    return wants_a_page and not request.scope["path"].startswith("/api/")


def _from_litestar(request: Request[Any, Any, Any], error: HTTPException) -> ProblemDetails:
    status = error.status_code
    if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
        limit = request.route_handler.resolve_request_max_body_size()
        return _details(status, f"The body is larger than this route's limit of {limit:,} bytes.")
    if status == HTTPStatus.NOT_FOUND:
        return _details(status, "There is no such address. /schema lists the API's routes.")
    if isinstance(error.extra, list) and error.extra:
        field, message = error.extra[0].get("key"), error.extra[0].get("message")
        if field == "data":
            return _details(status, "The body is empty. Send JSON.")
        return _details(status, f"{field}: {message}.", field=field)
    if missing := re.match(r"Missing required \w+ parameter '(\w+)'", error.detail):
        return _details(status, f"{missing[1]}: this parameter is required.", field=missing[1])
    return _details(status, error.detail)


def _details(status: int, detail: str, **more: Any) -> ProblemDetails:
    return ProblemDetails("about:blank", HTTPStatus(status).phrase, status, detail, **more)
