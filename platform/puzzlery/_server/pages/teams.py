"""The page that says what solving together means, before a player starts a team or joins one."""

from litestar import Response, get
from litestar.response import Redirect
from msgspec.structs import asdict

from puzzlery._base.errors import NotFoundError
from puzzlery._base.public_url import url
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._catalog.puzzles.described import described
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays import teams
from puzzlery._play.plays.playing import find_puzzle


@get("/play/{id:int}/together")
async def start_page(request: SiteRequest, id: Id) -> Response[bytes]:
    site, viewer_id = request.site, request.viewer_id
    puzzle, own, revision = await find_puzzle(site, viewer_id, id)
    content = revision.content
    async with site.database.connection() as connection:
        team = None if viewer_id is None else await teams.unfinished_team(connection, viewer_id, id)
        if team is None:
            await teams.admit(connection, site, viewer_id, puzzle)
        costs_ranking = await teams.costs_ranking(connection, site, viewer_id, puzzle)
    if team:
        uncached = {"Cache-Control": "no-store"}
        return Redirect(url(f"/play/{team.puzzle_id}"), status_code=302, headers=uncached)
    if not teams.can_share(puzzle, own):
        raise NotFoundError("This puzzle cannot be solved together.", field="id")
    return render(
        request,
        "team_invitation.html",
        invitation=None,
        puzzle=described(puzzle, content),
        date=puzzle.date,
        members=[],
        seated=False,
        obstacle=None,
        ranked_puzzle_id=puzzle.id if costs_ranking else None,
        is_carried=own is not None and own.receipt is None,
    )


async def join_page(request: SiteRequest, invitation: str) -> Response[bytes]:
    offer = await teams.preview(request.site, request.viewer_id, invitation)
    return render(
        request, "team_invitation.html", invitation=invitation, is_carried=False, **asdict(offer)
    )
