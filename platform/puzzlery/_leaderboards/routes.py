import datetime as dt
from collections.abc import Sequence
from typing import Annotated, Literal

from litestar import Router, get
from litestar.params import PathParameter, QueryParameter

from puzzlery._leaderboards.cursors import Cursor
from puzzlery._leaderboards.reading import BoardQuery, read_board, read_top
from puzzlery._players.player import Player
from puzzlery._site.site import Site
from puzzlery._web.request import DateQuery, SiteRequest
from puzzlery._wire import Leaderboard, PlayerName

MAX_PAGE_ENTRIES = 1_000


@get("/leaderboards/{stableID:str}", role="anyone", busy=True)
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
        top = stable_id, day, limit
        return await site.gather(_tops, (top, viewer), group=top)
    query = BoardQuery(
        stable_id=stable_id,
        date=day,
        viewer_id=None if viewer is None else viewer.id,
        limit=limit,
        cursor=Cursor.decode(cursor) if cursor else None,
        around_me=bool(around),
        among_following=bool(among),
        club_id=club,
    )
    async with site.database.snapshot() as connection:
        content = (await site.revisions.production(connection)).content
        return await read_board(connection, content, site.calendar.today(), query)


async def _tops(
    site: Site, asked: Sequence[tuple[tuple[str, dt.date, int], Player | None]]
) -> list[Leaderboard]:
    (stable_id, date, limit), _ = asked[0]
    query = BoardQuery(stable_id=stable_id, date=date, viewer_id=None, limit=limit)
    viewers = [PlayerName(viewer.id, viewer.name) if viewer else None for _, viewer in asked]
    async with site.database.connection() as connection:
        return await read_top(connection, site.revisions, site.calendar.today(), query, viewers)


router = Router("/", route_handlers=[get_leaderboard], tags=["Leaderboards"])
