"""The web app manifest, with which a browser installs the site to a home screen.

There is no service worker, on purpose: nothing can then serve an old page or an old puzzle.
"""

from typing import Any

from litestar import Response, get

from puzzlery._base.public_url import url
from puzzlery._base.web.assets import asset
from puzzlery._base.web.rendering import PAPER_COLORS, text_for
from puzzlery._features.request import SiteRequest

# scripts/draw_icons.py makes these files.
_ICONS = [(purpose, size) for purpose in ("any", "maskable") for size in (192, 512)]
_SHORTCUTS = {"/archive": "nav.archive", "/leaderboards": "nav.boards", "/friends": "nav.friends"}


@get("/manifest.webmanifest", media_type="application/manifest+json")
async def manifest(request: SiteRequest) -> Response[dict[str, Any]]:
    t = text_for(request)
    icons = [
        {
            "src": asset(f"icons/{purpose}-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose, size in _ICONS
    ]
    app = {
        "id": url("/"),
        "name": t("site.name"),
        "short_name": t("site.name"),
        "description": t("site.description"),
        "lang": t.language,
        "start_url": url("/"),
        "scope": url("/"),
        "display": "standalone",
        "theme_color": PAPER_COLORS["light"],
        "background_color": PAPER_COLORS["light"],
        "icons": icons,
        "shortcuts": [{"name": t(key), "url": url(path)} for path, key in _SHORTCUTS.items()],
    }
    return Response(app, headers={"Cache-Control": "no-cache", "Vary": "Accept-Language, Cookie"})
