from litestar import Response, get, post
from litestar.params import JSONBody

from puzzlery._base.date_range import recent_days
from puzzlery._base.errors import PuzzleryError
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.backtest import Backtest, BacktestRequest
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.backtest.backtesting import run_backtest


@post("/studio/backtest", role="designer", status_code=200)
async def backtest(request: SiteRequest, data: JSONBody[BacktestRequest]) -> Backtest:
    """Run staging beside production over the dates' real plays. It writes nothing."""
    return await run_backtest(request.site, data)


@get("/studio/backtest", role="designer")
async def backtest_page(request: SiteRequest) -> Response[bytes]:
    site, query = request.site, request.query_params
    async with site.database.snapshot() as connection:
        revisions = (
            await site.revisions.production(connection),
            await site.revisions.staging(connection),
        )
    games = {
        game: content.resolve(game).display_name
        for content in (revision.content for revision in revisions)
        for game in sorted(content.games)
    }
    first, last = recent_days(site.calendar.today())
    asked = BacktestRequest(query.get("game", ""), query.get("from", first), query.get("to", last))
    result, refusal = None, None
    try:
        if asked.game:
            result = await run_backtest(site, asked)
    except PuzzleryError as error:
        refusal = error
    return render(
        request,
        "studio/backtest.html",
        refusal.status if refusal else 200,
        games=games,
        asked=asked,
        result=result,
        refusal=refusal,
    )


api = [backtest]
pages = [backtest_page]
