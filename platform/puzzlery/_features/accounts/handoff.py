"""Checking the token with which a publisher hands its own signed-in reader to this site."""

import datetime as dt

import msgspec

from puzzlery._base.errors import ForbiddenError
from puzzlery._features.accounts.readers import Reader
from puzzlery._features.site import Site

LONGEST_LIFE = dt.timedelta(hours=1)
# The publisher's clock may be this far ahead of ours.
_CLOCK_DRIFT_SECONDS = 60


class _Claims(Reader, frozen=True, kw_only=True):
    exp: float
    nbf: float = 0


def reader_of(site: Site, token: str) -> Reader:
    """No refusal repeats any part of the token."""
    if site.settings.handoff_secret is None:
        raise ForbiddenError(
            "This site takes no hand-off. Its host has not set PUZZLERY_HANDOFF_SECRET.",
            code="no-handoff",
        )
    try:
        claims = msgspec.convert(_signed_claims(token, site.settings.handoff_secret), _Claims)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        cause = error if isinstance(error, msgspec.ValidationError) else "one is not valid Unicode"
        raise _refusal(f"the token's claims cannot be used: {cause}.") from None
    now = site.calendar.now().timestamp()
    # Written with `not`, so that a time of NaN is refused.
    if not claims.exp > now:
        raise _refusal("the token has expired.", code="expired")
    if claims.exp > now + LONGEST_LIFE.total_seconds() + _CLOCK_DRIFT_SECONDS:
        raise _refusal("the token is valid for too long. Its `exp` may be at most an hour ahead.")
    if not claims.nbf <= now + _CLOCK_DRIFT_SECONDS:
        raise _refusal("the token is not valid yet.")
    return claims


def _signed_claims(token: str, secret: str) -> dict[str, object]:
    # These are slow to import, and most sites never need them.
    from joserfc import jwt
    from joserfc.errors import JoseError
    from joserfc.jwk import OctKey

    try:
        return jwt.decode(token.strip(), OctKey.import_key(secret), algorithms=["HS256"]).claims
    except (JoseError, ValueError, TypeError, RecursionError):
        raise _refusal("this is not a token signed by HS256 with the site's secret.") from None


def _refusal(cause: str, code: str = "bad-token") -> ForbiddenError:
    return ForbiddenError(f"jwt: {cause}", field="jwt", code=code)
