"""Making an account, looking after its password, and deleting a player."""

import datetime as dt
import secrets

from puzzlery._base.db.pool import Connection, open_database
from puzzlery._base.errors import ConflictError, ForbiddenError, NotFoundError
from puzzlery._base.settings import Settings
from puzzlery._catalog.players import accounts
from puzzlery._catalog.players import store as players
from puzzlery._catalog.players.accounts import Account
from puzzlery._catalog.players.credentials import (
    clean_handle,
    fold,
    hash_password,
    is_password,
    readable_secret,
)
from puzzlery._catalog.players.player import Player, clean_name, guest_name, name_to_save
from puzzlery._catalog.players.rate_limits import Limit
from puzzlery._catalog.site.store import offer_admin_key, spend_admin_key
from puzzlery._features.accounts import player_data
from puzzlery._features.site import Site
from puzzlery._results.leaderboards.store import set_entries_hidden

TRIES_AT_HANDLE = Limit("password tries for this handle", 10, dt.timedelta(minutes=15))
TRIES_FROM_ADDRESS = Limit("password tries from this address", 100, dt.timedelta(minutes=10))


def need_passwords(site: Site) -> None:
    if not site.settings.passwords:
        raise ForbiddenError("This site does not use passwords.", code="no-passwords")


async def create_account(
    site: Site, network: str, player: Player, handle: str, password: str, name: str | None
) -> tuple[Player, str]:
    """Returns the player and their recovery code."""
    need_passwords(site)
    name = None if name is None else name_to_save(player, name)
    handle = clean_handle(handle)
    await site.rate_limits.count(TRIES_FROM_ADDRESS, network)
    password_hash = await hash_password(password)
    async with site.database.transaction() as connection:
        await _add_account(connection, player.id, handle, password_hash)
        if name is not None:
            await players.set_name(connection, player.id, name)
        code = await accounts.replace_recovery_code(connection, player.id, site.calendar.now())
        return await players.player_by_id(connection, player.id), code


async def _add_account(
    connection: Connection, player_id: int, handle: str, password_hash: str
) -> None:
    await accounts.add_account(connection, player_id, handle, password_hash)
    out_of_view = await players.lock_players(connection, [player_id])
    await set_entries_hidden(connection, [player_id], out_of_view[player_id])


async def check_password(site: Site, network: str, handle: str, password: str) -> Account:
    need_passwords(site)
    await site.rate_limits.count(TRIES_FROM_ADDRESS, network)
    await site.rate_limits.count(TRIES_AT_HANDLE, handle_subject(handle))
    async with site.database.connection() as connection:
        account = await accounts.account_of(connection, handle)
    matches = await is_password(password, account.password_hash if account else None)
    if account is None or not matches:
        raise wrong_password()
    await site.rate_limits.forgive(TRIES_AT_HANDLE, handle_subject(handle))
    return account


def wrong_password() -> ForbiddenError:
    return ForbiddenError("password: this does not match the handle.", field="password")


def no_password(player: Player, for_a_guest: str) -> ConflictError:
    for_a_reader = "You sign in through the publisher, and have no password here."
    return ConflictError(for_a_reader if player.linked else for_a_guest)


def handle_subject(handle: str) -> str:
    """What a rate limit counts a handle's tries under."""
    # What is typed as a handle may be long, or may be a password in the wrong field.
    return players.digest(fold(handle)).hex()


async def change_password(
    site: Site, network: str, player: Player, token: str, old: str, new: str
) -> None:
    need_passwords(site)
    if player.handle is None:
        raise no_password(player, "A guest has no password. Make an account first.")
    account = await check_password(site, network, player.handle, old)
    password_hash = await hash_password(new, "newPassword")
    async with site.database.transaction() as connection:
        await players.lock_players(connection, [player.id])
        if await accounts.account_of(connection, player.handle) != account:
            raise wrong_password()
        await accounts.set_password(connection, player.id, password_hash, keep_token=token)


async def reset_password(site: Site, handle: str) -> str:
    """Returns the new password. Every session of the account ends."""
    need_passwords(site)
    password = readable_secret(4).lower()
    password_hash = await hash_password(password)
    async with site.database.transaction() as connection:
        account = await accounts.account_of(connection, handle)
        if account is None:
            raise NotFoundError("handle: no account has this one.", field="handle")
        await accounts.set_password(connection, account.player_id, password_hash)
    await site.rate_limits.forgive(TRIES_AT_HANDLE, handle_subject(handle))
    return password


async def delete_player(site: Site, network: str, player: Player, password: str | None) -> None:
    if player.handle is not None and site.settings.passwords:
        await check_password(site, network, player.handle, password or "")
    async with site.database.transaction() as connection:
        await player_data.erase(connection, player.id)


async def new_admin_key(settings: Settings) -> str | None:
    """Replaces the last one. None once an admin has an account."""
    key = secrets.token_urlsafe(24)
    async with open_database(settings.database_url) as database, database.connection() as link:
        return key if await offer_admin_key(link, key) else None


async def become_first_admin(
    site: Site,
    network: str,
    player: Player | None,
    key: str,
    handle: str,
    password: str,
    name: str | None,
) -> str:
    """Returns a token. A player who has an account keeps its name, handle and password."""
    await site.rate_limits.count(TRIES_FROM_ADDRESS, network)
    has_account = player is not None and player.has_account
    if not has_account:
        need_passwords(site)
    name = None if has_account or name is None else clean_name(name)
    new = None if has_account else (clean_handle(handle), await hash_password(password))
    async with site.database.transaction() as connection:
        if not await spend_admin_key(connection, key):
            raise ForbiddenError(
                "This link has been used or replaced. Use the one that the site printed as it "
                "last started."
            )
        player = player or await players.insert_player(connection, guest_name())
        if new:
            await _add_account(connection, player.id, *new)
        if name is not None:
            await players.set_name(connection, player.id, name)
        await players.set_role(connection, player.id, "admin", held=True)
        return await players.issue_token(connection, player.id)
