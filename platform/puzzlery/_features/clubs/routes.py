"""The clubs' API."""

from typing import Annotated

from litestar import Router, delete, get, patch, post, put
from litestar.params import FromPath, JSONBody, PathParameter, QueryParameter

from puzzlery._base.web.parameters import Id
from puzzlery._base.wire import clubs
from puzzlery._base.wire.news import MAX_PAGE_ITEMS, Feed
from puzzlery._features.clubs import boards, membership, store
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.feed import read_feed

BoardId = Annotated[int, PathParameter(name="boardID", ge=0, le=2**53)]
PlayerId = Annotated[int, PathParameter(name="playerID", ge=0, le=2**53)]


@post("/clubs", role="player")
async def create_club(request: SiteRequest, data: JSONBody[clubs.NewClub]) -> clubs.Club:
    """Start a club, as its owner."""
    me = request.player.id
    async with request.site.database.transaction() as connection:
        club_id = await membership.create(connection, me, data.name)
        return await membership.read_club(connection, club_id, me)


@get("/me/clubs", role="player")
async def list_clubs(request: SiteRequest) -> clubs.Clubs:
    """The clubs that you are in."""
    async with request.site.database.connection() as connection:
        return clubs.Clubs(await store.clubs_of(connection, request.player.id))


@get("/clubs/{id:int}", role="player")
async def get_club(request: SiteRequest, id: Id) -> clubs.Club:
    """A club's members and boards. It is 404 to anyone but a member."""
    async with request.site.database.snapshot() as connection:
        return await membership.read_club(connection, id, request.player.id)


@patch("/clubs/{id:int}", role="player")
async def change_club(request: SiteRequest, id: Id, data: JSONBody[clubs.ClubChange]) -> clubs.Club:
    """Rename a club that you own, or hand it over."""
    async with request.site.database.transaction() as connection:
        await membership.change(connection, id, request.player.id, data)
        return await membership.read_club(connection, id, request.player.id)


@delete("/clubs/{id:int}", role="player")
async def delete_club(request: SiteRequest, id: Id) -> None:
    """Delete a club that you own. Its members keep their plays."""
    async with request.site.database.transaction() as connection:
        await membership.owned_club(connection, id, request.player.id)
        await store.delete_club(connection, id)


@post("/clubs/{id:int}/invitation", role="player", status_code=200)
async def replace_club_invitation(request: SiteRequest, id: Id) -> clubs.Club:
    """End the invitation to a club that you own, and make another."""
    async with request.site.database.transaction() as connection:
        await membership.owned_club(connection, id, request.player.id)
        await store.replace_invitation(connection, id)
        return await membership.read_club(connection, id, request.player.id)


@get("/invitations/clubs/{invitation:str}", role="anyone")
async def get_club_invitation(
    request: SiteRequest, invitation: FromPath[str]
) -> clubs.ClubInvitation:
    """Which club an invitation is for. Reading it joins nothing."""
    async with request.site.database.snapshot() as connection:
        return await membership.preview(connection, request.viewer_id, invitation)


@put("/me/clubs/{invitation:str}", role="player")
async def join_club(request: SiteRequest, invitation: FromPath[str]) -> clubs.Club:
    """Join a club."""
    me = request.player.id
    async with request.site.database.transaction() as connection:
        club_id = await membership.join(connection, me, invitation)
        return await membership.read_club(connection, club_id, me)


@delete("/clubs/{id:int}/members/{playerID:int}", role="player")
async def remove_member(request: SiteRequest, id: Id, player_id: PlayerId) -> None:
    """Leave a club. Its owner may remove anyone, which also replaces the invitation."""
    async with request.site.database.transaction() as connection:
        await membership.remove(connection, id, request.player.id, player_id)


@post("/clubs/{id:int}/boards", role="player")
async def add_club_board(
    request: SiteRequest, id: Id, data: JSONBody[clubs.ClubBoardRules]
) -> clubs.SavedClubBoard:
    """Check a board, and add it to a club that you own."""
    return await boards.save(request.site, id, request.player.id, None, data)


@put("/clubs/{id:int}/boards/{boardID:int}", role="player")
async def replace_club_board(
    request: SiteRequest, id: Id, board_id: BoardId, data: JSONBody[clubs.ClubBoardRules]
) -> clubs.SavedClubBoard:
    """Rewrite a board. Earlier days follow the new rules too."""
    return await boards.save(request.site, id, request.player.id, board_id, data)


@delete("/clubs/{id:int}/boards/{boardID:int}", role="player")
async def delete_club_board(request: SiteRequest, id: Id, board_id: BoardId) -> None:
    """Delete a board of a club that you own."""
    async with request.site.database.transaction() as connection:
        await membership.owned_club(connection, id, request.player.id)
        await store.delete_board(connection, id, board_id)


@get("/clubs/{id:int}/days/{date:str}", role="player")
async def get_club_day(request: SiteRequest, id: Id, date: FromPath[str]) -> clubs.ClubDay:
    """A club's own boards on a date, which may be `today`."""
    site, me = request.site, request.player.id
    day = site.calendar.parse(date)
    async with site.database.snapshot() as connection:
        club = await membership.read_club(connection, id, me)
    return clubs.ClubDay(day, (await boards.read_day(site, club, club.boards, day, me)).boards)


@get("/clubs/{id:int}/news", role="player")
async def get_club_news(
    request: SiteRequest,
    id: Id,
    limit: Annotated[int, QueryParameter(ge=1, le=MAX_PAGE_ITEMS)] = 30,
    cursor: Annotated[str | None, QueryParameter(description="A `next`.")] = None,
) -> Feed:
    """News of a club's members."""
    site, me = request.site, request.player.id
    async with site.database.snapshot() as connection:
        members = [member.id for member in (await store.club_of(connection, id, me)).members]
        return await read_feed(connection, site, me, members, cursor=cursor, limit=limit)


api = Router(
    "/",
    route_handlers=[
        create_club,
        list_clubs,
        get_club,
        change_club,
        delete_club,
        replace_club_invitation,
        get_club_invitation,
        join_club,
        remove_member,
        add_club_board,
        replace_club_board,
        delete_club_board,
        get_club_day,
        get_club_news,
    ],
    tags=["Clubs"],
)
