"""The news, the people whom a player follows, and other players' profiles."""

import datetime as dt
from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, FromQuery, QueryParameter

from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.badges import Badges
from puzzlery._base.wire.news import NewsItem
from puzzlery._base.wire.social import FriendDay, People
from puzzlery._catalog.players.player import MAX_NAME_CHARACTERS
from puzzlery._features.request import SiteRequest
from puzzlery._features.social import following, results, store
from puzzlery._features.social.feed import read_feed
from puzzlery._features.social.profiles import read_profile
from puzzlery._rules.content.game_order import games_in_order, hue_of

_MOST_COUNTED = 1_000
_DAYS_IN_FEED = 20


def _time_of(story: FriendDay | NewsItem) -> dt.datetime:
    return story.finished_at if isinstance(story, FriendDay) else story.created_at


@get("/friends")
async def friends_page(
    request: SiteRequest,
    name: Annotated[str, QueryParameter(max_length=MAX_NAME_CHARACTERS)] = "",
    cursor: FromQuery[str | None] = None,
) -> Response[bytes]:
    site = request.site
    me = request.viewer.id if request.viewer else None
    circles: tuple[store.Circle, ...] = ("following", "followers")
    async with site.database.snapshot() as connection:
        heard, sizes, private = [], {}, False
        if me is not None:
            heard = await store.heard_by(connection, me)
            sizes = {
                c: await store.circle_size(connection, me, c, _MOST_COUNTED + 1) for c in circles
            }
            private = await store.is_private(connection, me)
        feed = await read_feed(connection, site, me, heard, cursor=cursor, with_site_items=True)
        content = (await site.revisions.production(connection)).content
        reader = None if cursor else request.viewer  # Only the first page has results.
        played = await results.friend_results(
            connection,
            content,
            reader,
            site.calendar.today(),
            days=results.MAX_DAYS,
            limit=_DAYS_IN_FEED,
        )
        found = await following.find(connection, me, name) if name.strip() else None
    return render(
        request,
        "friends.html",
        feed=feed,
        stories=sorted([*played.days, *feed.items], key=_time_of, reverse=True),
        cursor=cursor,
        name=name,
        found=found,
        most_found=following.MOST_FOUND,
        longest_name=MAX_NAME_CHARACTERS,
        sizes=sizes,
        most_counted=_MOST_COUNTED,
        private=private,
        yesterday=site.calendar.last_closed(),
    )


@get("/friends/{circle:str}")
async def circle_page(
    request: SiteRequest, circle: FromPath[store.Circle], cursor: FromQuery[str | None] = None
) -> Response[bytes]:
    people = People([])
    if request.viewer:
        async with request.site.database.connection() as connection:
            people = await following.people_in(connection, request.viewer.id, circle, cursor)
    return render(request, "friends_circle.html", circle=circle, people=people)


@get("/players/{id:int}")
async def player_page(request: SiteRequest, id: Id) -> Response[bytes]:
    site = request.site
    async with site.database.snapshot() as connection:
        content = (await site.revisions.production(connection)).content
        profile = await read_profile(connection, site, request.viewer_id, id)
    records = [
        (hue_of(content, game), record)
        for game in games_in_order(content)
        for record in profile.games
        if record.game == game
    ]
    return render(
        request, "player.html", profile=profile, records=records, badges=Badges(profile.badges, [])
    )
