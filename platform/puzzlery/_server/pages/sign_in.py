"""The pages through which a reader signs in with the publisher's login."""

from typing import Annotated
from urllib.parse import urlencode

from litestar import Response, Router, get
from litestar.datastructures import Cookie
from litestar.params import FromQuery, QueryParameter
from litestar.response import Redirect

from puzzlery._base.errors import NotFoundError, PuzzleryError
from puzzlery._base.public_url import url
from puzzlery._base.web.addresses import full_url, own_address
from puzzlery._base.web.rendering import language_of, render
from puzzlery._features.accounts import readers
from puzzlery._features.accounts.attempts import ATTEMPT_LIFE, SIGN_IN_STEPS, Attempt, cookie_name
from puzzlery._features.accounts.routes import replace_cookie
from puzzlery._features.request import SiteRequest

MAX_BACK_CHARACTERS = 500
_CALLBACK = "/sign-in/callback"
_UNCACHED = {"Cache-Control": "no-store"}


@get("/sign-in")
async def begin_sign_in(request: SiteRequest, back: FromQuery[str] = "") -> Response[bytes]:
    """Leads to whichever login the site has. `back` is the page to return to."""
    settings, back = request.site.settings, _way_back(back)
    if settings.oidc_issuer is None:
        login = settings.login_url or url("/account")
        return _redirect(f"{login}{'&' if '?' in login else '?'}{urlencode({'back': back})}")
    from puzzlery._features.accounts import openid

    await request.site.rate_limits.count(SIGN_IN_STEPS, request.network)
    attempt = Attempt.new(back)
    try:
        address = await openid.authorization_url(settings, full_url(request, _CALLBACK), attempt)
    except openid.ProviderError as error:
        return _failure(request, "provider", back, error.status)
    reply = _redirect(address)
    reply.set_cookie(_cookie(request, attempt, attempt.as_cookie()))
    return reply


@get(_CALLBACK)
async def finish_sign_in(
    request: SiteRequest,
    given_state: Annotated[str, QueryParameter(name="state")] = "",
    code: FromQuery[str] = "",
) -> Response[bytes]:
    """Only the browser that began the attempt has the cookie that its state names."""
    if request.site.settings.oidc_issuer is None:
        raise NotFoundError("There is no such page.")
    attempt = Attempt.from_cookie(request.cookies.get(cookie_name(given_state), ""))
    if attempt is None or attempt.state != given_state:
        # The browser's Back button leads here after a sign-in that worked.
        if request.viewer and request.viewer.linked:
            return _redirect(url("/account"))
        return _failure(request, "stale", "/", PuzzleryError.status)
    reply = await _finish(request, attempt, code)
    reply.set_cookie(_cookie(request, attempt, ""))
    return reply


async def _finish(request: SiteRequest, attempt: Attempt, code: str) -> Response[bytes]:
    from puzzlery._features.accounts import openid

    site, back = request.site, _way_back(attempt.back)
    if not code:
        return _failure(request, "declined", back, PuzzleryError.status)
    await site.rate_limits.count(SIGN_IN_STEPS, request.network)
    try:
        reader = await openid.reader_of(site.settings, full_url(request, _CALLBACK), attempt, code)
    except openid.ProviderError as error:
        return _failure(request, "provider", back, error.status)
    session = await readers.sign_in(site, request.viewer, reader, language_of(request))
    await replace_cookie(request, session.token)
    # The account page goes straight on, unless it has to say which of two plays was kept.
    return _redirect(url("/account?" + urlencode({"done": "signIn", "back": back})))


@get("/sign-in/handoff")
async def handoff_page(request: SiteRequest) -> Response[bytes]:
    """Its script reads the token from the fragment, which a browser sends to no server."""
    if request.site.settings.handoff_secret is None:
        raise NotFoundError("There is no such page.")
    return render(request, "handoff.html")


def _way_back(given: str) -> str:
    return (len(given) <= MAX_BACK_CHARACTERS and own_address(given)) or "/"


def _redirect(address: str) -> Response[bytes]:
    return Redirect(address, status_code=303, headers=_UNCACHED)


def _failure(request: SiteRequest, cause: str, back: str, status: int) -> Response[bytes]:
    # The page's own forms return to `address`, which would otherwise hold the spent code.
    return render(request, "sign_in_failed.html", status, cause=cause, back=back, address=back)


def _cookie(request: SiteRequest, attempt: Attempt, value: str) -> Cookie:
    """An empty value clears it."""
    return Cookie(
        cookie_name(attempt.state),
        value=value,
        path=url(_CALLBACK),
        max_age=int(ATTEMPT_LIFE.total_seconds()) if value else 0,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )


router = Router("/", route_handlers=[begin_sign_in, finish_sign_in, handoff_page])
