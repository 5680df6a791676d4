from typing import Any

from litestar import Response, get
from litestar.params import FromQuery
from litestar.response import Redirect

from puzzlery._base.public_url import url
from puzzlery._base.web.addresses import own_address
from puzzlery._base.web.rendering import render
from puzzlery._catalog.players.accounts import recovery_code_made_at
from puzzlery._catalog.players.credentials import HANDLE_CHARACTERS, PASSWORD_CHARACTERS
from puzzlery._catalog.players.player import looks_made_up
from puzzlery._catalog.site.store import needs_admin
from puzzlery._features.accounts.sessions import CODE_LIFE
from puzzlery._features.request import SiteRequest
from puzzlery._history.merging import latest_merge

_LENGTHS: dict[str, Any] = {
    "handle_length": HANDLE_CHARACTERS,
    "password_length": PASSWORD_CHARACTERS,
}
# The forms after which this device is an existing player.
_SIGN_INS = ("signIn", "useCode", "recover")


def _suggested_name(request: SiteRequest) -> str:
    """A made-up name is not offered, so that a new account gets one that friends will know."""
    return "" if not request.viewer or looks_made_up(request.viewer.name) else request.viewer.name


@get("/account")
async def account_page(
    request: SiteRequest, done: FromQuery[str] = "", back: FromQuery[str] = ""
) -> Response[bytes]:
    """`done` names the form that was just sent, and `back` the page that offered to sign in."""
    site, merge, names, made_at = request.site, None, {}, None
    if request.viewer:
        async with site.database.connection() as connection:
            merge = await latest_merge(connection, request.viewer.id)
            content = (await site.revisions.production(connection)).content
            made_at = await recovery_code_made_at(connection, request.viewer.id)
        names = {game: content.resolve(game).display_name for game in content.games}
    if merge and not (merge.pending or done in _SIGN_INS):
        merge = None
    way_back = own_address(back)
    # If the merge had to choose between two plays, the player is told so before they go on.
    if way_back and done in (*_SIGN_INS, "create") and not (merge and merge.puzzles):
        return Redirect(url(way_back), status_code=303)
    return render(
        request,
        "account.html",
        merge=merge if merge and (merge.plays or merge.puzzles) else None,
        game_names=names,
        back=way_back,
        suggested_name=_suggested_name(request),
        recovery_made_on=made_at and site.calendar.date_of(made_at),
        done=done,
        code_minutes=CODE_LIFE.seconds // 60,
        ranks_guests=request.site.settings.rank == "everyone",
        **_LENGTHS,
    )


@get("/admin")
async def admin_page(request: SiteRequest, done: FromQuery[str] = "") -> Response[bytes]:
    async with request.site.database.connection() as connection:
        is_unclaimed = await needs_admin(connection)
    return render(
        request,
        "admin.html",
        done=done,
        is_unclaimed=is_unclaimed,
        suggested_name=_suggested_name(request),
        **_LENGTHS,
    )
