"""What every page shares: its text, its theme and its security headers."""

import gzip
from typing import Any

from litestar import MediaType, Request, Response

from puzzlery._base.languages import languages, preferred_language
from puzzlery._base.web.addresses import origin_of
from puzzlery._base.web.headers import accepts_gzip, header
from puzzlery._base.web.templates import templates
from puzzlery._base.web.text import Text

THEMES = ("auto", "light", "dark", "candy")
# Each theme's `--paper` in tokens.css. A browser paints its own bars to match the page.
PAPER_COLORS = {"light": "#fff6e6", "dark": "#1a152b", "candy": "#ffd3ea"}
# Where a request's state keeps the revision in production, once it has been read.
PRODUCTION = "puzzlery.production"
THEME_COOKIE = "puzzlery-theme"
LANGUAGE_COOKIE = "puzzlery-language"
# The headers that `language_of` reads.
VARIES_BY = "Accept-Language, Cookie"

PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

# Plotly writes its styles into the page, and paints a heatmap as a data: image.
_CHARTS_POLICY = (
    PAGE_HEADERS["Content-Security-Policy"]
    .replace("style-src 'self'", "style-src 'self' 'unsafe-inline'")
    .replace("img-src 'self'", "img-src 'self' data:")
)

AnyRequest = Request[Any, Any, Any]


def language_of(request: AnyRequest) -> str:
    """The one chosen on the site's pages, or else the one that the request asks for."""
    chosen = header(request, b"cookie") and request.cookies.get(LANGUAGE_COOKIE)
    if chosen and chosen in languages():
        return chosen
    # The header is a cache's key, and a browser puts the languages that matter first.
    return preferred_language(header(request, b"accept-language")[:500])


def text_for(request: AnyRequest) -> Text:
    return Text(language_of(request))


def identity_of(request: AnyRequest) -> Any:
    """For a request that has not read it, as this process last saw it."""
    read = request.scope["state"].get(PRODUCTION)
    return (read or request.app.state.site.revisions.last_production).identity


def render(
    request: AnyRequest,
    template: str,
    /,
    status: int = 200,
    *,
    charts: bool = False,
    frames: str | None = None,
    can_be_framed: bool = False,
    **values: Any,
) -> Response[bytes]:
    theme = request.cookies.get(THEME_COOKIE)
    query = request.scope["query_string"].decode("latin-1")
    t, identity = text_for(request), values.get("identity") or identity_of(request)
    html = templates.get_template(template).render(
        {
            "t": t,
            "identity": identity,
            "site_name": identity.name or t("site.name"),
            "origin": origin_of(request),
            "viewer": request.scope.get("user"),
            "path": request.scope["path"],
            "address": request.scope["path"] + (f"?{query}" if query else ""),
            "simulated": request.app.state.settings.simulated,
            "passwords": request.app.state.settings.passwords,
            "has_outside_login": request.app.state.settings.has_outside_login,
            "theme": theme if theme in THEMES else THEMES[0],
            "themes": THEMES,
            "paper_colors": PAPER_COLORS | identity.paper_colors,
            "languages": languages(),
            **values,
        }
    )
    body, headers = html.encode(), dict(PAGE_HEADERS)
    if charts:
        headers["Content-Security-Policy"] = _CHARTS_POLICY
    if can_be_framed and (origins := request.app.state.settings.origins):
        headers["Content-Security-Policy"] = headers["Content-Security-Policy"].replace(
            "frame-ancestors 'none'", f"frame-ancestors {' '.join(origins)}"
        )
    if frames:
        headers["Content-Security-Policy"] += f"; frame-src {frames}"
    if accepts_gzip(request):
        body, headers["Content-Encoding"] = gzip.compress(body, compresslevel=3), "gzip"
    return Response(body, status_code=status, media_type=MediaType.HTML, headers=headers)
