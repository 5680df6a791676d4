"""Play that counts for nothing: practice puzzles, and the games' tools."""

from typing import Any

from litestar import Response, get
from litestar.params import FromPath

from puzzlery._content.offerings import offerings
from puzzlery._errors import NotFoundError
from puzzlery._referee.generating import has_generator
from puzzlery._referee.registry import AnyGame, refereed
from puzzlery._web.pages import render, text_for
from puzzlery._web.request import SiteRequest
from puzzlery._web.text import strings_in
from puzzlery._web.views.hues import games_in_order, hue_of


def _tool_pages(game: AnyGame, language: str) -> dict[str, dict[str, Any]]:
    """The text of each tool that has a page."""
    names = (name for name in game.tools if (game.browser / f"{name}.js").is_file())
    return {name: strings_in(game.browser, language, f"{name}.") for name in names}


@get("/practice")
async def practice_page(request: SiteRequest) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        content = (await request.site.revisions.production(connection)).content
    language = text_for(request).language
    games = [
        {
            "forms": offerings(content, slug),
            "hue": hue_of(content, slug),
            "options": game.options,
            "text": strings_in(game.browser, language),
            "tools": _tool_pages(game, language),
        }
        for slug in games_in_order(content)
        if (game := refereed(slug)) and has_generator(game)
    ]
    return render(request, "practice.html", games=games)


@get("/games/{slug:str}/{tool:str}")
async def tool_page(
    request: SiteRequest, slug: FromPath[str], tool: FromPath[str]
) -> Response[bytes]:
    async with request.site.database.connection() as connection:
        content = (await request.site.revisions.production(connection)).content
    content.config(slug)
    game = refereed(slug)
    text = _tool_pages(game, text_for(request).language).get(tool) if game else None
    if text is None:
        raise NotFoundError("There is no such page.")
    return render(
        request, "tool.html", game=slug, tool=tool, hue=hue_of(content, slug), tool_text=text
    )
