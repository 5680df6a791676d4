"""The site's side of OpenID Connect's authorization code flow.

Authlib is slow to import, so import this module only on a site that has a provider. Nothing is
kept between requests, so any server can finish a sign-in that another began.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import httpx2
import msgspec
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import AsyncOAuth2Client
from authlib.oidc.core import CodeIDToken
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from joserfc.jws import JWSRegistry

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.settings import Settings
from puzzlery._features.accounts.attempts import Attempt
from puzzlery._features.accounts.readers import Reader

PATIENCE_SECONDS = 10
_CLOCK_DRIFT_SECONDS = 60
# Only those with a public key. So an ID token cannot be unsigned, or signed with a shared secret.
_ALGORITHMS = [f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)]

_log = logging.getLogger(__name__)
# Loading them would hold up the server at every step, so clients share them.
_trusted_certificates = cache(httpx2.create_ssl_context)


class ProviderError(PuzzleryError):
    """The provider is away, or its answer cannot be trusted. The log has the cause."""

    status = 502


class _UnusableAnswerError(Exception):
    """Its message is our own, so it is safe to log."""


class _Provider(msgspec.Struct, frozen=True):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)


async def authorization_url(settings: Settings, callback: str, attempt: Attempt) -> str:
    async with _asking("finding the provider") as http:
        provider = await _discover(http, settings)
        async with _client(settings, provider, callback) as client:
            address, _ = client.create_authorization_url(
                provider.authorization_endpoint,
                state=attempt.state,
                code_verifier=attempt.verifier,
                nonce=attempt.nonce,
            )
    return str(address)


async def reader_of(settings: Settings, callback: str, attempt: Attempt, code: str) -> Reader:
    """Trades the code that the browser brought back for what the provider says of the reader."""
    async with _asking("finishing a sign-in") as http:
        provider = await _discover(http, settings)
        async with _client(settings, provider, callback) as client:
            token = await client.fetch_token(
                provider.token_endpoint, code=code, code_verifier=attempt.verifier
            )
        keys = KeySet.import_key_set(await _json(http, provider.jwks_uri))
        claims = _verified_claims(settings, provider, keys, token, attempt.nonce)
        entitlements = settings.oidc_entitlements_claim
        # Many providers leave a profile out of the ID token.
        if provider.userinfo_endpoint and not {"name", entitlements} <= claims.keys():
            bearer = {"Authorization": f"Bearer {token['access_token']}"}
            profile = await _json(http, provider.userinfo_endpoint, bearer)
            if profile["sub"] != claims["sub"]:
                raise _UnusableAnswerError("its user info is of another `sub` than its ID token")
            claims = profile | claims
        return msgspec.convert(claims | {"entitlements": claims.get(entitlements)}, Reader)


def _verified_claims(
    settings: Settings, provider: _Provider, keys: KeySet, token: dict[str, Any], nonce: str
) -> dict[str, Any]:
    if "id_token" not in token:
        raise _UnusableAnswerError("it gave no ID token")
    # Providers add headers of their own.
    registry = JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
    signed = jwt.decode(token["id_token"], keys, registry=registry)
    expected = {
        "nonce": nonce,
        "client_id": settings.oidc_client_id,
        "access_token": token["access_token"],
    }
    claims = CodeIDToken(
        signed.claims,
        signed.header,
        {"iss": {"values": [provider.issuer]}, "aud": {"values": [settings.oidc_client_id or ""]}},
        expected,
    )
    claims.validate(leeway=_CLOCK_DRIFT_SECONDS)
    return signed.claims


async def _discover(http: httpx2.AsyncClient, settings: Settings) -> _Provider:
    assert settings.oidc_issuer is not None
    issuer = settings.oidc_issuer.rstrip("/")
    described = await _json(http, f"{issuer}/.well-known/openid-configuration")
    provider = msgspec.convert(described, _Provider)
    if provider.issuer.rstrip("/") != issuer:
        raise _UnusableAnswerError("its configuration names another issuer")
    return provider


def _client(settings: Settings, provider: _Provider, callback: str) -> AsyncOAuth2Client:
    takes_basic = "client_secret_basic" in provider.token_endpoint_auth_methods_supported
    method = "client_secret_basic" if takes_basic else "client_secret_post"
    return AsyncOAuth2Client(
        settings.oidc_client_id,
        settings.oidc_client_secret,
        token_endpoint_auth_method=method if settings.oidc_client_secret else "none",
        scope=" ".join(dict.fromkeys(["openid", *settings.oidc_scopes.split()])),
        redirect_uri=callback,
        code_challenge_method="S256",
        timeout=PATIENCE_SECONDS,
        verify=_trusted_certificates(),
    )


async def _json(
    http: httpx2.AsyncClient, address: str, headers: dict[str, str] | None = None
) -> Any:
    return (await http.get(address, headers=headers)).raise_for_status().json()


@asynccontextmanager
async def _asking(purpose: str) -> AsyncIterator[httpx2.AsyncClient]:
    """Logs any failure for the host, and turns it into one that a reader may see."""
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            httpx2.AsyncClient(timeout=None, verify=_trusted_certificates()) as http,
        ):
            yield http
    # The last three are what JSON of the wrong shape causes.
    except (
        _UnusableAnswerError,
        TimeoutError,
        httpx2.HTTPError,
        AuthlibBaseError,
        JoseError,
        KeyError,
        TypeError,
        ValueError,
    ) as error:
        _log.warning("OpenID Connect failed while %s: %s", purpose, _cause_of(error))
        raise ProviderError("Signing in did not work. Try again shortly.") from None


def _cause_of(error: Exception) -> str:
    """Never the provider's own description of an error, which may quote a code or a token."""
    if isinstance(error, _UnusableAnswerError | msgspec.ValidationError | JoseError):
        return str(error)
    if isinstance(error, AuthlibBaseError):
        return f"the provider answered {error.error!r:.60}"
    if isinstance(error, httpx2.HTTPStatusError):
        return f"{error.request.url.path} answered {error.response.status_code}"
    return type(error).__name__
