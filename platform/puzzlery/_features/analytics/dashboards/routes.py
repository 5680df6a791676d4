import datetime as dt
from typing import Annotated, Any

from litestar import Response, get
from litestar.params import FromQuery, QueryParameter

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.date_range import USUAL_DAYS, read_span
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import InvalidError, NotFoundError
from puzzlery._base.web.downloads import csv_file
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._catalog.puzzles.store import Puzzle, opened_puzzle, puzzles_by_id
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import percent
from puzzlery._features.analytics.dashboards.game import game_dashboard, variant_name
from puzzlery._features.analytics.dashboards.puzzle import puzzle_dashboard
from puzzlery._features.analytics.dashboards.puzzle_list import puzzle_list
from puzzlery._features.analytics.dashboards.site import site_dashboard
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.request import SiteRequest
from puzzlery._rules.content.content import Content

# Long enough to show retention.
_CHARTED_DAYS = 56
_From = Annotated[str, QueryParameter(name="from")]


async def _span(
    connection: Connection, calendar: Calendar, since: str, until: str, usual_days: int
) -> tuple[dt.date, dt.date]:
    """It never goes past today, so no dashboard tells of a future puzzle."""
    today = calendar.today()
    last = min(calendar.parse(until or "today", "to"), today)
    if since and calendar.parse(since, "from") > today:
        raise InvalidError(f"from: {since} has not come yet. Today is {today}.", field="from")
    opened = min(await store.first_date(connection) or last, last)
    usual = max(last - DAY * (usual_days - 1), opened)
    return read_span(calendar, since or str(usual), str(last))


def _games(content: Content) -> dict[str, str]:
    return {game: content.resolve(game).display_name for game in sorted(content.games)}


def _name(content: Content, puzzle: Puzzle) -> str:
    if puzzle.game not in content.games:
        return puzzle.game
    return content.resolve(puzzle.game, puzzle.front_matter).display_name


def _variant(puzzle: Puzzle) -> str:
    choice = puzzle.front_matter.variant
    return variant_name(choice.slug, choice.subvariant_slug) if choice else ""


@get("/analytics", role="analyst")
async def site_page(
    request: SiteRequest, since: _From = "", to: FromQuery[str] = "", download: FromQuery[str] = ""
) -> Response[bytes]:
    site = request.site
    async with reading(site) as connection:
        first, last = await _span(connection, site.calendar, since, to, _CHARTED_DAYS)
        dashboard = await site_dashboard(connection, site.calendar, first, last)
    if download:
        return csv_file(dashboard.downloads(), download, f"{first}-{last}")
    return render(
        request, "analytics/site.html", charts=True, dashboard=dashboard, first=first, last=last
    )


@get("/analytics/games", role="analyst")
async def game_page(
    request: SiteRequest,
    game: FromQuery[str] = "",
    since: _From = "",
    to: FromQuery[str] = "",
    download: FromQuery[str] = "",
) -> Response[bytes]:
    site = request.site
    async with reading(site) as connection:
        first, last = await _span(connection, site.calendar, since, to, _CHARTED_DAYS)
        content = (await site.revisions.production(connection)).content
        if not content.games:
            raise NotFoundError("This site has no games yet.")
        game = game or min(content.games)
        content.config(game)
        dashboard = await game_dashboard(connection, game, first, last)
    if download:
        return csv_file(dashboard.downloads(), download, f"{game}-{first}-{last}")
    return render(
        request,
        "analytics/game.html",
        charts=True,
        dashboard=dashboard,
        games=_games(content),
        game=game,
        first=first,
        last=last,
    )


@get("/analytics/puzzles", role="analyst")
async def puzzles_page(
    request: SiteRequest,
    game: FromQuery[str] = "",
    since: _From = "",
    to: FromQuery[str] = "",
    download: FromQuery[str] = "",
) -> Response[bytes]:
    site = request.site
    async with reading(site) as connection:
        first, last = await _span(connection, site.calendar, since, to, USUAL_DAYS)
        content = (await site.revisions.production(connection)).content
        if game:
            content.config(game)
        turnouts = await store.turnouts(connection, first, last, game)
        puzzles = await puzzles_by_id(connection, [each.puzzle_id for each in turnouts])
    table = puzzle_list(turnouts, puzzles, game, first, last)
    if download:
        return csv_file({table.title: table.numbers()}, download, f"{game or 'all'}-{first}-{last}")
    return render(
        request,
        "analytics/puzzles.html",
        rows=[
            (each, _name(content, puzzles[each.puzzle_id]), _variant(puzzles[each.puzzle_id]))
            for each in turnouts
        ],
        table=table,
        percent=percent,
        games=_games(content),
        game=game,
        first=first,
        last=last,
    )


@get("/analytics/puzzles/{id:int}", role="analyst")
async def puzzle_page(
    request: SiteRequest, id: Id, download: FromQuery[str] = ""
) -> Response[bytes]:
    site = request.site
    async with reading(site) as connection:
        content = (await site.revisions.production(connection)).content
        puzzle = await opened_puzzle(connection, id, site.calendar.today())
        dashboard = await puzzle_dashboard(connection, site.calendar, puzzle)
    if download:
        return csv_file(dashboard.downloads(), download, f"puzzle-{id}")
    return render(
        request,
        "analytics/puzzle.html",
        charts=True,
        dashboard=dashboard,
        puzzle=puzzle,
        name=_name(content, puzzle),
        game_name=_games(content).get(puzzle.game, puzzle.game),
        variant=_variant(puzzle),
    )


api: list[Any] = []
pages = [site_page, game_page, puzzles_page, puzzle_page]
