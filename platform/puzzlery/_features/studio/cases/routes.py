from typing import Annotated

from litestar import Response, get
from litestar.params import QueryParameter

from puzzlery._base.web.rendering import render
from puzzlery._base.wire.cases import CaseReport
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.cases.reports import report_on_revision

_Revision = Annotated[int | None, QueryParameter(ge=0, le=2**53, description="Default: staging's.")]


@get("/studio/cases", role="designer")
async def run_cases(request: SiteRequest, revision: _Revision = None) -> CaseReport:
    """Run a revision's test cases. Nothing is stored."""
    return await report_on_revision(request.site, revision)


@get("/internal/studio/cases", role="designer")
async def show_cases(request: SiteRequest, revision: _Revision = None) -> Response[bytes]:
    report = await report_on_revision(request.site, revision)
    return render(request, "studio/cases.html", case_report=report)


api = [run_cases]
pages = [show_cases]
