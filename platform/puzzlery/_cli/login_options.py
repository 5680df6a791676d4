"""The settings of `serve` that let readers sign in through a publisher."""

from collections.abc import Callable
from typing import Any

import click

from puzzlery._base.settings import Settings
from puzzlery._cli.options import setting

_Command = Callable[..., Any]
# RFC 7518 asks this of a key for HS256.
_SAFE_SECRET_BYTES = 32


def _text(text: str) -> str | None:
    return text.strip() or None


_OPTIONS = (
    setting(
        "--handoff-secret",
        "Verifies the tokens with which a publisher signs its readers in.",
        type=_text,
        metavar="SECRET",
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


def login_warnings(settings: Settings) -> list[str]:
    secret = settings.handoff_secret
    if secret is None or len(secret.encode()) >= _SAFE_SECRET_BYTES:
        return []
    return [
        "Warning: PUZZLERY_HANDOFF_SECRET is short enough to guess, and whoever guesses it can "
        f"sign in as any reader. Use {_SAFE_SECRET_BYTES} or more random characters."
    ]
