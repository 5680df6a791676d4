"""A player's own stats, streak calendars and history."""

import datetime as dt
from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter

from puzzlery._base.calendar import DAY
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.badges import Badges
from puzzlery._catalog.plays.store import daily_outcomes, history_of
from puzzlery._catalog.puzzles.store import puzzles_by_id
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.results import earned
from puzzlery._results.badges.showing import own_badges
from puzzlery._results.stats.profile import player_stats
from puzzlery._rules.content.game_order import games_in_order, hue_of
from puzzlery._rules.content.offerings import offerings
from puzzlery._rules.fold.records import RecordKey

_CALENDAR_WEEKS = 16
_PLAYS_A_PAGE = 15


@get("/profile")
async def profile_page(
    request: SiteRequest, page: Annotated[int, QueryParameter(ge=1, le=100_000)] = 1
) -> Response[bytes]:
    site, viewer = request.site, request.viewer
    if viewer is None:
        return render(request, "profile.html", records=[], history=[], badges=Badges([], []))
    today = site.calendar.today()
    since = today - dt.timedelta(weeks=_CALENDAR_WEEKS - 1, days=today.weekday())
    records = []
    async with site.database.snapshot() as connection:
        content = await public_content(connection, site.revisions, today)
        for game in games_in_order(content):
            # Reversed, so that each record goes by its plainest form.
            forms = {RecordKey.of(rules): rules for rules in offerings(content, game)[::-1]}
            for key, rules in sorted(forms.items(), key=lambda form: form[0]):
                stats = await player_stats(connection, content, viewer.id, key, today)
                if stats.played:
                    outcomes = await daily_outcomes(connection, viewer.id, game, since)
                    records.append((rules, hue_of(content, game), stats, outcomes))
        badges = await own_badges(connection, site, site.rarity, viewer.id)
        skip = (page - 1) * _PLAYS_A_PAGE
        past = await history_of(connection, viewer.id, list(content.games), skip, _PLAYS_A_PAGE + 1)
        puzzles = await puzzles_by_id(connection, {play.puzzle_id for play in past})
    history = [
        (
            puzzle := puzzles[play.puzzle_id],
            rules := content.resolve(puzzle.game, puzzle.front_matter),
            earned(play.receipt.completion, rules),
        )
        for play in past[:_PLAYS_A_PAGE]
        if play.receipt
    ]
    return render(
        request,
        "profile.html",
        records=records,
        badges=badges,
        days=[since + days * DAY for days in range((today - since).days + 1)],
        weeks=_CALENDAR_WEEKS,
        history=history,
        page=page,
        has_older=len(past) > _PLAYS_A_PAGE,
    )
