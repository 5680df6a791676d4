from typing import Annotated, Any

from litestar import Router, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from puzzlery._base.web.addresses import full_url
from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import text_for
from puzzlery._base.wire.cards import MAX_PAGE_PLAYS, Plays
from puzzlery._base.wire.checklists import Checkpoint, CheckpointResult
from puzzlery._base.wire.completions import MAX_REPORT_BYTES, Completion, Report
from puzzlery._base.wire.plays import (
    Clock,
    Invitation,
    Matches,
    MatchInvitation,
    Move,
    MoveResult,
    Pause,
    Play,
    Practice,
    Status,
)
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._base.wire.results import Results
from puzzlery._catalog.plays.history import Wanted
from puzzlery._catalog.plays.store import own_play
from puzzlery._features.request import SiteRequest
from puzzlery._play.commit.evaluated import Finish
from puzzlery._play.plays import (
    checkpoints,
    match_endings,
    matches,
    moving,
    pausing,
    playing,
    practice,
)
from puzzlery._play.plays.history import history_of
from puzzlery._play.plays.results import results_of

_PLAIN_PRACTICE = Practice()
_PLAIN_PAUSE = Pause()
_NO_DEEDS = Checkpoint()


@post("/puzzles/{id:int}/play", role="player", status_code=200, holds_view=True)
async def play_puzzle(request: SiteRequest, id: Id) -> Play:
    """Start your one play of a puzzle, or resume it."""
    return await playing.start_or_resume(request.site, request.player.id, id)


@post("/plays/{id:int}/pause", role="player", status_code=200)
async def pause_play(request: SiteRequest, id: Id, data: JSONBody[Pause] = _PLAIN_PAUSE) -> Clock:
    """Stop a refereed play's clock until you resume it or move. It is safe to repeat."""
    return await pausing.pause(request.site, request.player.id, id, for_help=data.for_help)


@post("/plays/{id:int}/moves", role="player", status_code=200, holds_view=True)
async def make_move(request: SiteRequest, id: Id, data: JSONBody[Move]) -> MoveResult:
    """Make a move in a refereed game. A retry gets its first reply; an illegal move is 422."""
    site = request.site
    return await moving.make_move(
        site, site.committer, request.player.id, id, data, request.network
    )


@post(
    "/plays/{id:int}/complete",
    role="player",
    status_code=200,
    request_max_body_size=MAX_REPORT_BYTES,
)
async def complete_play(request: SiteRequest, id: Id, data: JSONBody[Report]) -> Completion:
    """Report a play's deeds. It counts once: a repeat gets the first values, with current ranks."""
    site = request.site
    finish = Finish(
        id, request.player.id, site.calendar.now(), data.deeds, data.solved, data.show_leaderboards
    )
    return await site.committer.complete(finish)


@post(
    "/plays/{id:int}/checkpoints",
    role="player",
    status_code=200,
    request_max_body_size=MAX_REPORT_BYTES,
)
async def reach_checkpoint(
    request: SiteRequest, id: Id, data: JSONBody[Checkpoint] = _NO_DEEDS
) -> CheckpointResult:
    """Advance tutorials in mid-play, or post to `postCompletion` boards. It is safe to repeat."""
    return await checkpoints.reach(request.site, request.player.id, id, data)


@get("/plays/{id:int}/results", role="player")
async def get_results(request: SiteRequest, id: Id) -> Results:
    """All that the finish screen shows of a play of yours. It is 409 until the play is complete."""
    site, player_id = request.site, request.player.id
    async with site.database.connection() as connection:
        play = await own_play(connection, player_id, id)
    return await results_of(
        site, site.rarity, play, request.player, text_for(request), full_url(request, "/")
    )


@get("/plays/{id:int}/review", role="player")
async def review_play(request: SiteRequest, id: Id) -> dict[str, Any]:
    """A look back over a finished play, in a game that has one."""
    return await playing.review(request.site, request.player.id, id)


