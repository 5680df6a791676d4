"""Accounts, and signing in to them."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.players import Guest, Me


class MergedPuzzle(Reply, frozen=True):
    """A puzzle that both the guest and the player had begun. Only one of the plays counts."""

    game: str
    date: dt.date
    kept: Literal["guest", "player"]
    reason: Literal["finished", "finished-first", "started-first"]


class Merge(Reply, frozen=True):
    plays: Annotated[int, Meta(description="How many of the guest's plays are now the player's.")]
    both_played: Annotated[int, Meta(description="How many puzzles both had begun.")]
    puzzles: Annotated[list[MergedPuzzle], Meta(description="The latest 20 of those.")]
    pending: Annotated[bool, Meta(description="Boards and stats are still being joined.")] = True
    not_recomputed: Annotated[
        list[str], Meta(description="In words, each stat or badge that keeps a stored value.")
    ] = []


class Session(Guest, frozen=True):
    """A new token for a player who exists already."""

    merge: Annotated[Merge | None, Meta(description="If a guest was merged into them.")] = None


class Handle(Body, frozen=True):
    handle: Annotated[str, Meta(description="Unique, whatever its case. Never shown to others.")]


class Credentials(Handle, frozen=True):
    password: str


class NewAccount(Credentials, frozen=True):
    name: Annotated[str | None, Meta(description="Shown on boards. Unchanged if absent.")] = None


_ShownOnce = Annotated[str, Meta(description="Shown only once: the site keeps just its hash.")]


class CreatedAccount(Me, frozen=True, kw_only=True):
    recovery_code: _ShownOnce


class Password(Body, frozen=True):
    password: str


class RecoveryCode(Reply, frozen=True):
    recovery_code: _ShownOnce


class RecoveryStatus(Reply, frozen=True):
    made_at: Annotated[dt.datetime | None, Meta(description="Null if there is no code.")]


class Recovery(Handle, frozen=True):
    code: Annotated[str, Meta(description="Case, spaces and hyphens do not matter.")]
    new_password: str


class RecoveredSession(Session, frozen=True, kw_only=True):
    """Its `recoveryCode` replaces the one that was used."""

    recovery_code: _ShownOnce


class PasswordChange(Body, frozen=True):
    password: str
    new_password: str


class NewPassword(Reply, frozen=True):
    password: str


class Code(Body, frozen=True):
    code: Annotated[str, Meta(description="Case, spaces and hyphens do not matter.")]


class Handoff(Body, frozen=True):
    jwt: Annotated[
        str,
        Meta(description="Signed by HS256. It has `sub`, `exp`, and maybe `name`, `entitlements`."),
    ]


class DeviceCode(Reply, frozen=True):
    code: str
    expires_at: dt.datetime


class Deletion(Body, frozen=True):
    password: Annotated[str | None, Meta(description="An account must give it.")] = None
