import datetime as dt
import json
from typing import Annotated, Any

from litestar import Response, get
from litestar.params import FromQuery, QueryParameter

from puzzlery._base.errors import InvalidError, NotFoundError
from puzzlery._base.web.downloads import csv_file
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.difficulty import Difficulty
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.difficulty import figures, store
from puzzlery._features.analytics.difficulty.study import study
from puzzlery._features.analytics.difficulty.tables import tables
from puzzlery._features.analytics.difficulty.tiers import USUAL_PERCENTS
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.request import SiteRequest

_USUAL_DAYS = 30

_Game = Annotated[str, QueryParameter(max_length=100)]
_From = Annotated[str, QueryParameter(name="from", description="YYYY-MM-DD or `today`.")]
_To = Annotated[str, QueryParameter(name="to", description="Included.")]
_Percents = Annotated[
    str, QueryParameter(max_length=200, description="The top percentages to find cut-offs for.")
]


@get("/analytics/difficulty", role="analyst")
async def get_difficulty(
    request: SiteRequest,
    game: _Game,
    since: _From,
    until: _To,
    percents: _Percents = USUAL_PERCENTS,
) -> Difficulty:
    """Fit a game's solve times, rate its puzzles, and propose cut-offs."""
    found, _ = await study(request.site, game, since, until, percents)
    return found


@get("/analytics/difficulty", role="analyst")
async def difficulty_page(
    request: SiteRequest,
    game: _Game = "",
    since: _From = "",
    until: _To = "",
    percents: _Percents = USUAL_PERCENTS,
    download: FromQuery[str] = "",
) -> Response[bytes]:
    site, today = request.site, request.site.calendar.today()
    async with reading(site) as connection:
        content = (await site.revisions.production(connection)).content
        games = {slug: content.resolve(slug).display_name for slug in sorted(content.games)}
        game = game or await store.last_played(connection, list(games)) or next(iter(games), "")
    since = since or str(today - dt.timedelta(days=_USUAL_DAYS - 1))
    until = str(today) if until in ("", "today") else until
    answer: dict[str, Any]
    try:
        found, fits = await study(site, game, since, until, percents)
    except (InvalidError, NotFoundError) as error:
        if download:
            raise
        answer = {"refusal": error}
    else:
        numbers = tables(found, fits, Query(game=game, first=since, last=until, measures={}))
        if download:
            files = {title: table.numbers() for title, table in numbers.items()}
            return csv_file(files, download, f"{game}-{since}-{until}")
        answer = {
            "refusal": None,
            "found": found,
            "fits": fits,
            "tables": numbers,
            "histogram": figures.histogram(fits.histogram),
            "quantile_plot": figures.quantile_plot(fits.quantiles),
            "ratings": figures.ratings(found.puzzles),
            "entries": json.dumps(found.persisted_deeds, indent=2),
        }
    form = {"game": game, "from": since, "to": until, "percents": percents}
    return render(
        request, "analytics/difficulty.html", charts=True, games=games, form=form, **answer
    )


api = [get_difficulty]
pages = [difficulty_page]
