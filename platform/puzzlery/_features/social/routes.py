from typing import Annotated

from litestar import Router, delete, get, put
from litestar.params import JSONBody, QueryParameter

from puzzlery._base.web.parameters import DateQuery, Id
from puzzlery._base.wire.news import MAX_PAGE_ITEMS, Feed
from puzzlery._base.wire.social import FriendResults, NewPrivacy, People, Privacy, Profile
from puzzlery._catalog.players.player import MAX_NAME_CHARACTERS
from puzzlery._catalog.players.store import set_private
from puzzlery._features.request import SiteRequest
from puzzlery._features.social import following, results, store
from puzzlery._features.social.feed import read_feed
from puzzlery._features.social.profiles import read_profile

_Cursor = Annotated[str | None, QueryParameter(description="The `next` of an earlier reply.")]


@get("/players", role="anyone")
async def find_players(
    request: SiteRequest,
    name: Annotated[str, QueryParameter(min_length=1, max_length=MAX_NAME_CHARACTERS)],
) -> People:
    """Up to 20 players whose name, or its last word, starts with this."""
    viewer = request.viewer
    async with request.site.database.connection() as connection:
        return People(await following.find(connection, viewer.id if viewer else None, name))


@get("/players/{id:int}", role="anyone")
async def get_profile(request: SiteRequest, id: Id) -> Profile:
    """A player's name, and their streaks and stat lines unless they are private."""
    viewer = request.viewer
    async with request.site.database.snapshot() as connection:
        return await read_profile(connection, request.site, viewer.id if viewer else None, id)


async def _people(request: SiteRequest, circle: store.Circle, cursor: str | None) -> People:
    async with request.site.database.connection() as connection:
        return await following.people_in(connection, request.player.id, circle, cursor)


@get("/me/following", role="player")
async def list_following(request: SiteRequest, cursor: _Cursor = None) -> People:
    """Those whom you follow, 1,000 a page."""
    return await _people(request, "following", cursor)


@put("/me/following/{id:int}", role="player", status_code=204)
async def follow(request: SiteRequest, id: Id) -> None:
    """Follow a player, to get their news and see them on a board with `among=following`."""
    async with request.site.database.transaction() as connection:
        await following.follow(connection, request.player.id, id)


@delete("/me/following/{id:int}", role="player")
async def unfollow(request: SiteRequest, id: Id) -> None:
    """Stop following a player."""
    async with request.site.database.connection() as connection:
        await store.unfollow(connection, request.player.id, id)


@get("/me/followers", role="player")
async def list_followers(request: SiteRequest, cursor: _Cursor = None) -> People:
    """Those who follow you, 1,000 a page."""
    return await _people(request, "followers", cursor)


@delete("/me/followers/{id:int}", role="player")
async def remove_follower(request: SiteRequest, id: Id) -> None:
    """Make a player stop following you. Unless you block them, they can follow again."""
    async with request.site.database.connection() as connection:
        await store.unfollow(connection, id, request.player.id)


@get("/me/blocked", role="player")
async def list_blocked(request: SiteRequest, cursor: _Cursor = None) -> People:
    """Those whom you have blocked, 1,000 a page."""
    return await _people(request, "blocked", cursor)


@put("/me/blocked/{id:int}", role="player", status_code=204)
async def block(request: SiteRequest, id: Id) -> None:
    """End and prevent following both ways, and hide each from the other's news and search."""
    async with request.site.database.transaction() as connection:
        await following.block(connection, request.player.id, id)


@delete("/me/blocked/{id:int}", role="player")
async def unblock(request: SiteRequest, id: Id) -> None:
    """Lift a block. The follows that it ended stay ended."""
    async with request.site.database.connection() as connection:
        await store.unblock(connection, request.player.id, id)


@get("/me/privacy", role="player")
async def get_privacy(request: SiteRequest) -> Privacy:
    """Whether your profile is private."""
    async with request.site.database.connection() as connection:
        return Privacy(await store.is_private(connection, request.player.id))


@put("/me/privacy", role="player")
async def set_privacy(request: SiteRequest, data: JSONBody[NewPrivacy]) -> Privacy:
    """Keep your stats to yourself, and your news to your clubs and those whom you follow."""
    async with request.site.database.connection() as connection:
        await set_private(connection, request.player.id, data.private)
    return data


@get("/me/news", role="player")
async def get_news(
    request: SiteRequest,
    cursor: _Cursor = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MAX_PAGE_ITEMS)] = 30,
) -> Feed:
    """News of those whom you follow, with nothing that would spoil a puzzle for you."""
    site, me = request.site, request.player.id
    async with site.database.snapshot() as connection:
        heard = await store.heard_by(connection, me)
        return await read_feed(
            connection, site, me, heard, cursor=cursor, limit=limit, with_site_items=True
        )


@get("/me/following/results", role="player")
async def get_friend_results(
    request: SiteRequest,
    date: DateQuery = None,
    days: Annotated[
        int, QueryParameter(ge=1, le=results.MAX_DAYS, description="How many, ending with `date`.")
    ] = 1,
    limit: Annotated[int, QueryParameter(ge=1, le=results.MAX_LISTED)] = 30,
) -> FriendResults:
    """The dailies that those whom you follow have finished, with nothing that would spoil one."""
    site = request.site
    last_date = site.calendar.parse(date or "today")
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        return await results.friend_results(
            connection, content, request.player, last_date, days=days, limit=limit
        )


router = Router(
    "/",
    route_handlers=[
        find_players,
        get_profile,
        list_following,
        follow,
        unfollow,
        list_followers,
        remove_follower,
        list_blocked,
        block,
        unblock,
        get_privacy,
        set_privacy,
        get_news,
        get_friend_results,
    ],
    tags=["Friends"],
)
