"""Leaderboard pages."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Literal

from litestar import Response, get
from litestar.params import FromQuery, PathParameter

from puzzlery._base.calendar import DAY, FIRST_DATE
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.leaderboards import ListedBoard
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.store import self_and_followed
from puzzlery._results.events.current import runs_now
from puzzlery._results.leaderboards.board_page import BoardQuery, read_board
from puzzlery._results.leaderboards.cursors import Cursor
from puzzlery._results.leaderboards.first_pages import first_page
from puzzlery._results.leaderboards.listing import described_boards, listed_with
from puzzlery._rules.boards.results import Period
from puzzlery._rules.content.champions import has_league
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.content.site import EVERY_GAME

_PODIUM = 3
_PAGE_ENTRIES = 21

_Among = FromQuery[Literal["following"] | None]


def _heading(content: Content, game: str) -> tuple[Resolved | None, str]:
    return (None, "sun") if game == EVERY_GAME else (content.resolve(game), hue_of(content, game))


@get("/leaderboards")
async def boards_page(request: SiteRequest, among: _Among = None) -> Response[bytes]:
    site, viewer = request.site, request.viewer
    today = site.calendar.today()
    games = []
    async with site.database.snapshot() as connection:
        content = await public_content(connection, site.revisions, today)
        circle = await self_and_followed(connection, viewer.id) if viewer and among else None
        by_game: defaultdict[str, list[ListedBoard]] = defaultdict(list)
        for board in described_boards(content, runs_now(site.calendar, content)):
            by_game[board.game or EVERY_GAME].append(board)
        for game, boards in by_game.items():
            query = BoardQuery(
                stable_id=boards[0].stable_id,
                date=today,
                viewer_id=viewer.id if viewer else None,
                limit=_PODIUM,
                among=circle,
            )
            podium = await read_board(connection, content, today, query)
            games.append((*_heading(content, game), podium, boards))
    return render(request, "boards.html", among=viewer and among, games=games)


@get("/leaderboards/{stableID:str}")
async def board_page(
    request: SiteRequest,
    stable_id: Annotated[str, PathParameter(name="stableID")],
    date: FromQuery[str] = "today",
    around: FromQuery[Literal["me"] | None] = None,
    among: _Among = None,
    cursor: FromQuery[str | None] = None,
) -> Response[bytes]:
    site, viewer = request.site, request.viewer
    today = site.calendar.today()
    query = BoardQuery(
        stable_id=stable_id,
        date=min(site.calendar.parse(date or "today"), today),
        viewer_id=viewer.id if viewer else None,
        limit=_PAGE_ENTRIES,
        cursor=Cursor.decode(cursor) if cursor else None,
        around_me=bool(around),
    )
    async with site.database.connection() as connection:
        content = await public_content(connection, site.revisions, today)
    game, siblings = listed_with(content, stable_id, runs_now(site.calendar, content))
    if game and not (cursor or around or among):
        board = await first_page(site, stable_id, query.date, query.limit, viewer)
    else:
        async with site.database.snapshot() as connection:
            if viewer and among:
                query = replace(query, among=await self_and_followed(connection, viewer.id))
            board = await read_board(connection, content, today, query)
    rules, hue = _heading(content, game or EVERY_GAME)
    period = Period.of(board.rotation, query.date)
    return render(
        request,
        "board.html",
        board=board,
        rules=rules,
        hue=hue,
        has_league=has_league,
        siblings=siblings,
        date=query.date,
        today=today,
        around=around,
        scrolls_to_me=bool(around and not cursor),
        among=viewer and among,
        starts=period.starts,
        earlier=period.starts - DAY if period.starts > FIRST_DATE else None,
        later=period.ends + DAY if period.ends < today else None,
    )
