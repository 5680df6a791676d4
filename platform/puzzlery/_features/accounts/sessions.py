"""Becoming a player on another device, by password or by code."""

import datetime as dt
from collections.abc import Awaitable, Callable
from contextlib import suppress

import asyncpg
import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ForbiddenError, UnavailableError
from puzzlery._base.wire.accounts import DeviceCode, Session
from puzzlery._catalog.players import accounts
from puzzlery._catalog.players import store as players
from puzzlery._catalog.players.credentials import readable_secret
from puzzlery._catalog.players.player import AUTOMATION, Player
from puzzlery._catalog.players.rate_limits import Limit
from puzzlery._features.accounts import player_data
from puzzlery._features.accounts.accounts import check_password, wrong_password
from puzzlery._features.site import Site
from puzzlery._history.merging import finish_merge, forget_merge

CODE_LIFE = dt.timedelta(minutes=10)
CODE_TRIES = Limit("codes tried from this address", 20, dt.timedelta(minutes=10))


async def sign_in(
    site: Site, network: str, caller: Player | None, handle: str, password: str
) -> Session:
    account = await check_password(site, network, handle, password)

    async def confirm(connection: Connection) -> None:
        if await accounts.account_of(connection, handle) != account:
            raise wrong_password()

    return await become(site, caller, account.player_id, confirm)


async def new_code(site: Site, player: Player) -> DeviceCode:
    code, expires_at = readable_secret(2), site.calendar.now() + CODE_LIFE
    async with site.database.transaction() as connection:
        await players.lock_players(connection, [player.id])
        await players.player_by_id(connection, player.id)
        await accounts.set_code(connection, player.id, code, expires_at)
    return DeviceCode(code, expires_at)


async def use_code(site: Site, network: str, caller: Player | None, code: str) -> Session:
    await site.rate_limits.count(CODE_TRIES, network)
    refusal = ForbiddenError("code: this one is mistyped, used or out of date.", field="code")
    async with site.database.connection() as connection:
        owner = await accounts.owner_of_code(connection, code, site.calendar.now(), CODE_LIFE)
    if owner is None:
        raise refusal

    async def confirm(connection: Connection) -> None:
        if not await accounts.spend_code(connection, code):
            raise refusal

    return await become(site, caller, owner, confirm)


async def become(
    site: Site,
    caller: Player | None,
    player_id: int,
    confirm: Callable[[Connection], Awaitable[None]],
    *,
    token: str | None = None,
) -> Session:
    """`confirm` runs under the player's lock, as the proof may have lapsed since it was checked.

    The session gets a new token, unless one that the player holds already is given.
    """
    guest_id = None
    if caller and not caller.has_account and caller.id not in (player_id, AUTOMATION.id):
        guest_id = caller.id

    async def attempt() -> tuple[Session, bool]:
        async with site.database.transaction() as connection:
            await players.lock_players(connection, [player_id, guest_id or player_id])
            await confirm(connection)
            merged = bool(guest_id and await player_data.merge(connection, guest_id, player_id))
            if not merged:
                # So that the account page does not take an earlier merge for this sign-in's.
                await forget_merge(connection, player_id)
            player = await players.player_by_id(connection, player_id)
            held = token or await players.issue_token(connection, player.id)
            return Session(player.id, player.name, held), merged

    try:
        session, merged = await attempt()
    except asyncpg.UniqueViolationError:
        # Starting a play takes no lock, so the player has just begun a puzzle of the guest's.
        session, merged = await attempt()
    if merged:
        # The guest's token and the proof are spent, so an outage must not cost them the new token.
        with suppress(UnavailableError):
            return msgspec.structs.replace(session, merge=await finish_merge(site, player_id))
    return session
