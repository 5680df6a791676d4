from litestar import Router, post
from litestar.params import JSONBody

from puzzlery._completion.commit import Finish
from puzzlery._plays import playing
from puzzlery._web.request import Id, SiteRequest
from puzzlery._wire import MAX_REPORT_BYTES, Completion, Move, MoveResult, Play, Report


@post("/puzzles/{id:int}/play", role="player", status_code=200)
async def play_puzzle(request: SiteRequest, id: Id) -> Play:
    """Start your one play of a puzzle, or resume it."""
    return await playing.start_or_resume(request.site, request.player.id, id)


@post("/plays/{id:int}/moves", role="player", status_code=200)
async def make_move(request: SiteRequest, id: Id, data: JSONBody[Move]) -> MoveResult:
    """Make a move in a refereed game. A retry gets its first reply; an illegal move is 422."""
    return await playing.make_move(request.site, request.player.id, id, data)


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


router = Router("/", route_handlers=[play_puzzle, make_move, complete_play], tags=["Plays"])
