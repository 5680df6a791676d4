"""A sign-in through OpenID Connect that has begun. The browser keeps it, in a cookie."""

import base64
import datetime as dt
import secrets
from typing import Self

import msgspec

from puzzlery._catalog.players.rate_limits import Limit

# Long enough for a reader to register and pay at the provider.
ATTEMPT_LIFE = dt.timedelta(hours=1)
# Each step makes the site send requests to the provider.
SIGN_IN_STEPS = Limit("steps of signing in from this address", 600, dt.timedelta(minutes=10))


class Attempt(msgspec.Struct, frozen=True, array_like=True):
    state: str
    nonce: str
    verifier: str
    # The page to go back to.
    back: str

    @classmethod
    def new(cls, back: str) -> Self:
        return cls(secrets.token_hex(16), secrets.token_hex(16), secrets.token_urlsafe(48), back)

    @classmethod
    def from_cookie(cls, value: str) -> Self | None:
        try:
            return msgspec.json.decode(base64.urlsafe_b64decode(value + "=="), type=cls)
        except ValueError:
            return None

    def as_cookie(self) -> str:
        return base64.urlsafe_b64encode(msgspec.json.encode(self)).decode().rstrip("=")


def cookie_name(state: str) -> str:
    """Each attempt has its own cookie, so that two tabs can sign in at once."""
    return f"puzzlery_sign_in_{state}"
