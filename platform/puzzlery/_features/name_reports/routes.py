from typing import Annotated

from litestar import delete, get, post
from litestar.params import FromPath, JSONBody, PathParameter

from puzzlery._base.wire.name_reports import NameKind, NameReport, ReportedNames
from puzzlery._features.name_reports import moderating, store
from puzzlery._features.request import SiteRequest

_SubjectId = Annotated[int, PathParameter(ge=0, le=2**31 - 1)]


@post("/name-reports", role="player", status_code=204)
async def report_name(request: SiteRequest, data: JSONBody[NameReport]) -> None:
    """Tell the admins that a player's or a club's name is offensive. A repeat adds nothing."""
    await moderating.report(request.site, request.player.id, data)


@get("/admin/name-reports", role="admin")
async def list_reported_names(request: SiteRequest) -> ReportedNames:
    """The 200 most reported names that wait for a decision."""
    async with request.site.database.snapshot() as connection:
        return ReportedNames(await moderating.reported_names(connection))


@delete("/admin/name-reports/{kind:str}/{id:int}", role="admin")
async def dismiss_reports(request: SiteRequest, kind: FromPath[NameKind], id: _SubjectId) -> None:
    """Let a name stand. Its reporters can report it again only once it has changed."""
    async with request.site.database.connection() as connection:
        if confirmation := request.confirmation:
            confirmation.require(await moderating.preview_of_dismissing(connection, kind, id))
        await store.close(connection, kind, id)


@post("/admin/name-reports/{kind:str}/{id:int}/reset", role="admin", status_code=204)
async def reset_name(request: SiteRequest, kind: FromPath[NameKind], id: _SubjectId) -> None:
    """Replace a player's name, or those of a club and its boards, with made-up ones."""
    async with request.site.database.transaction() as connection:
        if confirmation := request.confirmation:
            confirmation.require(await moderating.preview_of_reset(connection, kind, id))
        await moderating.reset(connection, kind, id)


api = [report_name, list_reported_names, dismiss_reports, reset_name]
