from typing import Annotated

from litestar import Router, delete, get, post
from litestar.params import FromQuery, PathParameter

from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.web.parameters import DateQuery, Id
from puzzlery._base.wire.cards import ArchiveMonth, PuzzleCard
from puzzlery._base.wire.puzzles import Daily, ScheduledPuzzle
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.puzzles import previews
from puzzlery._features.studio.puzzles.scheduling import schedule, withdraw
from puzzlery._play.plays import gates
from puzzlery._play.plays.archive import archive_month
from puzzlery._play.plays.cards import find_card
from puzzlery._play.plays.listing import opened_day, with_statuses


@get("/dailies/{date:str}", role="anyone")
async def get_daily(
    request: SiteRequest, date: Annotated[str, PathParameter(description="YYYY-MM-DD or `today`.")]
) -> Daily:
    """The puzzles of one day, each with your `status`. A day that has not opened is 404."""
    site, viewer = request.site, request.viewer
    content, _, daily, _ = await opened_day(site, site.calendar.parse(date))
    daily = await with_statuses(site, daily, viewer.id) if viewer else daily
    return gates.with_locks(site, content, viewer, daily)


@get("/archive", role="anyone")
async def get_archive(request: SiteRequest, date: DateQuery = None) -> ArchiveMonth:
    """For each day of that date's month: how many puzzles it has, and how many you finished."""
    site = request.site
    return await archive_month(site, request.viewer, site.calendar.parse(date or "today"))


@get("/puzzles/{id:int}", role="anyone")
async def get_puzzle(request: SiteRequest, id: Id) -> PuzzleCard:
    """A puzzle's card. It starts no clock. A future puzzle, or another's practice, is 404."""
    return await find_card(request.site, request.viewer, id)


@post("/admin/puzzles", role="designer", request_max_body_size=MAX_FILE_BYTES, takes_file=True)
async def add_puzzle(
    request: SiteRequest, game: FromQuery[str], date: DateQuery = None
) -> ScheduledPuzzle:
    """Check and schedule a puzzle file. With no date it takes its own, or the next free day."""
    day = None if date is None else request.site.calendar.parse(date)
    [puzzle] = await schedule(request.site, game, [("puzzle", await request.file())], day)
    return puzzle


@delete("/admin/puzzles/{id:int}", role="designer")
async def withdraw_puzzle(request: SiteRequest, id: Id) -> None:
    """Remove a puzzle whose day has not opened."""
    if confirmation := request.confirmation:
        confirmation.require(await previews.of_withdrawing(request.site, id))
    await withdraw(request.site, id)


router = Router(
    "/",
    route_handlers=[get_daily, get_archive, get_puzzle, add_puzzle, withdraw_puzzle],
    tags=["Dailies"],
)
