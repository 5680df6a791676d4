"""Clubs' pages."""

from collections import Counter
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from litestar import Response, Router, get, post
from litestar.params import FromPath, FromQuery, JSONBody, PathParameter

from puzzlery._base.calendar import DAY, FIRST_DATE
from puzzlery._base.errors import NotFoundError
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render, text_for
from puzzlery._base.web.templates import templates
from puzzlery._base.wire.clubs import ClubBoard, ClubBoardRules
from puzzlery._catalog.players.player import MAX_NAME_CHARACTERS
from puzzlery._catalog.puzzles.store import puzzles_on
from puzzlery._features.clubs import boards, limits, membership, store
from puzzlery._features.clubs.checking import deeds_of
from puzzlery._features.clubs.standings import SOLVED
from puzzlery._features.clubs.suggestions import suggestions
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.feed import read_feed
from puzzlery._results.leaderboards.board_page import BoardQuery, read_board
from puzzlery._results.leaderboards.listing import listed_boards
from puzzlery._rules.checker.scopes import is_name
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.game_order import games_in_order, hue_of, offered_games
from puzzlery._rules.content.names import scope_name
from puzzlery._server.player_errors import remark_for_player

_NEWS_ITEMS = 12


def _games(content: Content) -> dict[str, Any]:
    return {
        game: {"rules": content.resolve(game), "hue": hue_of(content, game)}
        for game in games_in_order(content)
    }


@get("/clubs")
async def clubs_page(request: SiteRequest) -> Response[bytes]:
    clubs = []
    if request.viewer:
        async with request.site.database.connection() as connection:
            clubs = await store.clubs_of(connection, request.viewer.id)
    return render(request, "clubs/list.html", clubs=clubs, longest=MAX_NAME_CHARACTERS)


@get("/clubs/join/{invitation:str}")
async def invitation_page(request: SiteRequest, invitation: FromPath[str]) -> Response[bytes]:
    club = None
    async with request.site.database.snapshot() as connection:
        with suppress(NotFoundError):
            club = await membership.preview(connection, request.viewer_id, invitation)
    return render(
        request,
        "clubs/join.html",
        200 if club else 404,
        club=club,
        invitation=invitation,
        longest=MAX_NAME_CHARACTERS,
    )


@get("/clubs/{id:int}")
async def club_page(
    request: SiteRequest,
    id: Id,
    date: FromQuery[str] = "today",
    board: FromQuery[str | None] = None,
    older: FromQuery[str | None] = None,
) -> Response[bytes]:
    site, today = request.site, request.site.calendar.today()
    day = min(site.calendar.parse(date or "today"), today)
    async with site.database.snapshot() as connection:
        club = await membership.read_club(connection, id, request.viewer_id)
        me = request.player.id
        content = (await site.revisions.production(connection)).content
        members = [member.id for member in club.members]
        news = await read_feed(connection, site, me, members, cursor=older, limit=_NEWS_ITEMS)
        puzzles = await puzzles_on(connection, day)
    played = await boards.read_day(site, club, club.boards, day, me)
    offered = {game: listed_boards(content, game) for game in offered_games(content)}
    plays = Counter(game for own in played.plays.values() for game in own)
    # It opens on a board of the game that most members have played.
    listed = [id_ for game in sorted(offered, key=lambda g: -plays[g]) for id_ in offered[game]]
    site_board = None
    if shown := board or next(iter(listed), None):
        query = BoardQuery(
            stable_id=shown, date=day, viewer_id=me, limit=limits.MAX_MEMBERS, among=members
        )
        async with site.database.snapshot() as connection:
            site_board = await read_board(connection, content, today, query)
    return render(
        request,
        "clubs/club.html",
        club=club,
        day=played,
        is_unlisted=shown not in listed,
        games=_games(content),
        puzzles={puzzle.game: puzzle.id for puzzle in reversed(puzzles)},
        offered=offered,
        chosen=board,
        site_board=site_board,
        news=news,
        date=day,
        today=today,
        earlier=day - DAY if day > FIRST_DATE else None,
        later=day + DAY if day < today else None,
        most_boards=limits.MAX_BOARDS,
    )


@get("/clubs/{id:int}/members")
async def members_page(request: SiteRequest, id: Id) -> Response[bytes]:
    async with request.site.database.snapshot() as connection:
        club = await membership.read_club(connection, id, request.viewer_id)
    return render(request, "clubs/members.html", club=club, longest=MAX_NAME_CHARACTERS)


@get("/clubs/{id:int}/boards/new")
async def new_board_page(request: SiteRequest, id: Id) -> Response[bytes]:
    return await _editor(request, id, None)


@get("/clubs/{id:int}/boards/{boardID:int}")
async def edit_board_page(
    request: SiteRequest, id: Id, board_id: Annotated[int, PathParameter(name="boardID")]
) -> Response[bytes]:
    return await _editor(request, id, board_id)


async def _editor(request: SiteRequest, club_id: int, board_id: int | None) -> Response[bytes]:
    site = request.site
    async with site.database.snapshot() as connection:
        club = await membership.owned_club(connection, club_id, request.viewer_id, lock=False)
        saved = await store.boards_of(connection, club_id)
        content = (await site.revisions.production(connection)).content
        today = {puzzle.game for puzzle in await puzzles_on(connection, site.calendar.today())}
    games = [content.resolve(game) for game in games_in_order(content)]
    return render(
        request,
        "clubs/board.html",
        club=club,
        board=None if board_id is None else boards.board_among(saved, board_id),
        suggestions=suggestions([g for g in games if g.game in today] or games, text_for(request)),
        names=[
            (rules, symbol, list(filter(is_name, [SOLVED, *deeds_of(content, rules.game).types])))
            for rules in games
            if is_name(symbol := scope_name(rules.game))
        ],
        event_names=list(content.events.name_types),
        today=site.calendar.today(),
        longest=MAX_NAME_CHARACTERS,
    )


@post("/internal/clubs/{id:int}/preview", role="player", status_code=200)
async def preview(
    request: SiteRequest, id: Id, data: JSONBody[ClubBoardRules], date: FromQuery[str] = "today"
) -> dict[str, Any]:
    """The board just as its owner would see it once saved, so it can tell them nothing more."""
    site, me = request.site, request.player.id
    day = site.calendar.parse(date or "today")
    rules, remarks = await boards.check(site, id, me, data)
    html = None
    if all(remark.severity != "error" or remark.field == "name" for remark in remarks):
        async with site.database.snapshot() as connection:
            club = await membership.read_club(connection, id, me)
            content = (await site.revisions.production(connection)).content
        board = ClubBoard(0, **msgspec.structs.asdict(rules))
        [standings] = (await boards.read_day(site, club, [board], day, me)).boards
        html = templates.get_template("clubs/preview.html").render(
            t=text_for(request), viewer=request.player, standings=standings, games=_games(content)
        )
    t = text_for(request)
    shown = [r._replace(message=remark_for_player(r.message, r.severity, t)) for r in remarks]
    return {"remarks": [remark._asdict() for remark in shown], "html": html}


router = Router(
    "/",
    route_handlers=[
        clubs_page,
        invitation_page,
        club_page,
        members_page,
        new_board_page,
        edit_board_page,
        preview,
    ],
)
