from typing import Any

import msgspec
from litestar import Response, Router, delete, get, post, put
from litestar.params import JSONBody

from puzzlery._base.errors import ForbiddenError
from puzzlery._base.web import cookie
from puzzlery._base.web.rendering import language_of
from puzzlery._base.web.tokens import bearer_token, token_of
from puzzlery._base.wire import common as wire
from puzzlery._base.wire.accounts import (
    Code,
    CreatedAccount,
    Credentials,
    Deletion,
    DeviceCode,
    Handle,
    Handoff,
    NewAccount,
    NewPassword,
    Password,
    PasswordChange,
    RecoveredSession,
    Recovery,
    RecoveryCode,
    RecoveryStatus,
    Session,
)
from puzzlery._base.wire.players import Me, NewName
from puzzlery._catalog.players import store as players
from puzzlery._catalog.players.accounts import outside_key_of, recovery_code_made_at
from puzzlery._catalog.players.player import AUTOMATION, Player, name_to_save
from puzzlery._features.accounts import accounts, handoff, readers, recovery, sessions
from puzzlery._features.accounts.guests import make_guest
from puzzlery._features.accounts.player_data import export
from puzzlery._features.request import SiteRequest

_NO_PASSWORD = Deletion()


class FirstAdmin(wire.Body, frozen=True):
    key: str
    handle: str = ""
    password: str = ""
    name: str | None = None


class BrowserHandoff(Handoff, frozen=True):
    agreed: bool = False


class HandoffOutcome(wire.Reply, frozen=True):
    signed_in: bool
    name: str | None


def _person(request: SiteRequest) -> Player:
    if request.player.id == AUTOMATION.id:
        raise ForbiddenError("The admin token is a setting, and has no account to change.")
    return request.player


@post("/me/account", role="player")
async def create_account(request: SiteRequest, data: JSONBody[NewAccount]) -> CreatedAccount:
    """Give a guest a handle, a password and a recovery code. They keep everything."""
    player, code = await accounts.create_account(
        request.site, request.network, _person(request), data.handle, data.password, data.name
    )
    return CreatedAccount(
        **msgspec.structs.asdict(player.as_me(request.site.calendar.now())), recovery_code=code
    )


@post("/sessions", role="anyone")
async def sign_in(request: SiteRequest, data: JSONBody[Credentials]) -> Session:
    """Get a token for an account. A guest who calls this is merged into the account."""
    return await _by_password(request, data)


@post("/sessions/code", role="anyone")
async def use_code(request: SiteRequest, data: JSONBody[Code]) -> Session:
    """Get a token for a device code's player. A guest who calls this is merged into them."""
    return await sessions.use_code(request.site, request.network, request.viewer, data.code)


@post("/sessions/handoff", role="anyone")
async def hand_off(request: SiteRequest, data: JSONBody[Handoff]) -> Session:
    """Get a token for a publisher's reader. A guest who calls this is merged into them."""
    reader = handoff.reader_of(request.site, data.jwt)
    return await readers.sign_in(
        request.site, request.viewer, reader, language_of(request), bearer_token(request)
    )


@post("/sessions/recovery", role="anyone")
async def recover_account(request: SiteRequest, data: JSONBody[Recovery]) -> RecoveredSession:
    """Set a new password with a recovery code, and end every other token.

    A guest who calls this is merged into the account.
    """
    return await recovery.recover(request.site, request.network, request.viewer, data)


@get("/me/recovery-code", role="player")
async def get_recovery_status(request: SiteRequest) -> RecoveryStatus:
    """When the account's recovery code was made. The code itself cannot be shown again."""
    async with request.site.database.connection() as connection:
        return RecoveryStatus(await recovery_code_made_at(connection, request.player.id))


@post("/me/recovery-code", role="player")
async def create_recovery_code(request: SiteRequest, data: JSONBody[Password]) -> RecoveryCode:
    """Get a new recovery code. It replaces any earlier one."""
    player = _person(request)
    return RecoveryCode(
        await recovery.new_code(request.site, request.network, player, data.password)
    )


@delete("/me/session", role="player")
async def sign_out(request: SiteRequest) -> None:
    """End the token that this is sent with."""
    _person(request)
    await _end_token(request)
    _clear_cookie(request)


@post("/me/code", role="player")
async def create_device_code(request: SiteRequest) -> DeviceCode:
    """Get a code that signs another device in, once. It replaces any earlier one."""
    return await sessions.new_code(request.site, _person(request))


@put("/me/name", role="player")
async def rename(request: SiteRequest, data: JSONBody[NewName]) -> Me:
    """Change the name that boards show."""
    player = _person(request)
    name = name_to_save(player, data.name)
    async with request.site.database.connection() as connection:
        await players.set_name(connection, player.id, name)
        return (await players.player_by_id(connection, player.id)).as_me(
            request.site.calendar.now()
        )


