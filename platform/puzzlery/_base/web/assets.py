"""Scripts and styles, ours and each game's, held in memory under addresses that can be cached."""

import asyncio
import gzip
import hashlib
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from litestar import Request, Response, get
from litestar.params import FromPath

import puzzlery_games
from puzzlery._base.errors import NotFoundError
from puzzlery._base.games import installed, working
from puzzlery._base.languages import languages
from puzzlery._base.paths import STATIC
from puzzlery._base.public_url import url
from puzzlery._base.web.headers import accepts_gzip
from puzzlery._base.web.text import Text

_PLOTLY = "plotly.min.js"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class _Asset(NamedTuple):
    data: bytes
    gzipped: bytes
    media_type: str


@cache
def _assets() -> dict[str, _Asset]:
    folders = {
        "": STATIC,
        "games/shared/": Path(puzzlery_games.__file__).parent / "_browser",
        **{f"games/{slug}/": game.browser for slug in installed() if (game := working(slug))},
    }
    files = {
        prefix + path.relative_to(folder).as_posix(): path
        for prefix, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    contents = {name: path.read_bytes() for name, path in files.items()}
    contents |= {f"text/{language}.js": _text_script(language) for language in languages()}
    return {
        name: _Asset(data, gzip.compress(data), _MEDIA_TYPES[Path(name).suffix])
        for name, data in contents.items()
    }


def _text_script(language: str) -> bytes:
    """The interface's text, for `text.js`. It leaves out the name, which a site may change."""
    strings = {key: text for key, text in Text(language).strings.items() if key != "site.name"}
    return b"globalThis.puzzleryText = " + msgspec.json.encode(strings) + b";\n"


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(each.data for each in _assets().values())).hexdigest()[:10]


def asset(name: str) -> str:
    """The version is a folder, so that a module's relative imports carry it too."""
    return url(f"/static/{_version()}/{name}")


def has_asset(name: str) -> bool:
    return name in _assets()


@cache
def _plotly_version() -> str:
    return metadata.version("plotly")


@cache
def _plotly() -> _Asset:
    """Read when it is first asked for, because it is several megabytes."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        raise NotFoundError("The plotly package is not installed.")
    data = (Path(package.origin).parent / "package_data" / "plotly.min.js").read_bytes()
    return _Asset(data, gzip.compress(data, compresslevel=6), _MEDIA_TYPES[".js"])


def plotly_script() -> str:
    """It has its own version, so that browsers keep it when our files change."""
    return url(f"/static/{_plotly_version()}/{_PLOTLY}")


@get("/static/{version:str}/{name:path}", role="anyone", include_in_schema=False)
async def get_asset(
    request: Request[Any, Any, Any], version: FromPath[str], name: FromPath[str]
) -> Response[bytes]:
    found: _Asset | None
    if name.lstrip("/") == _PLOTLY:
        found, current = await asyncio.to_thread(_plotly), _plotly_version()
    else:
        found, current = _assets().get(name.lstrip("/")), _version()
    if found is None:
        raise NotFoundError("There is no such file.")
    # During an upgrade, a page from one server may ask another for its files.
    lifetime = "public, max-age=31536000, immutable" if version == current else "no-store"
    return _reply(request, found, lifetime)


def unversioned_asset(request: Request[Any, Any, Any], name: str) -> Response[bytes]:
    """For a file whose address other sites write down, so that it cannot carry a version."""
    return _reply(request, _assets()[name], "public, max-age=600")


def _reply(request: Request[Any, Any, Any], found: _Asset, lifetime: str) -> Response[bytes]:
    headers = {
        "Cache-Control": lifetime,
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if accepts_gzip(request):
        headers["Content-Encoding"] = "gzip"
        return Response(found.gzipped, media_type=found.media_type, headers=headers)
    return Response(found.data, media_type=found.media_type, headers=headers)
