"""The look of a gated puzzle, at an address that needs no token.

In an article's frame the reader has only a bearer token, which a browser does not send for a
stylesheet, font or picture. So the play page, which is behind the gate, gives a keyed address.
"""

import hmac

from litestar import Response, Router, get
from litestar.params import FromPath

from puzzlery._base.errors import NotFoundError
from puzzlery._base.public_url import url
from puzzlery._base.web.parameters import Id
from puzzlery._catalog.catalog import Catalog
from puzzlery._features.request import SiteRequest
from puzzlery._server.api.looks import look_asset, look_stylesheet


def keyed_stylesheet(catalog: Catalog, puzzle_id: int) -> str:
    """The addresses inside it are relative, so they get the key too."""
    return url(f"/internal/looks/{puzzle_id}/{_key(catalog, puzzle_id)}/look.css")


@get("/look.css")
async def keyed_look(request: SiteRequest, id: Id, key: FromPath[str]) -> Response[bytes]:
    _check(request.site, id, key)
    return await look_stylesheet(request, id, has_key=True)


@get("/assets/{path:path}")
async def keyed_look_asset(
    request: SiteRequest, id: Id, key: FromPath[str], path: FromPath[str]
) -> Response[bytes]:
    _check(request.site, id, key)
    return await look_asset(request, id, path, has_key=True)


def _key(catalog: Catalog, puzzle_id: int) -> str:
    return f"{catalog.referee.random('look', puzzle_id).getrandbits(96):024x}"


def _check(catalog: Catalog, puzzle_id: int, key: str) -> None:
    if not hmac.compare_digest(key.encode(), _key(catalog, puzzle_id).encode()):
        raise NotFoundError("There is no such page.")


router = Router("/internal/looks/{id:int}/{key:str}", route_handlers=[keyed_look, keyed_look_asset])
