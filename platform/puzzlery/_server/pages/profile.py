"""A player's own stats, streak calendars and history."""

from litestar import Response, get
from litestar.params import FromQuery

from puzzlery._base.calendar import DAY
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.badges import Badges
from puzzlery._base.wire.cards import Plays
from puzzlery._catalog.plays.history import Wanted
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.history import history_of
from puzzlery._results.badges.showing import own_badges
from puzzlery._results.stats.profile import CALENDAR_WEEKS, own_records

_PLAYS_A_PAGE = 15
_FINISHED = Wanted(status="complete", practice=False)


@get("/profile")
async def profile_page(
    request: SiteRequest, cursor: FromQuery[str | None] = None
) -> Response[bytes]:
    site, viewer = request.site, request.viewer
    if viewer is None:
        return render(
            request, "profile.html", records=[], history=Plays([], None), badges=Badges([], [])
        )
    today = site.calendar.today()
    async with site.database.snapshot() as connection:
        content = await public_content(connection, site.revisions, today)
        records = await own_records(connection, content, viewer.id, today)
        badges = await own_badges(connection, site, site.rarity, viewer.id)
        history = await history_of(connection, site, viewer.id, _FINISHED, cursor, _PLAYS_A_PAGE)
    return render(
        request,
        "profile.html",
        records=records.games,
        badges=badges,
        days=[records.since + days * DAY for days in range((today - records.since).days + 1)],
        weeks=CALENDAR_WEEKS,
        history=history,
        cursor=cursor,
    )
