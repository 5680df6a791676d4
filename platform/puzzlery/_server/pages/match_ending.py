"""The card that tells a match's players how it ended."""

from litestar import Response, get

from puzzlery._base.errors import ConflictError
from puzzlery._base.numbers import is_number
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._catalog.plays.store import own_play
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.matches import puzzle_of
from puzzlery._play.plays.playing import look_at


@get("/internal/plays/{id:int}/ending", role="player")
async def ending_panel(request: SiteRequest, id: Id) -> Response[bytes]:
    site, player_id = request.site, request.player.id
    async with site.database.connection() as connection:
        stored = await own_play(connection, player_id, id)
    if not stored.is_match or stored.status == "playing":
        raise ConflictError("This is not a match that has ended.", field="id")
    play = await look_at(site, player_id, stored.puzzle_id)
    scores = (play.view or {}).get("scores")
    is_by_seat = isinstance(scores, list | tuple) and [*map(is_number, scores)] == [True, True]
    return render(
        request,
        "match_ending.html",
        match=play.match,
        scores=scores if is_by_seat else None,
        game=(await puzzle_of(site, stored)).game,
    )
