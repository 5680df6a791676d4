from typing import Annotated

from litestar import Router, get, post, put
from litestar.params import FromPath, JSONBody, QueryParameter

from puzzlery._base.web.parameters import Id
from puzzlery._base.wire.plays import Invitation
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._base.wire.teams import Cursor, Joining, TeamInvitation, TeamNews, Teams
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays import practice, team_news, teams

_NO_CONSENT = Joining()


@post("/puzzles/{id:int}/teams", role="player", status_code=200)
async def start_team(
    request: SiteRequest, id: Id, data: JSONBody[Joining] = _NO_CONSENT
) -> Invitation:
    """Begin an unranked play for up to four, from where your own stands. It is safe to repeat."""
    await request.site.rate_limits.count(practice.PRACTICE_PUZZLES, request.network)
    return await teams.start(request.site, request.player.id, id, unranked=data.unranked)


@get("/invitations/teams/{invitation:str}", role="anyone")
async def get_team_invitation(request: SiteRequest, invitation: FromPath[str]) -> TeamInvitation:
    """Who invites you, to which puzzle, and what joining would cost. Reading it takes no seat."""
    return await teams.preview(request.site, request.viewer_id, invitation)


@put("/me/teams/{invitation:str}", role="player")
async def join_team(
    request: SiteRequest, invitation: FromPath[str], data: JSONBody[Joining] = _NO_CONSENT
) -> DailyPuzzle:
    """Take a seat in a team."""
    return await teams.join(request.site, request.player.id, invitation, unranked=data.unranked)


@get("/me/teams", role="player")
async def list_teams(request: SiteRequest) -> Teams:
    """Your latest teams, the unfinished ones first."""
    return Teams(await teams.listed(request.site, request.player.id))


@get("/plays/{id:int}/team", role="player", holds_view=True)
async def get_team_news(
    request: SiteRequest,
    id: Id,
    after: Annotated[
        str | None,
        QueryParameter(max_length=40, description="Wait up to 8 seconds for another `version`."),
    ] = None,
) -> TeamNews:
    """A team's view, members and cursors. Asking for them shows you as present."""
    site = request.site
    return await team_news.wait_for_news(site, site.long_polls, request.player.id, id, after)


@put("/plays/{id:int}/cursor", role="player", status_code=204)
async def show_cursor(request: SiteRequest, id: Id, data: JSONBody[Cursor]) -> None:
    """Show your team where you are. It is not a move, and only the latest is kept."""
    await team_news.show_cursor(request.site, request.player.id, id, data.cursor)


@post("/plays/{id:int}/leave", role="player", status_code=204)
async def leave_team(request: SiteRequest, id: Id) -> None:
    """Free your seat in a team. Your moves stay, and the others play on."""
    await teams.leave(request.site, request.player.id, id)


router = Router(
    "/",
    route_handlers=[
        start_team,
        get_team_invitation,
        join_team,
        list_teams,
        get_team_news,
        show_cursor,
        leave_team,
    ],
    tags=["Teams"],
)
