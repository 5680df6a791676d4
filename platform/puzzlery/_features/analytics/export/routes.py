import re
from functools import partial
from typing import Annotated

from litestar import Response, get, post
from litestar.background_tasks import BackgroundTask
from litestar.params import JSONBody, QueryParameter
from litestar.response import Stream

from puzzlery._base.web.rendering import render
from puzzlery._base.wire.export import WARNINGS_HEADER, Format, warnings_header
from puzzlery._base.wire.query import MAX_QUERY_BYTES, NewQuery
from puzzlery._features.analytics.export.formats import MEDIA_TYPES, has_parquet
from puzzlery._features.analytics.export.store import completions_table, query_table
from puzzlery._features.analytics.export.streaming import Export, Source
from puzzlery._features.analytics.query.secrets import may_see_secrets
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.request import SiteRequest

# A refusal names the parameter as Python does, so that must be `format` too.
_Format = Annotated[Format, QueryParameter()]
_FILES = tuple(MEDIA_TYPES.values())


@post(
    "/analytics/export",
    role="analyst",
    status_code=200,
    request_max_body_size=MAX_QUERY_BYTES,
    gives_file=_FILES,
)
async def export_query(
    request: SiteRequest,
    data: JSONBody[NewQuery],
    format: _Format = "csv",  # noqa: A002
) -> Stream:
    """A query's rows, however many, as a file."""
    source = partial(query_table, data, sees_secrets=may_see_secrets(request.player))
    return await _download(request, source, format, f"{data.game or 'all'}-query")


@get("/analytics/completions", role="analyst", gives_file=_FILES)
async def export_completions(
    request: SiteRequest,
    game: Annotated[str | None, QueryParameter(max_length=100, pattern=r"^[^\x00]*$")] = None,
    first: Annotated[str | None, QueryParameter(name="from")] = None,
    last: Annotated[str | None, QueryParameter(name="to")] = None,
    format: _Format = "csv",  # noqa: A002
) -> Stream:
    """Every finished daily and archive play, with its deeds, as a file."""
    source = partial(
        completions_table, game, first, last, sees_secrets=may_see_secrets(request.player)
    )
    return await _download(request, source, format, f"{game or 'all'}-completions")


@get("/analytics/export", role="analyst")
async def export_page(request: SiteRequest) -> Response[bytes]:
    async with reading(request.site) as connection:
        content = (await request.site.revisions.production(connection)).content
    games = {game: content.resolve(game).display_name for game in sorted(content.games)}
    return render(request, "analytics/export.html", games=games, has_parquet=has_parquet())


async def _download(request: SiteRequest, source: Source, form: Format, name: str) -> Stream:
    export = Export(request.site, source, form)
    await export.start()
    name = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.{form}"',
        "Cache-Control": "no-store",
        WARNINGS_HEADER: warnings_header(export.warnings),
    }
    # The background task runs when the client has gone, too.
    closing = BackgroundTask(export.close)
    return Stream(
        export.chunks(), media_type=MEDIA_TYPES[form], headers=headers, background=closing
    )


api = [export_query, export_completions]
pages = [export_page]
