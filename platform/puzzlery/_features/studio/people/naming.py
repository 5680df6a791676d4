"""An admin's way to give a player a real name that the blocklist refuses."""

from litestar import put
from litestar.params import JSONBody

from puzzlery._base.web.parameters import Id
from puzzlery._base.wire.players import Me, NewName
from puzzlery._catalog.players.player import legible_name
from puzzlery._catalog.players.store import player_by_id, set_name
from puzzlery._features.request import SiteRequest
from puzzlery._features.studio.people import previews, store


@put("/admin/players/{id:int}/name", role="admin")
async def rename_player(request: SiteRequest, id: Id, data: JSONBody[NewName]) -> Me:
    """Give a player a name, which is not checked against the blocklist."""
    name = legible_name(data.name)
    async with request.site.database.connection() as connection:
        person = await store.person(connection, id)
        if confirmation := request.confirmation:
            confirmation.require(previews.of_renaming(person, name))
        await set_name(connection, person.id, name)
        return (await player_by_id(connection, person.id)).as_me()
