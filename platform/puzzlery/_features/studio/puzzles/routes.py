from typing import Annotated

from litestar import Response, get, post, put
from litestar.params import FromQuery, JSONBody, QueryParameter

from puzzlery._base.calendar import DAY, FIRST_DATE, LAST_DATE
from puzzlery._base.games import working
from puzzlery._base.web.parameters import DateQuery, Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire import scheduling
from puzzlery._base.wire.puzzles import CalendarPuzzles, ScheduledPuzzle
from puzzlery._catalog.puzzles.store import body_of
from puzzlery._catalog.revisions.store import files_of
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.puzzles import adopting, changing, month, previews, store
from puzzlery._features.studio.puzzles.empty_days import DAYS_AHEAD, empty_days
from puzzlery._features.studio.puzzles.listing import list_puzzles
from puzzlery._features.studio.puzzles.origins import trace
from puzzlery._features.studio.puzzles.scheduling import schedule
from puzzlery._play.plays.listing import unavailable_games
from puzzlery._rules.content.game_order import games_in_order
from puzzlery._rules.content.structs import FrontMatter

_DAY = "YYYY-MM-DD or `today`. That day is included."


@get("/admin/puzzles", role="designer")
async def get_scheduled_puzzles(
    request: SiteRequest,
    game: FromQuery[str | None] = None,
    first: Annotated[str | None, QueryParameter(name="from", description=_DAY)] = None,
    last: Annotated[str | None, QueryParameter(name="to", description=_DAY)] = None,
) -> CalendarPuzzles:
    """The puzzles on the calendar, by date, future ones too. Each parameter narrows the list."""
    parse = request.site.calendar.parse
    days = parse(first, "from") if first else FIRST_DATE, parse(last, "to") if last else LAST_DATE
    return CalendarPuzzles(await list_puzzles(request.site, game or None, *days))


@put("/admin/puzzles/{id:int}/date", role="designer")
async def move_puzzle(
    request: SiteRequest, id: Id, data: JSONBody[scheduling.PuzzleDate]
) -> scheduling.MovedPuzzle:
    """Move a puzzle whose day has not opened."""
    date = request.site.calendar.parse(data.date)
    await changing.move(request.site, id, date, request.confirmation)
    return scheduling.MovedPuzzle(id, date)


@post("/admin/puzzles/{id:int}/void", role="designer", status_code=200)
async def void_puzzle(request: SiteRequest, id: Id) -> scheduling.VoidedPuzzle:
    """Take a broken puzzle out of play and off the boards, for good. No streak is lost."""
    if confirmation := request.confirmation:
        confirmation.require(await previews.of_voiding(request.site, id))
    return await changing.void(request.site, id)


@get("/studio/puzzles", role="designer")
async def calendar_page(request: SiteRequest, date: DateQuery = None) -> Response[bytes]:
    site, today = request.site, request.site.calendar.today()
    dates = month.dates_in(site.calendar.parse(date or "today").replace(day=1))
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
        puzzles = await store.between(connection, dates[0], dates[-1])
        empty = await empty_days(connection, content, today)
    return render(
        request,
        "studio/puzzles.html",
        days={day: month.slots_on(content, puzzles, day, today) for day in dates},
        first=dates[0],
        earlier=dates[0] - DAY,
        later=dates[-1] + DAY,
        empty_days=empty,
        days_ahead=DAYS_AHEAD,
        unavailable=await unavailable_games(site),
        today=today,
    )


@get("/studio/puzzles/new", role="designer")
async def new_puzzle_page(request: SiteRequest, date: DateQuery = None) -> Response[bytes]:
    site = request.site
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
    generators = {
        slug: (["/".join(filter(None, pair)) for pair in content.variants_of(slug)], game.options)
        for slug in month.generated_games(content)
        if (game := working(slug))
    }
    return render(
        request,
        "studio/puzzles_new.html",
        games={g: month.name_of(content, g, FrontMatter()) for g in games_in_order(content)},
        generators=generators,
        suffixes={
            slug: game.file_suffixes for slug in content.games if (game := content.code(slug))
        },
        chosen=request.query_params.get("game"),
        date=site.calendar.parse(date) if date else "",
    )


@get("/studio/puzzles/{id:int}", role="designer")
async def puzzle_page(request: SiteRequest, id: Id) -> Response[bytes]:
    site, staged = request.site, "staging" in request.query_params
    async with site.database.connection() as connection:
        puzzle = await store.dated_puzzle(connection, id)
        revision = await (site.revisions.staging if staged else site.revisions.production)(
            connection
        )
        content, files = revision.content, await files_of(connection, revision.id)
        body = await body_of(connection, id)
    is_offered = puzzle.game in content.games
    return render(
        request,
        "studio/puzzles_one.html",
        puzzle=puzzle,
        name=month.name_of(content, puzzle.game, puzzle.front_matter),
        body=body,
        sections=trace(content, files, puzzle.game, puzzle.front_matter, puzzle.date)
        if is_offered
        else {},
        staged=staged,
        today=site.calendar.today(),
    )


@get("/studio/puzzles/built-in", role="designer")
async def built_in_page(request: SiteRequest) -> Response[bytes]:
    offers = await adopting.offers(request.site)
    return render(request, "studio/puzzles_built_in.html", offers=offers)


@post(
    "/internal/studio/puzzles", role="designer", request_max_body_size=scheduling.MAX_UPLOAD_BYTES
)
async def upload_puzzles(
    request: SiteRequest, data: JSONBody[scheduling.Upload]
) -> list[ScheduledPuzzle]:
    date = request.site.calendar.parse(data.date) if data.date else None
    files = [(file.name, file.data) for file in data.files]
    return await schedule(
        request.site,
        data.game,
        files,
        date,
        one_a_day=data.one_a_day,
        generated=data.generated,
        confirmation=request.confirmation,
    )


@post("/internal/studio/puzzles/candidates", role="designer")
async def propose_puzzle(
    request: SiteRequest, data: JSONBody[scheduling.Wish]
) -> scheduling.Candidate:
    return await changing.propose(request.site, data)


@post("/internal/studio/adoptions", role="designer", status_code=204)
async def adopt_files(request: SiteRequest, data: JSONBody[scheduling.Adoption]) -> None:
    await adopting.adopt(request.site, request.player.id, data.files)


api = [get_scheduled_puzzles, move_puzzle, void_puzzle]
pages = [
    calendar_page,
    new_puzzle_page,
    puzzle_page,
    built_in_page,
    upload_puzzles,
    propose_puzzle,
    adopt_files,
]
