from urllib.parse import parse_qs

from litestar import post
from litestar.datastructures import Cookie
from litestar.response import Redirect

from puzzlery._errors import PuzzleryError
from puzzlery._web.pages import THEME_COOKIE, THEMES
from puzzlery._web.request import SiteRequest

_YEAR_SECONDS = 365 * 24 * 3600


@post("/internal/theme", status_code=303)
async def set_theme(request: SiteRequest) -> Redirect:
    form = parse_qs((await request.body()).decode("latin-1"))
    theme, back = form.get("theme", [""])[0], form.get("back", ["/"])[0]
    if theme not in THEMES:
        raise PuzzleryError(f"theme: choose from {', '.join(THEMES)}.", field="theme")
    # Browsers read `//host` and `/\host` as another site.
    is_ours = back[:1] == "/" and back[1:2] not in ("/", "\\") and back.isprintable()
    cookie = Cookie(THEME_COOKIE, value=theme, max_age=_YEAR_SECONDS, httponly=True, samesite="lax")
    return Redirect(back if is_ours and back.isascii() else "/", status_code=303, cookies=[cookie])
