"""What every handler is given."""

from collections.abc import Sequence
from typing import Any

from litestar import Request
from litestar.datastructures import State

from puzzlery._base.confirmation import Confirmation
from puzzlery._base.errors import PuzzleryError, UnauthorizedError
from puzzlery._base.files.machine_json import decode_json
from puzzlery._base.web.headers import header
from puzzlery._base.web.rendering import PRODUCTION
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.players.rate_limits import network_of
from puzzlery._catalog.revisions.store import Revision
from puzzlery._features.site import Site
from puzzlery._rules.identity.identity import Identity

NO_TOKEN = "Send a token, as `Authorization: Bearer TOKEN`. POST /api/v1/players gives one."


async def _productions(catalog: Catalog, requests: Sequence[None]) -> list[Revision]:
    async with catalog.database.busy_connection() as connection:
        return [await catalog.revisions.production(connection)] * len(requests)


class SiteRequest(Request[Player | None, None, State]):
    @property
    def site(self) -> Site:
        site: Site = self.app.state["site"]
        return site

    @property
    def viewer(self) -> Player | None:
        return self.user

    @property
    def viewer_id(self) -> int | None:
        return None if self.user is None else self.user.id

    @property
    def player(self) -> Player:
        if self.user is None:
            raise UnauthorizedError(NO_TOKEN)
        return self.user

    @property
    def network(self) -> str:
        return network_of(self.client.host if self.client else "")

    @property
    def content_length(self) -> int | None:
        """Litestar's would first parse every header. The web server has checked this one."""
        return int(length) if (length := header(self, b"content-length")) else None

    @property
    def confirmation(self) -> Confirmation | None:
        """None unless one of our pages has asked to preview the action."""
        digest = self.query_params.get("confirmed")
        return None if digest is None else Confirmation(digest)

    async def production(self) -> Revision:
        """It is read once for a request."""
        state = self.scope["state"]
        if PRODUCTION not in state:
            state[PRODUCTION] = await self.site.batched(_productions, None)
        production: Revision = state[PRODUCTION]
        return production

    async def identity(self) -> Identity:
        return (await self.production()).identity

    async def file(self) -> bytes:
        """The body, for a route that takes a file as it is."""
        if self.content_type[0] == "multipart/form-data":
            raise PuzzleryError("Send the file's bytes as the body, not as a form upload.")
        if not (data := await self.body()):
            raise PuzzleryError("The body is empty. Send the file's bytes.")
        return data

    async def json(self) -> Any:
        """The handler's `data`. Litestar's own decoding would turn the text "nan" into a number."""
        kind = self.route_handler.parsed_fn_signature.parameters["data"].annotation
        return decode_json(await self.body(), kind)
