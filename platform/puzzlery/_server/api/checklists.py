from litestar import Router, delete
from litestar.params import FromPath

from puzzlery._base.errors import NotFoundError
from puzzlery._catalog.puzzles.store import puzzles_on
from puzzlery._features.request import SiteRequest
from puzzlery._results.checklists import following
from puzzlery._results.checklists.store import ProgressKey
from puzzlery._rules.content.offerings import offerings


@delete("/me/checklists/{game:str}/{id:str}", role="player")
async def dismiss_checklist(request: SiteRequest, game: FromPath[str], id: FromPath[str]) -> None:
    """Put a tutorial away for good."""
    site = request.site
    async with site.database.transaction() as connection:
        content = (await site.revisions.production(connection)).content
        layers = [rules.augmentations for rules in offerings(content, game)]
        todays = await puzzles_on(connection, site.calendar.today())
        layers += [puzzle.front_matter.augmentations for puzzle in todays if puzzle.game == game]
        if not any(each.stable_id == id for layer in layers for each in layer.checklists):
            raise NotFoundError(f"{game} has no such checklist.", field="id")
        await following.dismiss(connection, ProgressKey(request.player.id, game, id))


router = Router("/", route_handlers=[dismiss_checklist], tags=["Plays"])
