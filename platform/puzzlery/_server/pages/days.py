"""A day's cards, and the archive's calendar."""

import calendar
import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from litestar import Response, get
from litestar.params import FromPath, FromQuery

from puzzlery._base.calendar import DAY
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.completions import Completion
from puzzlery._catalog.hosted.package import ICON
from puzzlery._catalog.hosted.sandbox import folder_of
from puzzlery._catalog.plays.store import StoredPlay, finished_counts, plays_of
from puzzlery._catalog.puzzles.store import Puzzle, first_date, puzzle_counts
from puzzlery._catalog.referee.referee import game_of
from puzzlery._features.request import SiteRequest
from puzzlery._features.site import Site
from puzzlery._play.plays import matches
from puzzlery._play.plays.listing import opened_day
from puzzlery._results.events.running import running_events
from puzzlery._results.stats.streaks import current_streaks
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.game_order import hue_of


@dataclass(frozen=True)
class Card:
    puzzle: Puzzle
    rules: Resolved
    hue: str
    # None unless this site can referee the puzzle.
    thumbnail: Sequence[str] | None
    is_hosted: bool
    icon: str | None
    started: bool
    completion: Completion | None
    streak: int


@get("/")
async def today_page(request: SiteRequest) -> Response[bytes]:
    return await _day(request, request.site.calendar.today())


@get("/day/{date:str}")
async def day_page(request: SiteRequest, date: FromPath[str]) -> Response[bytes]:
    return await _day(request, request.site.calendar.parse(date))


async def _day(request: SiteRequest, date: dt.date) -> Response[bytes]:
    site, viewer = request.site, request.viewer
    today = site.calendar.today()
    content, listed_puzzles, _ = await opened_day(site, date)
    puzzles = [puzzle for puzzle in listed_puzzles if not puzzle.is_placeholder]
    plays: dict[int, StoredPlay] = {}
    streaks: dict[str, int] = {}
    async with site.database.connection() as connection:
        events = await running_events(connection, site.calendar, content) if date == today else []
        if viewer:
            plays = await plays_of(connection, viewer.id, [puzzle.id for puzzle in puzzles])
        if viewer and date == today:
            finished = {puzzle_id for puzzle_id, play in plays.items() if play.receipt}
            to_play = {puzzle.game for puzzle in puzzles if puzzle.id not in finished}
            games = {puzzle.game: puzzle.game in to_play for puzzle in puzzles}
            streaks = await current_streaks(connection, viewer.id, games, today)
    cards = [
        Card(
            puzzle,
            content.resolve(puzzle.game, puzzle.front_matter),
            hue_of(content, puzzle.game),
            await _thumbnail(site, puzzle),
            is_hosted=puzzle.game in content.builds,
            icon=_icon(content, puzzle.game),
            started=(play := plays.get(puzzle.id)) is not None,
            completion=play.receipt.completion if play and play.receipt else None,
            streak=streaks.get(puzzle.game, 0),
        )
        for puzzle in puzzles
    ]
    listed = (
        await matches.listed(site, viewer.id, unfinished_only=True)
        if viewer and date == today
        else []
    )
    my_turns = [each for each in listed if each.match.turn == each.match.seat]
    seconds_left = (site.calendar.opens_at(today + DAY) - site.calendar.now()).total_seconds()
    return render(
        request,
        "day.html",
        date=date,
        today=today,
        one_day=DAY,
        cards=cards,
        events=events,
        my_turns=my_turns,
        seconds_left=seconds_left,
    )


def _icon(content: Content, game: str) -> str | None:
    build = content.builds.get(game)
    return folder_of(build) + ICON if build and content.games[game].game.icon_path else None


async def _thumbnail(site: Site, puzzle: Puzzle) -> Sequence[str] | None:
    game = game_of(puzzle)
    return (await site.referee.open(game, puzzle)).thumbnail if game else None


@get("/archive")
async def archive_page(request: SiteRequest, date: FromQuery[str] = "today") -> Response[bytes]:
    site, viewer = request.site, request.viewer
    today = site.calendar.today()
    first = min(site.calendar.parse(date), today).replace(day=1)
    last = first.replace(day=calendar.monthrange(first.year, first.month)[1])
    await site.filler.fill_today()
    async with site.database.connection() as connection:
        games = list((await site.revisions.production(connection)).content.games)
        puzzles = await puzzle_counts(connection, games, first, min(last, today))
        finished = (
            await finished_counts(connection, viewer.id, games, first, last) if viewer else {}
        )
        earliest = await first_date(connection) or today
    return render(
        request,
        "archive.html",
        month=first,
        today=today,
        weeks=calendar.Calendar().monthdatescalendar(first.year, first.month),
        puzzles=puzzles,
        finished=finished,
        earlier=first - DAY if earliest < first else None,
        later=last + DAY if last < today else None,
    )