@post("/games/{game:str}/practice", role="player")
async def start_practice(
    request: SiteRequest, game: FromPath[str], data: JSONBody[Practice] = _PLAIN_PRACTICE
) -> DailyPuzzle:
    """Make a puzzle for you alone, and begin it. It reaches no board, stat or streak."""
    await request.site.rate_limits.count(practice.PRACTICE_PUZZLES, request.network)
    return await practice.start(request.site, request.player.id, game, data)


@post("/games/{game:str}/matches", role="player")
async def start_match(
    request: SiteRequest, game: FromPath[str], data: JSONBody[Practice] = _PLAIN_PRACTICE
) -> Invitation:
    """Begin an unranked game for two. You move first, and need not wait for the other player."""
    await request.site.rate_limits.count(practice.PRACTICE_PUZZLES, request.network)
    return await matches.invite(request.site, request.player.id, game, data)


@get("/invitations/matches/{invitation:str}", role="anyone")
async def get_match_invitation(request: SiteRequest, invitation: FromPath[str]) -> MatchInvitation:
    """Who invites you, and to which game. Reading it takes no seat."""
    return await matches.preview(request.site, request.viewer_id, invitation)


@put("/me/matches/{invitation:str}", role="player")
async def join_match(request: SiteRequest, invitation: FromPath[str]) -> DailyPuzzle:
    """Take a match's second seat."""
    return await matches.accept(request.site, request.player.id, invitation)


@get("/me/plays", role="player")
async def list_my_plays(
    request: SiteRequest,
    game: FromQuery[str | None] = None,
    status: FromQuery[Status | None] = None,
    is_practice: Annotated[
        bool | None,
        QueryParameter(name="practice", description="True for practice alone, false for none."),
    ] = None,
    cursor: Annotated[str | None, QueryParameter(description="An earlier reply's `next`.")] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=MAX_PAGE_PLAYS)] = 30,
) -> Plays:
    """Your plays, finished or not, newest first. Matches have a list of their own."""
    site, wanted = request.site, Wanted(game, status, is_practice)
    async with site.database.snapshot() as connection:
        return await history_of(connection, site, request.player.id, wanted, cursor, limit)


@post("/plays/{id:int}/resign", role="player", status_code=200)
async def resign_match(request: SiteRequest, id: Id) -> Play:
    """Give up a match, or cancel it if nobody has joined. It is safe to repeat."""
    return await match_endings.resign(request.site, request.player.id, id)


@post("/plays/{id:int}/rematch", role="player", status_code=200)
async def ask_for_rematch(request: SiteRequest, id: Id) -> DailyPuzzle:
    """Offer to play a finished match's other player again, or accept their offer."""
    await request.site.rate_limits.count(practice.PRACTICE_PUZZLES, request.network)
    return await match_endings.rematch(request.site, request.player.id, id)


@get("/me/matches", role="player")
async def list_matches(request: SiteRequest) -> Matches:
    """Your latest matches, the unfinished ones first."""
    return Matches(await matches.listed(request.site, request.player.id))


@get("/plays/{id:int}", role="player", holds_view=True)
async def get_play(
    request: SiteRequest,
    id: Id,
    moves: Annotated[
        int | None,
        QueryParameter(ge=0, description="In a match, wait up to 8 seconds for more moves."),
    ] = None,
) -> Play:
    """A play as it stands. A paused one stays paused."""
    return await matches.watch(request.site, request.site.long_polls, request.player.id, id, moves)


router = Router(
    "/",
    route_handlers=[
        play_puzzle,
        pause_play,
        make_move,
        complete_play,
        reach_checkpoint,
        get_results,
        review_play,
        start_practice,
        start_match,
        get_match_invitation,
        join_match,
        list_my_plays,
        resign_match,
        ask_for_rematch,
        list_matches,
        get_play,
    ],
    tags=["Plays"],
)
