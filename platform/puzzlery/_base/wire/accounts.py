"""Accounts, and signing in to them."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.players import Guest


class Session(Guest, frozen=True):
    """A new token for a player who exists already."""


class Handle(Body, frozen=True):
    handle: Annotated[str, Meta(description="Unique, whatever its case. Never shown to others.")]


class Credentials(Handle, frozen=True):
    password: str


class PasswordChange(Body, frozen=True):
    password: str
    new_password: str


class NewPassword(Reply, frozen=True):
    password: str


class Code(Body, frozen=True):
    code: Annotated[str, Meta(description="Case, spaces and hyphens do not matter.")]


class DeviceCode(Reply, frozen=True):
    code: str
    expires_at: dt.datetime


class Deletion(Body, frozen=True):
    password: Annotated[str | None, Meta(description="An account must give it.")] = None
