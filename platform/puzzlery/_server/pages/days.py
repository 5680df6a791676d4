"""A day's cards, and the archive's calendar."""

import calendar
import datetime as dt

from litestar import Response, get
from litestar.params import FromPath, FromQuery
from litestar.response import Redirect
from msgspec.structs import replace

from puzzlery._base.calendar import DAY
from puzzlery._base.errors import NotFoundError
from puzzlery._base.public_url import url
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.cards import PuzzleCard
from puzzlery._base.wire.social import FriendResults
from puzzlery._features.request import SiteRequest
from puzzlery._features.social.results import friend_results
from puzzlery._play.plays import gates, matches, teams
from puzzlery._play.plays.archive import archive_month
from puzzlery._play.plays.cards import card_of
from puzzlery._play.plays.listing import opened_day, with_statuses
from puzzlery._play.plays.own_days import OwnDay, own_day
from puzzlery._results.events.current import running_events, runs_now

_MOST_FRIENDS_SHOWN = 6
# The Practice page lists more.
_MOST_TEAMS_SHOWN = 3


@get("/")
async def today_page(request: SiteRequest) -> Response[bytes]:
    return await _day(request, request.site.calendar.today())


@get("/day/{date:str}")
async def day_page(request: SiteRequest, date: FromPath[str]) -> Response[bytes]:
    return await _day(request, request.site.calendar.parse(date))


async def _day(request: SiteRequest, date: dt.date) -> Response[bytes]:
    site, viewer = request.site, request.viewer
    today = site.calendar.today()
    content, listed_puzzles, _, has_more_coming = await opened_day(site, date, eager=True)
    puzzles = [puzzle for puzzle in listed_puzzles if not puzzle.is_placeholder]
    own = await own_day(site, viewer.id, date, puzzles) if viewer else OwnDay({}, set(), {}, False)
    friends, events = FriendResults([], more=False), []
    has_events = date == today and runs_now(site.calendar, content)
    if has_events or (viewer and viewer.follows_anyone):
        async with site.database.connection() as connection:
            friends = await friend_results(
                connection, content, viewer, date, limit=_MOST_FRIENDS_SHOWN
            )
            events = await running_events(connection, site.calendar, content) if has_events else []
    cards = [
        await card_of(
            site,
            content,
            puzzle,
            viewer,
            own.plays.get(puzzle.id),
            is_play_voided=puzzle.id in own.voided,
        )
        for puzzle in puzzles
    ]
    my_turns, own_teams = [], []
    if viewer and date == today and own.has_shared_plays:
        my_turns = await matches.waiting_for(site, viewer.id)
        own_teams = await teams.listed(site, viewer.id, _MOST_TEAMS_SHOWN, unfinished_only=True)
    seconds_left = (site.calendar.opens_at(today + DAY) - site.calendar.now()).total_seconds()
    page = render(
        request,
        "day.html",
        date=date,
        today=today,
        one_day=DAY,
        # Without what is one player's own, so that players share each card's cached HTML.
        cards=[replace(card, play_id=None, summary=[]) for card in sorted(cards, key=_place)],
        summaries={card.id: card.summary for card in cards},
        done=sum(card.status == "complete" for card in cards),
        has_more_coming=has_more_coming,
        has_locks=any(card.needs for card in cards),
        streaks=own.streaks,
        events=events,
        friends=friends,
        my_turns=my_turns,
        teams=own_teams,
        sharable={puzzle.id for puzzle in puzzles if teams.can_share(puzzle, None)},
        seconds_left=seconds_left,
    )
    if has_more_coming and (site.filler.expected() or not site.filler.is_filling()):
        page.headers["Refresh"] = "2"
    return page


def _place(card: PuzzleCard) -> tuple[bool, bool]:
    """What is left to play here comes first, and what is finished last."""
    if card.status == "complete":
        return True, True
    return False, card.kind == "reported" or card.needs is not None


@get("/games/{game:str}")
async def game_page(request: SiteRequest, game: FromPath[str]) -> Response[bytes]:
    """An address to bookmark. It leads to today's first puzzle that is still to finish."""
    site, viewer = request.site, request.viewer
    content, _, daily, _ = await opened_day(site, site.calendar.today())
    content.config(game)
    if viewer is None and (needed := gates.missing_entitlement(site, content, None, game)):
        # This may be a chat app asking for a link's preview, and those take none from a 403.
        return render(request, "gate.html", gate=gates.LockedError(needed, content, game, None))
    daily = await with_statuses(site, daily, viewer.id) if viewer else daily
    puzzles = [puzzle for puzzle in daily.puzzles if puzzle.game == game and not puzzle.imported]
    if not puzzles:
        raise NotFoundError("This game has no puzzle today.", field="game", code="no-puzzle-today")
    puzzle = next((each for each in puzzles if each.status != "complete"), puzzles[0])
    return Redirect(
        url(f"/play/{puzzle.id}"), status_code=302, headers={"Cache-Control": "no-store"}
    )


@get("/archive")
async def archive_page(request: SiteRequest, date: FromQuery[str] = "today") -> Response[bytes]:
    site = request.site
    archive = await archive_month(site, request.viewer, site.calendar.parse(date))
    return render(
        request,
        "archive.html",
        month=archive.month,
        today=site.calendar.today(),
        weeks=calendar.Calendar().monthdatescalendar(archive.month.year, archive.month.month),
        days={day.date: day for day in archive.days},
        earlier=archive.earlier,
        later=archive.later,
    )
