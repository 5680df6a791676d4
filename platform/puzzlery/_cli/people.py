"""Roles, tokens and passwords, for whoever can reach the database."""

import click

from puzzlery._base.wire.players import Role
from puzzlery._catalog.players import store
from puzzlery._catalog.players.player import GRANTED_ROLES, clean_name, guest_name
from puzzlery._cli.on_site import on_site
from puzzlery._cli.options import SettingsOpener, site_options
from puzzlery._features.accounts import accounts
from puzzlery._features.site import Site

_ROLE = click.Choice(GRANTED_ROLES)
_PLAYER_ID = click.IntRange(1, 2**31 - 1)


@click.command()
@click.argument("role", type=_ROLE)
@click.argument("player_id", type=_PLAYER_ID)
@click.option("--revoke", is_flag=True, help="Take the role away.")
@site_options
def grant(role: Role, player_id: int, revoke: bool, open_settings: SettingsOpener) -> None:
    """Give a player a role."""

    async def work(site: Site) -> None:
        async with site.database.transaction() as connection:
            await store.set_role(connection, player_id, role, held=not revoke)
            player = await store.player_by_id(connection, player_id)
        click.echo(f"{player.name} (player {player.id}) has the roles: {', '.join(player.roles)}.")

    on_site(open_settings, work)


@click.command()
@click.argument("player_id", type=_PLAYER_ID, required=False)
@click.option("--name", help="The name of a new player.")
@click.option("--role", "roles", type=_ROLE, multiple=True, help="Also grant this role.")
@click.option("--revoke-others", is_flag=True, help="End the player's earlier tokens.")
@site_options
def token(
    player_id: int | None,
    name: str | None,
    roles: list[Role],
    revoke_others: bool,
    open_settings: SettingsOpener,
) -> None:
    """Print a new token for a player. With no PLAYER_ID, make the player too."""
    if player_id is not None and name is not None:
        raise click.UsageError("Give PLAYER_ID or --name, not both.")
    new_name = guest_name() if name is None else clean_name(name, "--name")

    async def work(site: Site) -> str:
        async with site.database.transaction() as connection:
            if player_id is None:
                player = await store.insert_player(connection, new_name)
            else:
                player = await store.player_by_id(connection, player_id)
            for role in roles:
                await store.set_role(connection, player.id, role, held=True)
            if revoke_others:
                await store.revoke_tokens(connection, player.id)
            click.echo(f"A token for {player.name} (player {player.id}), shown once:", err=True)
            return await store.issue_token(connection, player.id)

    click.echo(on_site(open_settings, work))


@click.command("reset-password")
@click.argument("handle")
@site_options
def reset_password(handle: str, open_settings: SettingsOpener) -> None:
    """Print a new password for an account, and sign it out everywhere."""
    click.echo(on_site(open_settings, lambda site: accounts.reset_password(site, handle)))
