"""What a publisher's own server does to sign a reader in."""

from joserfc import jwt
from joserfc.jwk import OctKey

SECRET = "a-secret-that-only-these-tests-ever-use"


def handoff_token(site, sub="u17", *, secret=SECRET, seconds=300, **claims):
    claims = {"sub": sub, "exp": int(site.clock.now.timestamp()) + seconds, **claims}
    return jwt.encode({"alg": "HS256"}, claims, OctKey.import_key(secret))


def reader(site, sub="u17", *, client=None, **claims):
    """A client that has been handed off."""
    client = client or site.client()
    client.id = client.hand_off(handoff_token(site, sub, **claims)).id
    return client
