from typing import Annotated

from litestar import Response, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter

from puzzlery._base.db.pool import Connection
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.suspects import (
    ClearedPlays,
    InspectedPlay,
    SuspectPlays,
    SuspectStatus,
    SuspicionToClear,
)
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.suspects import clearing, store

MAX_PAGE_PLAYS = 200
_PLAYS_A_PAGE = 20
_MOVES_IN_THE_QUEUE = 5

_Game = Annotated[str | None, QueryParameter(max_length=200)]
_Rule = Annotated[
    str | None,
    QueryParameter(name="stableID", max_length=300, description="A suspicion that flagged them."),
]
_Player = Annotated[int | None, QueryParameter(name="playerID", ge=0, le=2**53)]
_Cursor = Annotated[str | None, QueryParameter(description="An earlier reply's `next`.")]


@get("/admin/suspect-plays", role="admin")
async def list_suspect_plays(
    request: SiteRequest,
    status: FromQuery[SuspectStatus] = "waiting",
    game: _Game = None,
    stable_id: _Rule = None,
    player_id: _Player = None,
    cursor: _Cursor = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MAX_PAGE_PLAYS)] = 50,
) -> SuspectPlays:
    """The plays that a `suspicions` rule has flagged, newest first."""
    wanted = store.Wanted(status, game, stable_id, player_id)
    async with request.site.database.snapshot() as connection:
        return await store.suspect_plays(connection, wanted, cursor, limit)


@get("/admin/plays/{id:int}", role="admin")
async def inspect_play(request: SiteRequest, id: Id) -> InspectedPlay:
    """Any play, finished or not, with its moves and their times, and any flags."""
    async with request.site.database.snapshot() as connection:
        return await store.inspected_play(connection, id)


@post("/admin/plays/{id:int}/clear", role="admin", status_code=200)
async def clear_play(request: SiteRequest, id: Id) -> InspectedPlay:
    """Take a suspect play out of the queue, and leave it counting. It is safe to repeat."""
    async with request.site.database.transaction() as connection:
        return await clearing.clear_play(connection, id, request.confirmation)


@post("/admin/suspect-plays/clear", role="admin", status_code=200)
async def clear_suspicion(request: SiteRequest, data: JSONBody[SuspicionToClear]) -> ClearedPlays:
    """Clear every waiting play of a game that this suspicion flagged and no other did."""
    through = data.through or request.site.calendar.now()
    async with request.site.database.transaction() as connection:
        return ClearedPlays(
            await clearing.clear_by_rule(
                connection, data.game, data.stable_id, through, request.confirmation
            )
        )


@get("/studio/suspects", role="admin")
async def queue_page(
    request: SiteRequest,
    status: FromQuery[SuspectStatus] = "waiting",
    game: _Game = None,
    stable_id: _Rule = None,
    player_id: _Player = None,
    cursor: _Cursor = None,
) -> Response[bytes]:
    site, wanted = request.site, store.Wanted(status, game, stable_id, player_id)
    now = site.calendar.now()
    async with site.database.snapshot() as connection:
        page = await store.suspect_plays(connection, wanted, cursor, _PLAYS_A_PAGE)
        ids = [play.id for play in page.plays]
        openings = await store.openings(connection, ids, _MOVES_IN_THE_QUEUE)
        rules = await store.waiting_by_rule(connection, now)
        names = await _game_names(request, connection)
    filters = {"game": game, "stableID": stable_id, "playerID": player_id}
    return render(
        request,
        "studio/suspects.html",
        page=page,
        openings=openings,
        rules=rules,
        game_names=names,
        shown=status,
        filters={name: value for name, value in filters.items() if value is not None},
        through=now.isoformat(),
        zone=site.calendar.zone,
    )


@get("/studio/plays/{id:int}", role="admin")
async def play_page(request: SiteRequest, id: Id) -> Response[bytes]:
    async with request.site.database.snapshot() as connection:
        play = await store.inspected_play(connection, id)
        names = await _game_names(request, connection)
    zone = request.site.calendar.zone
    return render(request, "studio/play.html", play=play, game_names=names, zone=zone)


async def _game_names(request: SiteRequest, connection: Connection) -> dict[str, str]:
    live = (await request.site.revisions.production(connection)).content
    return {game: live.resolve(game).display_name for game in live.games}


api = [list_suspect_plays, inspect_play, clear_play, clear_suspicion]
pages = [queue_page, play_page]
