from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, HeaderParameter, JSONBody, QueryParameter

from puzzlery._base.errors import NotFoundError
from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.web.parameters import Id
from puzzlery._base.wire.editing import MAX_MESSAGE_CHARACTERS, Change, Saved, StagedFile, Staging
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._base.wire.scheduling import Wish
from puzzlery._catalog.revisions import store
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.editing.playing import stage_new_puzzle, stage_play
from puzzlery._features.studio.editing.saving import Edit, etag_of, save
from puzzlery._rules.content.limits import MAX_CONTENT_BYTES
from puzzlery._rules.content.structs import FrontMatter
from puzzlery._rules.games.generating import rule_of

_IfMatch = Annotated[
    str | None, HeaderParameter(name="If-Match", description="The ETag that you read.")
]
_Message = Annotated[
    str, QueryParameter(max_length=MAX_MESSAGE_CHARACTERS, description="Why, for history.")
]


@get("/studio/files", role="designer")
async def list_files(request: SiteRequest) -> Staging:
    """The files in staging."""
    async with request.site.database.snapshot() as connection:
        revision = await store.staging_id(connection)
        production = (await request.site.revisions.production(connection)).id
        staged, live = [await store.files_of(connection, each) for each in (revision, production)]
    files = [
        StagedFile(path, etag_of(data), changed=data != live.get(path))
        for path, data in sorted(staged.items())
    ]
    return Staging(revision, production, files)


@get("/studio/files/{path:path}", role="designer", media_type="application/octet-stream")
async def read_file(request: SiteRequest, path: FromPath[str]) -> Response[bytes]:
    """A content file's bytes in staging, exactly as they were saved."""
    async with request.site.database.connection() as connection:
        files = await store.files_of(connection, await store.staging_id(connection))
    if (data := files.get(_relative(path))) is None:
        raise NotFoundError(f"Staging has no file {_relative(path)}.", field="path")
    headers = {**_etag(data), "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(data, media_type="application/octet-stream", headers=headers)


@put(
    "/studio/files/{path:path}",
    role="designer",
    request_max_body_size=MAX_FILE_BYTES,
    takes_file=True,
)
async def save_file(
    request: SiteRequest, path: FromPath[str], if_match: _IfMatch = None, message: _Message = ""
) -> Response[Saved]:
    """Check a file and save it to staging. `If-None-Match: *` insists that it is new."""
    data = await request.file()
    guard = "" if request.headers.get("if-none-match") == "*" else _unquoted(if_match)
    saved = await save(
        request.site, request.player.id, [Edit(_relative(path), data, guard)], message
    )
    return Response(saved, headers=_etag(data))


@delete("/studio/files/{path:path}", role="designer", status_code=200)
async def delete_file(
    request: SiteRequest, path: FromPath[str], if_match: _IfMatch = None, message: _Message = ""
) -> Saved:
    """Remove a file from staging."""
    edit = Edit(_relative(path), None, _unquoted(if_match))
    return await save(request.site, request.player.id, [edit], message)


@post("/studio/changes", role="designer", status_code=200, request_max_body_size=MAX_CONTENT_BYTES)
async def save_files(request: SiteRequest, data: JSONBody[Change]) -> Saved:
    """Save several files to staging as one revision: all of them, or none."""
    edits = [
        Edit(file.path, None if file.text is None else file.text.encode(), _unquoted(file.if_match))
        for file in data.files
    ]
    return await save(request.site, request.player.id, edits, data.message)


@post("/studio/puzzles/{id:int}/play", role="designer")
async def play_in_staging(request: SiteRequest, id: Id) -> DailyPuzzle:
    """Begin a private copy of any puzzle, under staging's rules. Call it again to start afresh."""
    return await stage_play(request.site, request.player.id, id)


@post("/internal/studio/generated-plays", role="designer")
async def play_new_puzzle(request: SiteRequest, data: JSONBody[Wish]) -> DailyPuzzle:
    front_matter = FrontMatter(variant=rule_of(data.variant, {}).variant)
    return await stage_new_puzzle(
        request.site, request.player.id, data.game, front_matter, data.options
    )


def _relative(path: str) -> str:
    return path.lstrip("/")


def _etag(data: bytes) -> dict[str, str]:
    return {"ETag": f'"{etag_of(data)}"'}


def _unquoted(etag: str | None) -> str | None:
    # A proxy that compresses a reply marks its ETag as weak.
    return None if etag is None else etag.strip().removeprefix("W/").strip('"')


api = [list_files, read_file, save_file, delete_file, save_files, play_in_staging]
pages = [play_new_puzzle]