@put("/me/password", role="player", status_code=204)
async def change_password(request: SiteRequest, data: JSONBody[PasswordChange]) -> None:
    """Change the password. Every other token ends, and so does the recovery code."""
    player, token = _person(request), token_of(request)
    await accounts.change_password(
        request.site, request.network, player, token, data.password, data.new_password
    )


@get("/me/export", role="player")
async def export_data(request: SiteRequest) -> Response[dict[str, Any]]:
    """Your `player`, `plays`, `entries`, `stats` and `following`."""
    async with request.site.database.snapshot() as connection:
        data = await export(connection, request.player.id)
    name = "my-data" if (await request.identity()).name else "puzzlery"
    saved_as = f'attachment; filename="{name}.json"'
    return Response(data, headers={"Content-Disposition": saved_as, "Cache-Control": "no-store"})


@post("/me/deletion", role="player", status_code=204)
async def delete_me(request: SiteRequest, data: JSONBody[Deletion] = _NO_PASSWORD) -> None:
    """Delete the player for good. Their plays stay, with no name, so that totals add up."""
    await accounts.delete_player(request.site, request.network, _person(request), data.password)
    _clear_cookie(request)


@post("/admin/password-resets", role="admin")
async def reset_password(request: SiteRequest, data: JSONBody[Handle]) -> NewPassword:
    """Give an account a random password, and end all of its tokens."""
    return NewPassword(await accounts.reset_password(request.site, data.handle))


@post("/guest", role="anyone", status_code=200)
async def ensure_player(request: SiteRequest) -> Me:
    if (player := request.viewer) is None:
        player, token = await make_guest(request.site, request.network, language_of(request))
        cookie.remember(request, token)
    return player.as_me(request.site.calendar.now())


@post("/sessions", role="anyone", status_code=204)
async def sign_browser_in(request: SiteRequest, data: JSONBody[Credentials]) -> None:
    await replace_cookie(request, (await _by_password(request, data)).token)


@post("/sessions/code", role="anyone", status_code=204)
async def use_code_in_browser(request: SiteRequest, data: JSONBody[Code]) -> None:
    session = await sessions.use_code(request.site, request.network, request.viewer, data.code)
    await replace_cookie(request, session.token)


@post("/sessions/recovery", role="anyone")
async def recover_in_browser(request: SiteRequest, data: JSONBody[Recovery]) -> RecoveryCode:
    session = await recovery.recover(request.site, request.network, request.viewer, data)
    await replace_cookie(request, session.token)
    return RecoveryCode(session.recovery_code)


@post("/sessions/handoff", role="anyone", status_code=200)
async def hand_browser_off(request: SiteRequest, data: JSONBody[BrowserHandoff]) -> HandoffOutcome:
    """A browser that holds another player has to agree first.

    Otherwise a reader could send someone a link with their own token, and take that guest's plays.
    """
    site, viewer = request.site, request.viewer
    reader = handoff.reader_of(site, data.jwt)
    if viewer and not data.agreed:
        async with site.database.connection() as connection:
            if await outside_key_of(connection, viewer.id) != reader.outside_key:
                return HandoffOutcome(False, reader.public_name)
    session = await readers.sign_in(site, viewer, reader, language_of(request))
    await replace_cookie(request, session.token)
    return HandoffOutcome(True, session.name)


@post("/first-admin", role="anyone", status_code=204)
async def become_first_admin(request: SiteRequest, data: JSONBody[FirstAdmin]) -> None:
    player = request.viewer and _person(request)
    token = await accounts.become_first_admin(
        request.site, request.network, player, data.key, data.handle, data.password, data.name
    )
    await replace_cookie(request, token)


async def _by_password(request: SiteRequest, data: Credentials) -> Session:
    return await sessions.sign_in(
        request.site, request.network, request.viewer, data.handle, data.password
    )


async def _end_token(request: SiteRequest) -> None:
    async with request.site.database.connection() as connection:
        await players.revoke_token(connection, token_of(request))


async def replace_cookie(request: SiteRequest, token: str) -> None:
    await _end_token(request)
    cookie.remember(request, token)


def _clear_cookie(request: SiteRequest) -> None:
    cookie.forget(request, token_of(request))


router = Router(
    "/",
    route_handlers=[
        create_account,
        sign_in,
        use_code,
        hand_off,
        recover_account,
        get_recovery_status,
        create_recovery_code,
        sign_out,
        create_device_code,
        rename,
        change_password,
        export_data,
        delete_me,
        reset_password,
    ],
    tags=["Accounts"],
)
internal = Router(
    "/internal",
    route_handlers=[
        ensure_player,
        sign_browser_in,
        use_code_in_browser,
        recover_in_browser,
        hand_browser_off,
        become_first_admin,
    ],
    include_in_schema=False,
)
