"""Leaderboard pages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from litestar import Response, get
from litestar.params import FromQuery, PathParameter

from puzzlery._base.calendar import DAY, FIRST_DATE
from puzzlery._base.web.rendering import render
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.store import self_and_followed
from puzzlery._results.events.running import runs_now
from puzzlery._results.leaderboards.board import Period
from puzzlery._results.leaderboards.board_page import BoardQuery, read_board
from puzzlery._results.leaderboards.cursors import Cursor
from puzzlery._rules.content.champions import has_league, with_champions
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.events import Run
from puzzlery._rules.content.game_order import games_in_order, hue_of
from puzzlery._rules.content.merge import merge
from puzzlery._rules.content.offerings import offerings_during
from puzzlery._rules.content.site import EVERY_GAME, is_site_wide
from puzzlery._rules.content.structs import Leaderboard

_PODIUM = 3
_PAGE_ENTRIES = 21

_Among = FromQuery[Literal["following"] | None]


def listed_boards(content: Content, game: str, runs: Sequence[Run] = ()) -> dict[str, Leaderboard]:
    """The boards of site.json are listed once, under EVERY_GAME."""
    is_site = game == EVERY_GAME
    forms = (
        [merge([content.site.layer])]
        if is_site
        else [rules.augmentations for rules in offerings_during(content, game, runs)]
    )
    boards: dict[str, Leaderboard] = {}
    for rules in forms:
        for board in with_champions(sorted(rules.leaderboards, key=lambda b: b.sort_value or 0)):
            if not board.hidden and is_site_wide(board.stable_id) == is_site:
                boards.setdefault(board.stable_id, board)
    return boards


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
        for game in (EVERY_GAME, *games_in_order(content)):
            if boards := listed_boards(content, game, runs_now(site.calendar, content)):
                query = BoardQuery(
                    stable_id=next(iter(boards)),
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
    async with site.database.snapshot() as connection:
        content = await public_content(connection, site.revisions, today)
        if viewer and among:
            query = replace(query, among=await self_and_followed(connection, viewer.id))
        board = await read_board(connection, content, today, query)
    runs = runs_now(site.calendar, content)
    by_game = {game: listed_boards(content, game, runs) for game in (EVERY_GAME, *content.games)}
    game = next((game for game, boards in by_game.items() if stable_id in boards), None)
    rules, hue = _heading(content, game or EVERY_GAME)
    period = Period.of(board.rotation, query.date)
    return render(
        request,
        "board.html",
        board=board,
        rules=rules,
        hue=hue,
        has_league=has_league,
        siblings=by_game[game] if game else {},
        date=query.date,
        today=today,
        around=around,
        among=viewer and among,
        starts=period.starts,
        earlier=period.starts - DAY if period.starts > FIRST_DATE else None,
        later=period.ends + DAY if period.ends < today else None,
    )
