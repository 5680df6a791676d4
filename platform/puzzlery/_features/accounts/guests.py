from puzzlery._catalog.players import store
from puzzlery._catalog.players.player import Player, clean_name, guest_name
from puzzlery._catalog.players.rate_limits import GUESTS
from puzzlery._features.site import Site


async def make_guest(
    site: Site, network: str, language: str, name: str | None = None
) -> tuple[Player, str]:
    """A new player, and their token."""
    name = guest_name(language) if name is None else clean_name(name)
    await site.rate_limits.count(GUESTS, network)
    async with site.database.transaction() as connection:
        player = await store.insert_player(connection, name)
        return player, await store.issue_token(connection, player.id)
