import msgspec
from litestar import Router, post
from litestar.params import JSONBody

from puzzlery._completion.commit import Finish
from puzzlery._completion.committer import with_ranks
from puzzlery._completion.store import Receipt
from puzzlery._dailies.store import body_of, opened_puzzle
from puzzlery._plays import store
from puzzlery._web.request import Id, SiteRequest
from puzzlery._wire import MAX_REPORT_BYTES, Completion, Play, PlayKind, Report


@post("/puzzles/{id:int}/play", role="player", status_code=200)
async def play_puzzle(request: SiteRequest, id: Id) -> Play:
    """Start your one play of a puzzle, or resume it."""
    site, player_id = request.site, request.player.id
    now = site.calendar.now()
    today = site.calendar.date_of(now)
    async with site.database.connection() as connection:
        puzzle = await opened_puzzle(connection, id, today)
        content = (await site.revisions.production(connection)).content
        rules = content.resolve(puzzle.game, puzzle.front_matter)
        kind: PlayKind = "daily" if puzzle.date == today else "archive"
        new = store.NewPlay(player_id, puzzle.id, now, kind)
        [play] = (await store.start_or_resume(connection, [new])).values()
        completion = None
        if play.receipt:
            receipt = msgspec.convert(play.receipt, Receipt)
            [completion] = await with_ranks(connection, [(player_id, receipt)])
        return Play(
            id=play.id,
            status="complete" if completion else "playing",
            kind=completion.kind if completion else play.kind_at(now, site.calendar, puzzle.date),
            body=await body_of(connection, puzzle.id),
            force_game_settings=rules.augmentations.force_game_settings,
            completion=completion,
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


router = Router("/", route_handlers=[play_puzzle, complete_play], tags=["Plays"])
