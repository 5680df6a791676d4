from litestar import Response, get

from puzzlery._base.date_range import read_span, recent_days
from puzzlery._base.errors import PuzzleryError
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.operations import GameHealth
from puzzlery._catalog.site.leaps import clock_warning
from puzzlery._features.request import SiteRequest
from puzzlery._features.site import Site
from puzzlery._features.studio.backtest.examples import example_of
from puzzlery._features.studio.health.counting import health_of
from puzzlery._history.past_rules import rules_under
from puzzlery._history.replaying import replayed_play
from puzzlery._play.plays.listing import unavailable_games
from puzzlery._rules.fold.fold import State, fold
from puzzlery._rules.fold.records import Record, RecordKey


@get("/studio/game-health", role="designer")
async def get_game_health(request: SiteRequest) -> GameHealth:
    """The games that are missing from Today, and the recent faults in games' code."""
    return await _game_health(request.site)


async def _game_health(site: Site) -> GameHealth:
    return GameHealth(await unavailable_games(site), await site.game_faults.recent())


@get("/studio/health", role="designer")
async def health_page(request: SiteRequest) -> Response[bytes]:
    site, query = request.site, request.query_params
    async with site.database.connection() as connection:
        live = (await site.revisions.production(connection)).content
        doubt = await clock_warning(connection, site.calendar)
    games = {game: live.resolve(game).display_name for game in sorted(live.games)}
    first, last = recent_days(site.calendar.today())
    game, first, last = query.get("game", ""), query.get("from", first), query.get("to", last)
    reports, refusal = [], None
    try:
        span = read_span(site.calendar, first, last)
        reports = [await health_of(site, live, each, *span) for each in ([game] if game else games)]
    except PuzzleryError as error:
        refusal = error
    return render(
        request,
        "studio/health.html",
        refusal.status if refusal else 200,
        games=games,
        asked={"game": game, "first": first, "last": last},
        reports=reports,
        refusal=refusal,
        clock_warning=doubt,
        code=await _game_health(site),
        zone=site.calendar.zone,
    )


@get("/studio/health/plays/{id:int}", role="designer")
async def example_page(request: SiteRequest, id: Id) -> Response[bytes]:
    """One augmentation's turn in one play, under the revision that the play finished in."""
    site, query = request.site, request.query_params
    section, stable_id = query.get("section", ""), query.get("stableID", "")
    play = await replayed_play(site, id)
    async with site.database.connection() as connection:
        content = (await site.revisions.get(connection, play.revision_id)).content
    rules, told, state = rules_under(content, play), play.receipt.completion, State()
    # A skipped stat was left as it stood, so the play's receipt holds its prior.
    state.tallies[play.puzzle.id].stats = told.puzzle_stats
    state.records[play.player_id][RecordKey.of(rules.resolved)] = Record(stats=told.user_stats)
    effects = fold(state, play.facts(play.reported_deeds), rules).effects
    return render(
        request,
        "studio/health_play.html",
        play=play,
        name=rules.resolved.display_name,
        section=section,
        stable_id=stable_id,
        reasons=[skip.reason for skip in effects.skips if skip[:2] == (section, stable_id)],
        example=example_of(id, play.date, effects, section, stable_id),
    )


api = [get_game_health]
pages = [health_page, example_page]
