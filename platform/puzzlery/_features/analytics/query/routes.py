from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import JSONBody, PathParameter
from msgspec.structs import asdict, replace

from puzzlery._base.confirmation import Preview
from puzzlery._base.date_range import recent_days
from puzzlery._base.errors import InvalidError
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.query import (
    MAX_QUERY_BYTES,
    MAX_ROWS,
    ListedEntry,
    ListedQueries,
    ListedQuery,
    NewQuery,
    Query,
    QueryResult,
)
from puzzlery._features.analytics.query import store
from puzzlery._features.analytics.query.checking import known_deeds
from puzzlery._features.analytics.query.examples import examples
from puzzlery._features.analytics.query.execution import run_query
from puzzlery._features.analytics.query.formulas import AGGREGATES
from puzzlery._features.analytics.query.names import FACTS, OWNED
from puzzlery._features.analytics.query.planning import plan_query
from puzzlery._features.analytics.query.secrets import may_see_secrets
from puzzlery._features.analytics.sessions import reading
from puzzlery._features.request import SiteRequest

MAX_SAVED = 500
_Name = Annotated[str, PathParameter(max_length=100)]


@post("/analytics/query", role="analyst", status_code=200, request_max_body_size=MAX_QUERY_BYTES)
async def query(request: SiteRequest, data: JSONBody[NewQuery]) -> QueryResult:
    """Filter, group and measure the completions, plays or moves of one game or of all."""
    return await run_query(request.site, data, sees_secrets=may_see_secrets(request.player))


@get("/analytics/queries", role="analyst")
async def list_saved_queries(request: SiteRequest) -> ListedQueries:
    """The queries that analysts have saved, by name."""
    async with request.site.database.connection() as connection:
        saved = await store.saved_queries(connection)
    return ListedQueries([ListedEntry(each.name, _listed(each.query)) for each in saved])


def _listed(query: Query) -> ListedQuery:
    return ListedQuery(**asdict(replace(query, game=query.game or "")))


@put(
    "/analytics/queries/{name:str}",
    role="analyst",
    status_code=204,
    request_max_body_size=MAX_QUERY_BYTES,
)
async def save_query(request: SiteRequest, name: _Name, data: JSONBody[NewQuery]) -> None:
    """Check a query, and save it for every analyst. It replaces one of that name."""
    async with reading(request.site) as connection:
        await plan_query(request.site, connection, data)
    async with request.site.database.transaction() as connection:
        confirmation = request.confirmation
        if confirmation and (old := await store.lock_saved_query(connection, name)):
            question = f"Replace the saved question “{name}” for everyone?"
            confirmation.require(Preview(question, "Replace it", _in_words(old)))
        if not await store.save_query(connection, name, data, MAX_SAVED):
            raise InvalidError(f"At most {MAX_SAVED} queries can be saved.", field="name")


@delete("/analytics/queries/{name:str}", role="analyst")
async def delete_query(request: SiteRequest, name: _Name) -> None:
    """Forget a saved query."""
    async with request.site.database.transaction() as connection:
        confirmation = request.confirmation
        if confirmation and (old := await store.lock_saved_query(connection, name)):
            question = f"Delete the saved question “{name}” for everyone?"
            confirmation.require(Preview(question, "Delete it", _in_words(old)))
        await store.delete_query(connection, name)


def _in_words(query: Query) -> list[str]:
    parts = {
        "Only plays where": query.filter,
        "A row for each": ", ".join((query.group_by or {}).values()),
        "Measures": ", ".join(query.measures.values()),
    }
    subject = query.game or "every game"
    if query.of != "completions":
        subject = f"the {query.of} of {subject}"
    about = f"It now asks about {subject}, from {query.first} to {query.last}."
    return [about, *(f"{label}: {text}" for label, text in parts.items() if text)]


@get("/analytics/query", role="analyst")
async def query_page(request: SiteRequest) -> Response[bytes]:
    site, today = request.site, request.site.calendar.today()
    first, _ = recent_days(today)
    games = {}
    async with reading(site) as connection:
        content = (await site.revisions.production(connection)).content
        for game in sorted(content.games):
            seen = await store.seen_deeds(connection, game, site.calendar.parse(first), today, ())
            declared = known_deeds(content, game, seen).deeds
            names = {*declared, *seen}
            games[game] = {"name": content.resolve(game).display_name, "deeds": sorted(names)}
    return render(
        request,
        "analytics/query.html",
        charts=True,
        examples=examples(today, games),
        owned=OWNED,
        most_rows=MAX_ROWS,
        games=games,
        first=first,
        today=today,
        facts=FACTS,
        aggregates=AGGREGATES,
    )


api = [query, list_saved_queries, save_query, delete_query]
pages = [query_page]
