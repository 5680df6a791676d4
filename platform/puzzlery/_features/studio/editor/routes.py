import asyncio

from litestar import Response, Router, get, post
from litestar.params import FromQuery, JSONBody
from litestar.types import ControllerRouterHandler

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.text import decode_text
from puzzlery._base.web.rendering import render
from puzzlery._catalog.revisions.store import files_of, staging_id
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.cases.reports import run_on_site
from puzzlery._features.studio.editing.saving import etag_of
from puzzlery._features.studio.editor import store, wire
from puzzlery._features.studio.editor.form import (
    form_groups,
    form_sections,
    function_suggestions,
    section_scopes,
)
from puzzlery._features.studio.editor.merging import compare
from puzzlery._features.studio.editor.review import review, with_drafts
from puzzlery._features.studio.editor.saving_cases import add_case
from puzzlery._features.studio.editor.splicing import splice
from puzzlery._features.studio.editor.trying import TriedPlay, try_play
from puzzlery._history.replaying import replayed_play
from puzzlery._play.plays.listing import unavailable_games
from puzzlery._rules.content.assets import is_binary
from puzzlery._rules.content.case_files import is_case_file
from puzzlery._rules.content.layout import address_of
from puzzlery._rules.content.limits import MAX_CONTENT_BYTES
from puzzlery._rules.content.names import SLUG


@get("/studio", role="designer")
async def editor_page(request: SiteRequest) -> Response[bytes]:
    return render(
        request,
        "studio/editor.html",
        sections=form_sections(),
        groups=form_groups(),
        scopes=section_scopes(),
        functions=function_suggestions(),
        unavailable=await unavailable_games(request.site),
    )


@get("/file", role="designer")
async def open_file(request: SiteRequest, path: FromQuery[str]) -> wire.StagedFile:
    address_of(path)
    if is_binary(path):
        raise InvalidError(f"{path} is not text. Replace it on the Assets page.", field="path")
    data = (await _staged(request)).get(path)
    if data is None:
        return wire.StagedFile(None, "")
    return wire.StagedFile(decode_text(data, path), etag_of(data))


@get("/plays", role="designer")
async def list_plays(request: SiteRequest, game: FromQuery[str]) -> list[wire.RecentPlay]:
    if not SLUG.fullmatch(game):
        return []
    async with request.site.database.connection() as connection:
        return await store.recent_plays(connection, game, request.player.id)


@post("/review", role="designer", status_code=200)
async def review_drafts(request: SiteRequest, data: JSONBody[wire.Drafts]) -> wire.Review:
    files = with_drafts(await _staged(request), data.drafts)
    text = data.drafts.get(data.path) or ""
    return await asyncio.to_thread(review, files, data.path, text, data.game)


@post("/splice", role="designer", status_code=200)
async def splice_draft(data: JSONBody[wire.FormEdit]) -> wire.Spliced:
    return await asyncio.to_thread(splice, data)


@post("/compare", role="designer", status_code=200)
async def compare_versions(data: JSONBody[wire.Versions]) -> wire.Comparison:
    return await asyncio.to_thread(compare, data)


@post("/try", role="designer", status_code=200)
async def try_drafts(request: SiteRequest, data: JSONBody[wire.Trial]) -> Response[bytes]:
    files = with_drafts(await _staged(request), data.drafts)
    if is_case_file(data.path) and data.path in files:
        report = await run_on_site(request.site, files, data.path)
        return render(request, "studio/cases.html", case_report=report)
    play, calendar = await _chosen_play(request, data), request.site.calendar
    shown = await asyncio.to_thread(
        try_play, files, data, play, calendar.event_time(calendar.now())
    )
    return render(request, "studio/editor_try.html", **shown)


@post("/case", role="designer", status_code=200)
async def add_tried_case(request: SiteRequest, data: JSONBody[wire.NewCase]) -> wire.AddedCase:
    staged, play = await _staged(request), await _chosen_play(request, data)
    now = request.site.calendar.event_time(request.site.calendar.now())
    return await asyncio.to_thread(add_case, staged, data, play, now)


async def _chosen_play(request: SiteRequest, trial: wire.Trial) -> TriedPlay | None:
    if trial.play_id is None:
        return None
    past = await replayed_play(request.site, trial.play_id, staged_by=request.player.id)
    return TriedPlay(past.puzzle, past.event_time, past.reported_deeds)


async def _staged(request: SiteRequest) -> dict[str, bytes]:
    async with request.site.database.connection() as connection:
        return await files_of(connection, await staging_id(connection))


_internal = Router(
    "/internal/studio/editor",
    route_handlers=[
        open_file,
        list_plays,
        review_drafts,
        splice_draft,
        compare_versions,
        try_drafts,
        add_tried_case,
    ],
    request_max_body_size=MAX_CONTENT_BYTES,
)

api: list[ControllerRouterHandler] = []
pages: list[ControllerRouterHandler] = [editor_page, _internal]
