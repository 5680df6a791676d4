"""The script that puts a game in another site's page, the frame that it opens, and the way out."""

from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from puzzlery._base.errors import PuzzleryError, UnavailableError
from puzzlery._base.languages import languages
from puzzlery._base.web import cookie
from puzzlery._base.web.addresses import own_address, own_hosts
from puzzlery._base.web.assets import unversioned_asset
from puzzlery._base.web.rendering import THEMES, render
from puzzlery._base.web.text import Text
from puzzlery._base.web.tokens import token_of
from puzzlery._base.wire import common as wire
from puzzlery._catalog.hosted import sandbox
from puzzlery._catalog.players.store import revoke_token
from puzzlery._features.publishing.carrying import Question, carry
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.cards import card_of
from puzzlery._play.plays.listing import opened_day


class Carrying(wire.Body, frozen=True):
    code: str
    agreed: bool = False


class CarryingReply(wire.Reply, frozen=True):
    name: str
    question: Question | None


@get("/embed.js", has_identity=False)
async def embed_script(request: SiteRequest) -> Response[bytes]:
    return unversioned_asset(request, "embed/embed.js")


@get("/embed/{game:str}")
async def embed_page(
    request: SiteRequest,
    game: FromPath[str],
    date: FromQuery[str] = "today",
    language: Annotated[str, QueryParameter(name="lang")] = "",
    theme: FromQuery[str] = "",
) -> Response[bytes]:
    """A cover, which is the same for every reader. Its script finds out who is playing."""
    site = request.site
    shown: dict[str, Any] = {"game": game, "cards": [], "date": None, "fault": None, "status": 200}
    if language in languages():
        shown["t"] = Text(language)
    if theme in THEMES:
        shown["theme"] = theme
    # A fault is shown here, since the usual page for one cannot be framed.
    try:
        shown["date"] = site.calendar.parse(date)
        content, puzzles, *_ = await opened_day(site, shown["date"])
        content.config(game)
        own = [puzzle for puzzle in puzzles if puzzle.game == game and not puzzle.is_placeholder]
        shown["cards"] = [await card_of(site, content, puzzle, None, None) for puzzle in own]
        if not own:
            shown |= {"fault": f"{game} has no puzzle on {shown['date']}.", "is_passing": False}
        if build := content.builds.get(game):
            shown["frames"] = sandbox.own_files(own_hosts(request), build)
    except PuzzleryError as error:
        is_passing = isinstance(error, UnavailableError)
        shown |= {"fault": str(error), "status": error.status, "is_passing": is_passing}
    return render(request, "embed.html", can_be_framed=True, is_today=date == "today", **shown)


@post("/internal/framed-guest", status_code=204)
async def share_framed_guest(request: SiteRequest) -> None:
    """Put a frame's new guest in the cookie, so that signing in on the site takes their plays.

    A browser takes the cookie only if the article is on the site's own domain.
    """
    if (guest := request.viewer) and not guest.has_account and not guest.granted:
        cookie.remember(request, token_of(request))


@get("/continue")
async def continue_page(request: SiteRequest, to: FromQuery[str] = "/") -> Response[bytes]:
    """Its script reads a device code from the fragment, which a browser sends to no server."""
    return render(request, "continue.html", to=own_address(to) or "/")


@post("/internal/carry", status_code=200)
async def carry_player(request: SiteRequest, data: JSONBody[Carrying]) -> CarryingReply:
    site, token = request.site, token_of(request)
    carried = await carry(
        site, request.network, request.viewer, token, data.code, agreed=data.agreed
    )
    if carried.token:
        async with site.database.connection() as connection:
            await revoke_token(connection, token)
        cookie.remember(request, carried.token)
    return CarryingReply(carried.name, carried.question)
