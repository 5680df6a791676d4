"""Signing in through OpenID Connect, against a real provider on loopback."""

import dataclasses
import subprocess
import sys

import httpx
import pytest
from joserfc import jwt
from joserfc.jwk import OctKey, RSAKey

from puzzlery._server.pages import sign_in
from support.provider import CLIENT_SECRET, running_provider

AS_A_PAGE = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def shared_provider():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def provider(shared_provider):
    yield shared_provider
    shared_provider.edits.clear()


@pytest.fixture
def device():
    with httpx.Client(headers=AS_A_PAGE, verify=False, timeout=60) as client:
        yield client


def come_back(device, site, sub="u17", back="/archive"):
    """The address that the provider sends the browser back to."""
    begun = device.get(f"{site.url}/sign-in", params={"back": back})
    return device.post(begun.headers["location"], data={"sub": sub}).headers["location"]


def me(device, site):
    return device.get(f"{site.url}/api/v1/me").json()


def test_any_server_can_finish_a_sign_in_but_only_for_its_browser(start_site, provider, device):
    settings = provider.settings | {"oidc_entitlements_claim": "https://example.com/plans"}
    site = start_site({}, **settings)
    provider.set_user("u17", name="Ada", roles=["admin"], **{"https://example.com/plans": ["all"]})
    first, second = come_back(device, site), come_back(device, site, back="//example.com")

    stranger = site.http.get(first, headers=AS_A_PAGE)
    assert (stranger.status_code, "another browser" in stranger.text) == (400, True)
    assert device.get(first.replace("state=", "state=0")).status_code == 400
    assert me(device, site)["status"] == 401

    assert device.get(first, follow_redirects=True).url.path == "/archive"
    ada = me(device, site)
    assert (ada["name"], ada["roles"], ada["entitlements"]) == ("Ada", ["player"], ["all"])
    assert device.get(first).headers["location"] == "/account"

    # The second tab's sign-in ends on another server, and the subscription has ended meanwhile.
    provider.set_user("u17", name="Ada")
    other = start_site({}, **settings)
    reply = device.get(second.replace(site.url, other.url), headers={"Host": site.url[7:]})
    assert reply.headers["location"] == "/account?done=signIn&back=%2F"
    assert (me(device, site)["id"], me(device, site)["entitlements"]) == (ada["id"], [])
    assert [each.name for each in device.cookies.jar if "sign_in" in each.name] == []


def test_an_answer_that_cannot_be_trusted_signs_nobody_in(start_site, provider, device, caplog):
    site = start_site({}, **provider.settings)
    provider.set_user("u17", name="Ada")
    key = RSAKey.generate_key(2048, auto_kid=True)

    def reissued(signing_key=key, algorithm="RS256", **changes):
        """The provider publishes `key` as its own, and its ID token has these changes."""

        def edit(token):
            claims = provider.claims_in(token["id_token"]) | changes
            header = {"alg": algorithm, "kid": key.kid}
            return token | {"id_token": jwt.encode(header, claims, signing_key)}

        return {"/jwks": lambda _: {"keys": [key.as_dict(private=False)]}, "/oauth2/token": edit}

    for edits, cause in [
        (reissued(nonce="another"), "'nonce'"),
        (reissued(aud="another"), "'aud'"),
        (reissued(iss="https://example.com"), "'iss'"),
        (reissued(exp=1), "expired"),
        (reissued(RSAKey.generate_key(2048)), "bad_signature"),
        (reissued(OctKey.import_key(CLIENT_SECRET), "HS256"), "HS256"),
        ({"/oauth2/token": lambda _: {"access_token": "a"}}, "no ID token"),
        ({"/oauth2/token": lambda _: {"error": "invalid_client"}}, "invalid_client"),
        ({"/userinfo": lambda info: info | {"sub": "u18"}}, "another `sub`"),
        ({"/userinfo": lambda info: info | {"entitlements": {"a": 1}}}, "$.entitlements"),
        ({"/jwks": lambda _: []}, "TypeError"),
    ]:
        provider.edits = edits
        reply = device.get(come_back(device, site))
        assert (reply.status_code, "is not working just now" in reply.text) == (502, True), cause
        assert cause in caplog.messages[-1]
    # The mock leaves the state out of a refusal, which RFC 6749 says that it must have.
    granted = httpx.URL(come_back(device, site))
    refused = granted.copy_remove_param("code").copy_add_param("error", "access_denied")
    assert "cancelled" in device.get(refused).text
    provider.edits = {"/.well-known/openid-configuration": lambda it: it | {"issuer": "other"}}
    assert device.get(f"{site.url}/sign-in").status_code == 502
    assert site.sql("select count(*) from players where id > 0") == [(0,)]
    assert CLIENT_SECRET not in caplog.text + repr(site.settings)

    # With nothing changed it works, and takes what only the user info has.
    provider.edits = reissued() | {"/userinfo": lambda info: info | {"entitlements": ["all"]}}
    device.get(come_back(device, site))
    assert me(device, site)["entitlements"] == ["all"]


def test_an_attempt_has_limits(start_site, provider, device, monkeypatch):
    few = dataclasses.replace(sign_in.SIGN_IN_STEPS, attempts=5)
    monkeypatch.setattr(sign_in, "SIGN_IN_STEPS", few)
    site = start_site({}, rate_limits=True, **provider.settings)
    for length, kept in ((500, "%2F" + "a" * 499), (501, "%2F")):
        reply = device.get(come_back(device, site, back="/".ljust(length, "a")))
        assert reply.headers["location"].endswith(f"back={kept}")
    cookie = device.get(f"{site.url}/sign-in").headers["set-cookie"]
    assert {"Max-Age=3600", "HttpOnly", "Path=/sign-in/callback"} <= set(cookie.split("; "))
    assert device.get(f"{site.url}/sign-in").status_code == 429


def test_the_server_starts_without_importing_the_libraries_for_signing_in():
    script = "import sys, puzzlery._server.app; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert {"litestar", "authlib", "joserfc", "httpx2"} & set(run.stdout.split()) == {"litestar"}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--oidc-issuer", "https://example.com"], "needs PUZZLERY_OIDC_CLIENT_ID"),
        (["--oidc-client-secret", "hush"], "needs PUZZLERY_OIDC_ISSUER"),
        (["--oidc-issuer", "http://example.com"], "Only localhost may use http"),
        (["--login-url", "https://example.com/login"], "needs PUZZLERY_HANDOFF_SECRET"),
    ],
)
def test_settings_that_cannot_work_are_refused(puzzlery, flags, cause):
    result = puzzlery("serve", *flags)
    assert (result.exit_code, cause in result.output, "hush" in result.output) == (2, True, False)
