from litestar import Response, Router, get
from litestar.params import FromPath

from puzzlery._base.errors import NotFoundError
from puzzlery._base.web.content_files import content_file
from puzzlery._base.web.parameters import Id
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays import gates
from puzzlery._play.plays.playing import find_puzzle
from puzzlery._rules.content.assets import ASSETS, type_of
from puzzlery._rules.content.content import Content
from puzzlery._rules.looks.css import Drawn, draw


@get("/puzzles/{id:int}/look.css", role="anyone", media_type="text/css")
async def get_look(request: SiteRequest, id: Id) -> Response[bytes]:
    """A puzzle's look, as the stylesheet that its page uses."""
    return await look_stylesheet(request, id)


@get("/puzzles/{id:int}/assets/{path:path}", role="anyone", media_type="application/octet-stream")
async def get_look_asset(request: SiteRequest, id: Id, path: FromPath[str]) -> Response[bytes]:
    """A picture or font that this puzzle's look uses. Any other is 404."""
    return await look_asset(request, id, path)


async def look_stylesheet(
    request: SiteRequest, puzzle_id: int, *, has_key: bool = False
) -> Response[bytes]:
    drawn, _ = await _look_of(request, puzzle_id, has_key)
    return content_file(request, drawn.css.encode(), "text/css")


async def look_asset(
    request: SiteRequest, puzzle_id: int, path: str, *, has_key: bool = False
) -> Response[bytes]:
    drawn, content = await _look_of(request, puzzle_id, has_key)
    name = f"{ASSETS}/{path.lstrip('/')}"
    if name not in drawn.assets:
        raise NotFoundError("This puzzle's look has no such file.", field="path")
    return content_file(request, content.assets[name], type_of(name).media_type)


async def _look_of(request: SiteRequest, puzzle_id: int, has_key: bool) -> tuple[Drawn, Content]:
    """`has_key` says that the address came from a page behind the gate."""
    site = request.site
    puzzle, play, revision = await find_puzzle(site, request.viewer_id, puzzle_id)
    content = revision.content
    if play is None and not has_key:
        gates.refuse_if_locked(site, content, request.viewer, puzzle.game, puzzle.date)
    look = content.resolve(puzzle.game, puzzle.front_matter).look
    return await site.workers.quick(draw, look, content.assets), content


router = Router("/", route_handlers=[get_look, get_look_asset], tags=["Plays"])
