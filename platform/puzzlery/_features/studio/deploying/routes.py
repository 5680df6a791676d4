from collections.abc import Sequence
from typing import Annotated

from litestar import Response, delete, get, post
from litestar.params import JSONBody, QueryParameter

from puzzlery._base.calendar import DAY
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.deploying import Deploy, Deployed, Rollback
from puzzlery._catalog.puzzles.described import described
from puzzlery._catalog.puzzles.store import puzzles_on
from puzzlery._catalog.revisions.planned_deploy import planned_deploy
from puzzlery._catalog.revisions.store import files_of, refuse_unknown, staging_id
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.cases.reports import report_on
from puzzlery._features.studio.deploying import content_diff, deploying, store
from puzzlery._rules.content.content import Content, Resolved
from puzzlery._rules.content.structs import FrontMatter, VariantChoice
from puzzlery._rules.games.generating import has_generator

_STAGING, _LAST_DEPLOY = Deploy(), Rollback()
_REVISIONS_LISTED = 50


@post("/studio/deploy", role="designer", status_code=200)
async def deploy(request: SiteRequest, data: JSONBody[Deploy] = _STAGING) -> Deployed:
    """Put a revision, by default staging's, into production. 409 if a puzzle would stop working."""
    return await deploying.deploy(request.site, request.player.id, data, request.confirmation)


@post("/studio/rollback", role="designer", status_code=200)
async def rollback(request: SiteRequest, data: JSONBody[Rollback] = _LAST_DEPLOY) -> Deployed:
    """Undo the last deploy, or return to an earlier one's revision. No entry is lost."""
    return await deploying.rollback(request.site, request.player.id, data, request.confirmation)


@delete("/internal/studio/planned-deploy", role="designer")
async def cancel_planned_deploy(request: SiteRequest) -> None:
    await deploying.cancel_planned_deploy(request.site, request.confirmation)


@get("/studio/deploy", role="designer")
async def deploy_page(
    request: SiteRequest, revision: Annotated[int | None, QueryParameter(ge=0, le=2**53)] = None
) -> Response[bytes]:
    site = request.site
    today = site.calendar.today()
    async with site.database.snapshot() as connection:
        staging = await staging_id(connection)
        revision = staging if revision is None else revision
        await refuse_unknown(connection, revision)
        old = await site.revisions.production(connection)
        new = await site.revisions.get(connection, revision)
        verdict = await deploying.judge(site, connection, revision, today)
        authored = await store.revisions_between(connection, old.id, new.id, _REVISIONS_LISTED)
        old_files, new_files = [await files_of(connection, each.id) for each in (old, new)]
        back, planned = await store.way_back(connection), await planned_deploy(connection)
        puzzles = await puzzles_on(connection, today)
    differences = await site.workers.slow(content_diff.differences, old.content, new.content)
    games = content_diff.games_touched(old.content, new.content, differences)
    return render(
        request,
        "studio/deploy.html",
        production=old.id,
        staging=staging,
        revision=revision,
        verdict=verdict,
        case_report=await report_on(site, new_files),
        authored=authored,
        differences=differences,
        diffs=await site.workers.slow(content_diff.line_diffs, old_files, new_files),
        games=sorted(games),
        playable=[
            described(puzzle, new.content)
            for puzzle in puzzles
            if puzzle.game in games
            and new.content.is_playable(puzzle.game)
            and not puzzle.is_placeholder
        ],
        samples=_samples(new.content, differences),
        back=back,
        planned=planned,
        tomorrow=today + DAY,
        zone=site.calendar.zone,
    )


def _samples(content: Content, differences: Sequence[content_diff.Difference]) -> list[Resolved]:
    """The changed variants that can be generated, since most have no puzzle today to play."""
    samples = []
    for slug, variant, subvariant in content_diff.variants_touched(content, differences):
        if variant and (game := content.code(slug)) and has_generator(game):
            choice = VariantChoice(slug=variant, subvariant_slug=subvariant)
            samples.append(content.resolve(slug, FrontMatter(variant=choice)))
    return samples


api = [deploy, rollback]
pages = [deploy_page, cancel_planned_deploy]
