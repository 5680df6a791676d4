from typing import Annotated

from litestar import Router, get
from litestar.params import FromPath, FromQuery, QueryParameter

from puzzlery._base.web.parameters import DateQuery, Id
from puzzlery._base.wire.stats import OwnRecords, PlayerStats, PuzzleStats, Skips
from puzzlery._catalog.plays.skips import skips_on
from puzzlery._catalog.puzzles.store import opened_puzzle
from puzzlery._catalog.revisions.public import public_content
from puzzlery._features.request import SiteRequest
from puzzlery._results.stats import store
from puzzlery._results.stats.profile import own_records, player_stats
from puzzlery._rules.fold.records import RecordKey


@get("/puzzles/{id:int}/stats", role="anyone")
async def get_puzzle_stats(request: SiteRequest, id: Id) -> PuzzleStats:
    """A puzzle's `puzzleAggregateStats`, over all players."""
    async with request.site.database.connection() as connection:
        puzzle = await opened_puzzle(connection, id, request.site.calendar.today())
        return await store.puzzle_stats(connection, puzzle.id)


@get("/me/stats", role="player")
async def list_my_stats(request: SiteRequest) -> OwnRecords:
    """Your stats and streaks in every game that you have played, with its recent days."""
    site = request.site
    today = site.calendar.today()
    async with site.database.snapshot() as connection:
        content = await public_content(connection, site.revisions, today)
        return await own_records(connection, content, request.player.id, today)


@get("/me/stats/{game:str}", role="player")
async def get_my_stats(
    request: SiteRequest,
    game: FromPath[str],
    variant: Annotated[str, QueryParameter(description="A variant that has `uniqueStats`.")] = "",
) -> PlayerStats:
    """Your plays, streaks, `userAggregateStats` and personal bests in one game."""
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        key = RecordKey(game, variant)
        return await player_stats(
            connection, content, request.player.id, key, site.calendar.today()
        )


@get("/admin/skips", role="designer")
async def get_skips(request: SiteRequest, game: FromQuery[str], date: DateQuery = None) -> Skips:
    """Which augmentations did nothing for one day's plays, how often and why."""
    site = request.site
    day = site.calendar.parse(date or "today")
    async with site.database.connection() as connection:
        (await site.revisions.production(connection)).content.config(game)
        return Skips(await skips_on(connection, game, day))


router = Router(
    "/", route_handlers=[get_puzzle_stats, list_my_stats, get_my_stats, get_skips], tags=["Stats"]
)
