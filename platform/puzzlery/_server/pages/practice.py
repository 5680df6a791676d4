"""Play that counts for nothing: practice puzzles, and the games' tools."""

from litestar import Response, get
from litestar.params import FromPath
from litestar.response import Redirect
from msgspec.structs import asdict

from puzzlery._base.errors import NotFoundError
from puzzlery._base.games import refereed
from puzzlery._base.public_url import url
from puzzlery._base.web.rendering import language_of, render
from puzzlery._catalog.games.listing import listed_games, tool_pages
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays import gates, matches, teams
from puzzlery._play.plays.invitations import play_of_invitation
from puzzlery._rules.content.game_order import hue_of
from puzzlery._server.pages.teams import join_page as join_team_page


@get("/practice")
async def practice_page(request: SiteRequest) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        offered = await listed_games(connection, request.site, language_of(request))
        content = (await request.site.revisions.production(connection)).content
    games = [game for game in offered if game.practice]
    locked = {
        game.game
        for game in games
        if gates.missing_entitlement(request.site, content, request.viewer, game.game)
    }
    listed = await matches.listed(request.site, request.viewer.id) if request.viewer else []
    own_teams = await teams.listed(request.site, request.viewer.id) if request.viewer else []
    return render(
        request, "practice.html", matches=listed, teams=own_teams, games=games, locked=locked
    )


@get("/practice/{game:str}")
async def game_practice_page(request: SiteRequest, game: FromPath[str]) -> Redirect:
    """Where a locked game's card leads. It shows the gate, or goes back once that has opened."""
    async with request.site.database.connection() as connection:
        content = (await request.site.revisions.production(connection)).content
    content.config(game)
    gates.refuse_if_locked(request.site, content, request.viewer, game)
    uncached = {"Cache-Control": "no-store"}
    return Redirect(url(f"/practice#{game}"), status_code=302, headers=uncached)


@get("/join/{invitation:str}")
async def join_page(request: SiteRequest, invitation: FromPath[str]) -> Response[bytes]:
    """Opening it takes no seat, since chat apps open links to preview them."""
    if (await play_of_invitation(request.site, invitation)).is_team:
        return await join_team_page(request, invitation)
    offer = await matches.preview(request.site, request.viewer_id, invitation)
    return render(request, "join.html", invitation=invitation, **asdict(offer))


@get("/games/{slug:str}/{tool:str}")
async def tool_page(
    request: SiteRequest, slug: FromPath[str], tool: FromPath[str]
) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        content = (await request.site.revisions.production(connection)).content
    content.config(slug)
    game = refereed(slug) if content.has_code(slug) else None
    text = tool_pages(game, language_of(request)).get(tool) if game else None
    if text is None:
        raise NotFoundError("There is no such page.")
    gates.refuse_if_locked(request.site, content, request.viewer, slug)
    return render(
        request, "tool.html", game=slug, tool=tool, hue=hue_of(content, slug), tool_text=text
    )
