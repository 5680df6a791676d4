"""The site's Markdown pages, and the files that its identity is drawn with."""

import asyncio

from litestar import Response, get
from litestar.params import FromPath, FromQuery

from puzzlery._base.errors import NotFoundError
from puzzlery._base.languages import ENGLISH, languages, one_line
from puzzlery._base.web.content_files import content_file
from puzzlery._base.web.rendering import language_of, render
from puzzlery._base.web.text import Text
from puzzlery._features.request import SiteRequest
from puzzlery._features.site import Site
from puzzlery._rules.content.assets import type_of
from puzzlery._rules.content.game_order import hue_of
from puzzlery._rules.identity.identity import Identity
from puzzlery._rules.looks.tokens import own_colors, palette

# Each one's side. They are named as the built-in ones are, in static/icons.
_ICONS = {
    "icons/any-64.png": 64,
    "icons/apple-180.png": 180,
    **{f"icons/{kind}-{side}.png": side for kind in ("any", "maskable") for side in (192, 512)},
}
_PREVIEW = "preview.png"


@get("/pages/{slug:str}")
async def markdown_page(request: SiteRequest, slug: FromPath[str]) -> Response[bytes]:
    identity = await request.identity()
    page = await asyncio.to_thread(identity.page, slug, language_of(request))
    if page is None:
        raise NotFoundError("There is no such page.")
    return render(
        request, "page.html", page=page, html=await asyncio.to_thread(page.html, identity.url)
    )


@get("/identity/{version:str}/{name:path}")
async def identity_file(
    request: SiteRequest,
    version: FromPath[str],
    name: FromPath[str],
    game: FromQuery[str] = "",
    lang: FromQuery[str] = ENGLISH,
) -> Response[bytes]:
    """An old version gets today's file, since a link's preview may be fetched long after."""
    site, identity = request.site, await request.identity()
    is_live, name = version == identity.version, name.lstrip("/")
    if request.viewer and "designer" in request.viewer.roles:
        async with site.database.connection() as connection:
            staged = (await site.revisions.staging(connection)).identity
        if staged.version == version:
            identity = staged
    lang = lang if lang in languages() else ENGLISH
    if name == "site.css":
        reply = content_file(request, identity.stylesheet.encode(), "text/css")
    elif name == _PREVIEW or name in _ICONS:
        game = game if name == _PREVIEW and game in identity.content.games else ""
        reply = content_file(request, await _drawn(site, identity, name, game, lang), "image/png")
    elif await asyncio.to_thread(identity.shows, name):
        reply = content_file(request, identity.content.assets[name], type_of(name).media_type)
    else:
        raise NotFoundError("There is no such page.")
    # Only production's pages decide which pictures are public.
    if is_live and (identity is await request.identity() or not name.startswith("assets/")):
        reply.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return reply


async def _drawn(site: Site, identity: Identity, name: str, game: str, language: str) -> bytes:
    key = name, game, language
    if key not in identity.drawn:
        # One at a time, so that a crowd of crawlers costs one drawing and one thread.
        async with site.drawing:
            if key not in identity.drawn:
                identity.drawn[key] = await asyncio.to_thread(_picture, identity, *key)
    return identity.drawn[key]


def _picture(identity: Identity, name: str, game: str, language: str) -> bytes:
    from puzzlery._rules.identity import pictures  # It is slow to import.

    t, content, colors = Text(language), identity.content, palette(identity.look, "light")
    site_name = t.own(identity.name or t("site.name"))
    logo = content.assets.get(identity.logo(language) or "")
    if name != _PREVIEW:
        icon = content.assets.get(identity.icon or "")
        masked = "maskable" in name
        return pictures.draw_icon(_ICONS[name], colors, site_name, icon, logo, masked=masked)
    title, lead = site_name, t.own(identity.tagline or t("site.description"))
    hue = colors["accent"]
    if game:
        rules = content.resolve(game)
        title, lead = t.own(one_line(rules.display_name)), t.own(rules.short_description or lead)
        hue = own_colors(identity.look, "light").get("hue", colors[hue_of(content, game)])
    return pictures.draw_preview(colors, hue, site_name, logo, title, lead)
