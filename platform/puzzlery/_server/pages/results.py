"""The finish screen, which the play page fetches and shows beside its game."""

from litestar import Response, get

from puzzlery._base.web.addresses import full_url
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render, text_for
from puzzlery._catalog.plays.store import StoredPlay, own_play
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays.results import results_of
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.games.generating import has_generator


@get("/internal/plays/{id:int}/results", role="player")
async def results_panel(request: SiteRequest, id: Id) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        play = await own_play(connection, request.player.id, id)
    return await _render(request, "results.html", play)


async def results_page(request: SiteRequest, play: StoredPlay) -> Response[bytes]:
    """In place of the play page, for a complete play that is shown without its board."""
    return await _render(request, "results_page.html", play, can_be_framed=True)


async def _render(
    request: SiteRequest, template: str, play: StoredPlay, *, can_be_framed: bool = False
) -> Response[bytes]:
    site = request.site
    results = await results_of(
        site, site.rarity, play, request.player, text_for(request), full_url(request, "/")
    )
    content = (await request.production()).content
    game = content.code(results.puzzle.game)
    return render(
        request,
        template,
        can_be_framed=can_be_framed,
        results=results,
        hue=hue_of(content, results.puzzle.game),
        today=site.calendar.today(),
        next_hue=results.next and hue_of(content, results.next.game),
        can_practise=game is not None and has_generator(game),
    )
