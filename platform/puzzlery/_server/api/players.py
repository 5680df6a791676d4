from litestar import Router, get, post, put
from litestar.params import JSONBody

from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import language_of
from puzzlery._base.wire.players import Guest, Me, NewPlayer, NewVisibility, Visibility
from puzzlery._catalog.players import store
from puzzlery._features.accounts.guests import make_guest
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.people import previews
from puzzlery._results.leaderboards.store import set_entries_hidden

_NAMELESS = NewPlayer()


@post("/players", role="anyone")
async def create_player(request: SiteRequest, data: JSONBody[NewPlayer] = _NAMELESS) -> Guest:
    """Make a guest, who can play at once."""
    player, token = await make_guest(request.site, request.network, language_of(request), data.name)
    return Guest(player.id, player.name, token)


@get("/me", role="player")
async def get_me(request: SiteRequest) -> Me:
    """Whose token this is."""
    return request.player.as_me(request.site.calendar.now())


@put("/admin/players/{id:int}/hidden", role="admin")
async def set_hidden(request: SiteRequest, id: Id, data: JSONBody[NewVisibility]) -> Visibility:
    """Take a player off every board, or put them back with all that they scored."""
    async with request.site.database.transaction() as connection:
        player = await store.player_by_id(connection, id)
        if confirmation := request.confirmation:
            confirmation.require(previews.of_hiding(player, hidden=data.hidden))
        await store.set_hidden(connection, player.id, data.hidden)
        out_of_view = await store.lock_players(connection, [player.id])
        await set_entries_hidden(connection, [player.id], out_of_view[player.id])
    return data


router = Router("/", route_handlers=[create_player, get_me, set_hidden], tags=["Players"])
