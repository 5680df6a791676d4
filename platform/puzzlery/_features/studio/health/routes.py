from litestar import Response, get

from puzzlery._base.date_range import read_span, recent_days
from puzzlery._base.errors import PuzzleryError
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.operations import GameHealth
from puzzlery._features.request import SiteRequest
from puzzlery._features.site import Site
from puzzlery._features.studio.backtest.examples import example_of
from puzzlery._features.studio.health.counting import health_of
from puzzlery._history.finished_plays import past_play
from puzzlery._history.rulebook import Rulebook
from puzzlery._play.plays.listing import unavailable_games
from puzzlery._rules.evaluation.effects import Priors
from puzzlery._rules.evaluation.evaluate import evaluate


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
        code=await _game_health(site),
        zone=site.calendar.zone,
    )


@get("/studio/health/plays/{id:int}", role="designer")
async def example_page(request: SiteRequest, id: Id) -> Response[bytes]:
    """One augmentation's turn in one play, under the revision that the play finished in."""
    site, query = request.site, request.query_params
    section, stable_id = query.get("section", ""), query.get("stableID", "")
    play = await past_play(site, id)
    date = play.puzzle.date
    assert date is not None, "only practice and staging puzzles have no date"
    async with site.database.connection() as connection:
        content = (await site.revisions.get(connection, play.revision_id)).content
    rules = Rulebook(content).at(play.puzzle, play.event_time)
    told = play.receipt.completion
    since_open = (play.finished_at - site.calendar.opens_at(date)).total_seconds()
    # A skipped stat was left as it stood, so the play's receipt holds its prior.
    priors = Priors(
        game=play.puzzle.game,
        streak=int(play.solved),
        puzzle=told.puzzle_stats,
        player=told.user_stats,
        seconds_since_open=since_open if play.kind == "daily" else None,
    )
    effects = evaluate(rules.augmentations, play.deeds, priors)
    return render(
        request,
        "studio/health_play.html",
        play=play,
        name=rules.display_name,
        section=section,
        stable_id=stable_id,
        reasons=[skip.reason for skip in effects.skips if skip[:2] == (section, stable_id)],
        example=example_of(id, date, effects, section, stable_id),
    )


api = [get_game_health]
pages = [health_page, example_page]
