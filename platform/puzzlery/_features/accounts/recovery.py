"""The recovery code, which gets a player back in when they have forgotten their password."""

import dataclasses

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ForbiddenError
from puzzlery._base.wire.accounts import RecoveredSession, Recovery
from puzzlery._catalog.players import accounts
from puzzlery._catalog.players.credentials import hash_password
from puzzlery._catalog.players.player import Player
from puzzlery._catalog.players.store import lock_players
from puzzlery._features.accounts.accounts import (
    TRIES_AT_HANDLE,
    TRIES_FROM_ADDRESS,
    check_password,
    handle_subject,
    need_passwords,
    no_password,
    wrong_password,
)
from puzzlery._features.accounts.sessions import become
from puzzlery._features.site import Site

# Counted apart from passwords, because a player who needs the code has often used those tries up.
CODE_TRIES_AT_HANDLE = dataclasses.replace(
    TRIES_AT_HANDLE, of="recovery codes tried for this handle"
)


async def new_code(site: Site, network: str, player: Player, password: str) -> str:
    """It needs the password, or anyone who borrowed a signed-in phone could take the account."""
    need_passwords(site)
    if player.handle is None:
        raise no_password(player, "A guest has no password to recover. Make an account first.")
    account = await check_password(site, network, player.handle, password)
    async with site.database.transaction() as connection:
        await lock_players(connection, [player.id])
        if await accounts.account_of(connection, player.handle) != account:
            raise wrong_password()
        return await accounts.replace_recovery_code(connection, player.id, site.calendar.now())


async def recover(
    site: Site, network: str, caller: Player | None, proof: Recovery
) -> RecoveredSession:
    """Sets the password, ends every session and replaces the code, in one transaction."""
    need_passwords(site)
    subject = handle_subject(proof.handle)
    await site.rate_limits.count(TRIES_FROM_ADDRESS, network)
    # Before the try is counted, so that a password which is too short does not use one up.
    password_hash = await hash_password(proof.new_password, "newPassword")
    await site.rate_limits.count(CODE_TRIES_AT_HANDLE, subject)
    async with site.database.connection() as connection:
        owner = await _owner(connection, proof)
    next_code = ""

    async def spend_code(connection: Connection) -> None:
        nonlocal next_code
        await _owner(connection, proof)
        await accounts.set_password(connection, owner, password_hash)
        next_code = await accounts.replace_recovery_code(connection, owner, site.calendar.now())

    session = await become(site, caller, owner, spend_code)
    for limit in (CODE_TRIES_AT_HANDLE, TRIES_AT_HANDLE):
        await site.rate_limits.forgive(limit, subject)
    return RecoveredSession(
        session.id, session.name, session.token, session.merge, recovery_code=next_code
    )


async def _owner(connection: Connection, proof: Recovery) -> int:
    owner = await accounts.owner_of_recovery_code(connection, proof.handle, proof.code)
    if owner is None:
        raise ForbiddenError(
            "code: this does not match the handle, or has been used or replaced.", field="code"
        )
    return owner
