from typing import Any

from litestar import Response, get
from litestar.params import FromQuery

from puzzlery._base.web.rendering import render
from puzzlery._catalog.players.credentials import HANDLE_CHARACTERS, PASSWORD_CHARACTERS
from puzzlery._catalog.site.store import needs_admin
from puzzlery._features.accounts.sessions import CODE_LIFE
from puzzlery._features.request import SiteRequest
from puzzlery._history.merging import latest_merge

_LENGTHS: dict[str, Any] = {
    "handle_length": HANDLE_CHARACTERS,
    "password_length": PASSWORD_CHARACTERS,
}


@get("/account")
async def account_page(request: SiteRequest, done: FromQuery[str] = "") -> Response[bytes]:
    site, merge, names = request.site, None, {}
    if request.viewer:
        async with site.database.connection() as connection:
            merge = await latest_merge(connection, request.viewer.id)
            content = (await site.revisions.production(connection)).content
        names = {game: content.resolve(game).display_name for game in content.games}
    is_news = merge and (merge.pending or done in ("signIn", "useCode"))
    return render(
        request,
        "account.html",
        merge=merge if merge and is_news and (merge.plays or merge.puzzles) else None,
        game_names=names,
        done=done,
        code_minutes=CODE_LIFE.seconds // 60,
        ranks_guests=request.site.settings.rank == "everyone",
        **_LENGTHS,
    )


@get("/admin")
async def admin_page(request: SiteRequest, done: FromQuery[str] = "") -> Response[bytes]:
    async with request.site.database.connection() as connection:
        is_unclaimed = await needs_admin(connection)
    return render(request, "admin.html", done=done, is_unclaimed=is_unclaimed, **_LENGTHS)
