"""The finish screen, which the play page fetches and shows beside its game."""

from litestar import Response, get

from puzzlery._base.web.addresses import full_url
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render, text_for
from puzzlery._catalog.plays.store import own_play
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.results import results_of
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.games.generating import has_generator


@get("/internal/plays/{id:int}/results", role="player")
async def results_panel(request: SiteRequest, id: Id) -> Response[bytes]:
    site, player_id = request.site, request.player.id
    async with site.database.connection() as connection:
        play = await own_play(connection, player_id, id)
    results = await results_of(
        site, site.rarity, play, request.player, text_for(request), full_url(request, "/")
    )
    content = (await request.production()).content
    game = content.code(results.puzzle.game)
    return render(
        request,
        "results.html",
        results=results,
        today=site.calendar.today(),
        next_hue=results.next and hue_of(content, results.next.game),
        can_practise=game is not None and has_generator(game),
    )
