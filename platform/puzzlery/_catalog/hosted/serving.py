"""A build's files, made ready for a browser."""

import asyncio
import codecs
import gzip
import mimetypes
import re
from collections.abc import Collection
from typing import NamedTuple

from puzzlery._base.db.pool import Database
from puzzlery._base.errors import NotFoundError
from puzzlery._catalog.hosted import sandbox, store
from puzzlery._catalog.hosted.package import HELP, ITS_MANIFEST
from puzzlery_games._caching import MB, Bounded

PAGE = "text/html"

_CACHED_BYTES = 64 * MB
_LINKING = frozenset({PAGE, "text/css", "text/javascript"})
_FROM_THE_ROOT = re.compile(rb"""(?<=["'`(=])/([^"'`()\s<>?#]{1,240})""")
# Python's own table, not the machine's, which differs from one to the next.
_TYPES = mimetypes.MimeTypes(filenames=()).types_map[True] | {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".ogg": "audio/ogg",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


class Served(NamedTuple):
    media_type: str
    data: bytes
    gzipped: bytes


class BuildFiles:
    """A build never changes, so the latest files to be asked for are kept."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept = Bounded[tuple[str, str], Served](_CACHED_BYTES)

    async def get(self, build: str, path: str) -> Served:
        if served := self._kept.get((build, path)):
            return served
        async with self._database.connection() as connection:
            is_private = path in (HELP, ITS_MANIFEST)
            data = None if is_private else await store.build_file(connection, build, path)
            if data is None:
                raise NotFoundError("This game's build has no such file.")
            paths = await store.build_paths(connection, build)
        served = self._kept[build, path] = await asyncio.to_thread(_ready, build, path, data, paths)
        return served


def _ready(build: str, path: str, data: bytes, paths: Collection[str]) -> Served:
    suffix = f".{path.rpartition('.')[2].lower()}"
    media_type = _TYPES.get(suffix, "application/octet-stream")
    if media_type in _LINKING:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16", "replace").encode()
        # Bundlers take a game to be at the root of its site.
        own, folder = {each.encode() for each in paths}, sandbox.folder_of(build).encode()
        data = _FROM_THE_ROOT.sub(
            lambda link: folder + link[1] if link[1] in own else link[0], data
        )
    if media_type == PAGE:
        data = sandbox.guarded(data.removeprefix(codecs.BOM_UTF8))
    return Served(media_type, data, gzip.compress(data, compresslevel=6))
