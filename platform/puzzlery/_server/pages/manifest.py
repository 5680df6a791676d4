"""The web app manifest, with which a browser installs the site to a home screen.

There is no service worker, on purpose: nothing can then serve an old page or an old puzzle.
"""

from functools import partial
from typing import Any

from litestar import Response, get

from puzzlery._base.public_url import url
from puzzlery._base.web.assets import asset
from puzzlery._base.web.rendering import text_for
from puzzlery._features.request import SiteRequest

# scripts/draw_icons.py makes the built-in files.
_ICONS = [(purpose, size) for purpose in ("any", "maskable") for size in (192, 512)]
_SHORTCUTS = {"/archive": "nav.archive", "/leaderboards": "nav.boards", "/friends": "nav.friends"}


@get("/manifest.webmanifest", media_type="application/manifest+json")
async def manifest(request: SiteRequest) -> Response[dict[str, Any]]:
    t, identity = text_for(request), await request.identity()
    name, paper = t.own(identity.name or t("site.name")), identity.paper_colors["light"]
    address_of = partial(identity.url, lang=t.language) if identity.has_own_icons else asset
    icons = [
        {
            "src": address_of(f"icons/{purpose}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose, size in _ICONS
    ]
    app = {
        "id": url("/"),
        "name": name,
        "short_name": name,
        "description": t.own(identity.tagline or t("site.description")),
        "lang": t.language,
        "start_url": url("/"),
        "scope": url("/"),
        "display": "standalone",
        "theme_color": paper,
        "background_color": paper,
        "icons": icons,
        "shortcuts": [{"name": t(key), "url": url(path)} for path, key in _SHORTCUTS.items()],
    }
    return Response(app, headers={"Cache-Control": "no-cache", "Vary": "Accept-Language, Cookie"})
