from urllib.parse import parse_qs

from litestar import post
from litestar.datastructures import Cookie
from litestar.response import Redirect

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.languages import languages
from puzzlery._base.public_url import base_path, url
from puzzlery._base.web.addresses import own_address
from puzzlery._base.web.rendering import LANGUAGE_COOKIE, THEME_COOKIE, THEMES
from puzzlery._features.request import SiteRequest

_YEAR_SECONDS = 365 * 24 * 3600


@post("/internal/preferences", status_code=303)
async def set_preference(request: SiteRequest) -> Redirect:
    form = {
        name: values[0]
        for name, values in parse_qs((await request.body()).decode("latin-1")).items()
    }
    field, name, choices = (
        ("language", LANGUAGE_COOKIE, tuple(languages()))
        if "language" in form
        else ("theme", THEME_COOKIE, THEMES)
    )
    if form.get(field) not in choices:
        raise PuzzleryError(f"{field}: choose from {', '.join(choices)}.", field=field)
    back = own_address(form.get("back", "")) or "/"
    cookie = Cookie(
        name,
        value=form[field],
        path=base_path.get() or "/",
        max_age=_YEAR_SECONDS,
        httponly=True,
        samesite="lax",
    )
    return Redirect(url(back), status_code=303, cookies=[cookie])
