"""The settings of `serve` that let readers sign in through a publisher."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import click

from puzzlery._base.settings import Settings
from puzzlery._cli.options import SettingsOpener, setting

_Command = Callable[..., Any]
# RFC 7518 asks this of a key for HS256.
_SAFE_SECRET_BYTES = 32
_NEEDS = (
    ("oidc_issuer", "oidc_client_id"),
    ("oidc_client_id", "oidc_issuer"),
    ("oidc_client_secret", "oidc_issuer"),
    ("login_url", "handoff_secret"),
)


def _text(text: str) -> str | None:
    return text.strip() or None


def _address(text: str) -> str | None:
    if not (address := text.strip()):
        return None
    parts = urlsplit(address)
    is_local = parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")
    is_plain = address.isascii() and address.isprintable() and not set(address) & set(" #")
    if not (is_plain and parts.hostname and (is_local or parts.scheme == "https")):
        raise click.BadParameter(
            "write an address like https://example.com/login, with no space or #. "
            "Only localhost may use http."
        )
    return address


_OPTIONS = (
    setting(
        "--oidc-issuer",
        "The OpenID Connect provider that readers sign in with.",
        type=_address,
        metavar="URL",
    ),
    setting("--oidc-client-id", "The site's id at that provider.", type=_text, metavar="ID"),
    setting("--oidc-client-secret", "The site's secret there.", type=_text, metavar="SECRET"),
    setting(
        "--oidc-scopes",
        "What to ask the provider for. Default: openid profile.",
        type=_text,
        metavar="SCOPES",
    ),
    setting(
        "--oidc-entitlements-claim",
        "The claim that lists a reader's entitlements. Default: entitlements.",
        type=_text,
        metavar="NAME",
    ),
    setting(
        "--handoff-secret",
        "Verifies the tokens with which a publisher signs its readers in.",
        type=_text,
        metavar="SECRET",
    ),
    setting(
        "--login-url",
        "The publisher's page that signs a reader in and hands them off.",
        type=_address,
        metavar="URL",
    ),
    setting(
        "--passwords",
        "Whether players may have accounts with passwords. Default: on.",
        type=bool,
        metavar="on|off",
    ),
    setting(
        "--entitlement-days",
        "How long a reader's entitlements last after a sign-in. Default: 7.",
        type=click.IntRange(1, 366),
        metavar="DAYS",
    ),
)


def login_options(command: _Command) -> _Command:
    """Each fills the field of `Settings` that has its name."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def check_login_options(open_settings: SettingsOpener) -> None:
    """Refuses a setting that is of no use without another."""
    for given, needed in _NEEDS:
        if given in open_settings.values and needed not in open_settings.values:
            raise click.UsageError(f"PUZZLERY_{given.upper()} needs PUZZLERY_{needed.upper()} too.")


def login_warnings(settings: Settings) -> list[str]:
    secret = settings.handoff_secret
    if secret is None or len(secret.encode()) >= _SAFE_SECRET_BYTES:
        return []
    return [
        "Warning: PUZZLERY_HANDOFF_SECRET is short enough to guess, and whoever guesses it can "
        f"sign in as any reader. Use {_SAFE_SECRET_BYTES} or more random characters."
    ]
