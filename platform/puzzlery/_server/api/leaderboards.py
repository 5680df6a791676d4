from typing import Annotated, Literal

from litestar import Router, get
from litestar.params import PathParameter, QueryParameter

from puzzlery._base.web.parameters import DateQuery
from puzzlery._base.wire.leaderboards import Leaderboard, Leaderboards
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.clubs.store import club_of
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.store import self_and_followed
from puzzlery._results.events.current import runs_now
from puzzlery._results.leaderboards.board_page import BoardQuery, read_board
from puzzlery._results.leaderboards.cursors import Cursor
from puzzlery._results.leaderboards.first_pages import first_page
from puzzlery._results.leaderboards.listing import described_boards

MAX_PAGE_ENTRIES = 1_000


@get("/leaderboards", role="anyone")
async def list_leaderboards(
    request: SiteRequest,
    game: Annotated[str | None, QueryParameter(description="Only this game's boards.")] = None,
) -> Leaderboards:
    """The boards that the Boards page lists, in its order."""
    site = request.site
    async with site.database.connection() as connection:
        content = await public_content(connection, site.revisions, site.calendar.today())
    return Leaderboards(described_boards(content, runs_now(site.calendar, content), game))


@get("/leaderboards/{stableID:str}", role="anyone")
async def get_leaderboard(
    request: SiteRequest,
    stable_id: Annotated[str, PathParameter(name="stableID")],
    date: DateQuery = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MAX_PAGE_ENTRIES)] = 20,
    cursor: Annotated[str | None, QueryParameter(description="A `next` or `previous`.")] = None,
    around: Annotated[Literal["me"] | None, QueryParameter(description="Centre on you.")] = None,
    among: Annotated[
        Literal["following"] | None,
        QueryParameter(description="Rank only you and those you follow."),
    ] = None,
    club: Annotated[
        int | None, QueryParameter(ge=0, le=2**53, description="Rank only a club of yours.")
    ] = None,
) -> Leaderboard:
    """A page of the board whose period holds the date. With a token, `me` is your entry."""
    site = request.site
    viewer = request.player if around or among or club is not None else request.viewer
    day = site.calendar.parse(date or "today")
    if not (cursor or around or among) and club is None:
        return await first_page(site, stable_id, day, limit, viewer)
    place = Cursor.decode(cursor) if cursor else None
    async with site.database.snapshot() as connection:
        players = await self_and_followed(connection, request.player.id) if among else None
        if club is not None:
            members = (await club_of(connection, club, request.player.id)).members
            players = {member.id for member in members if players is None or member.id in players}
        query = BoardQuery(
            stable_id=stable_id,
            date=day,
            viewer_id=None if viewer is None else viewer.id,
            limit=limit,
            cursor=place,
            around_me=bool(around),
            among=players,
        )
        content = (await site.revisions.production(connection)).content
        return await read_board(connection, content, site.calendar.today(), query)


router = Router("/", route_handlers=[list_leaderboards, get_leaderboard], tags=["Leaderboards"])
