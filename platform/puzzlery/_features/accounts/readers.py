"""Signing in a reader whom the publisher vouches for, by a hand-off or by OpenID Connect."""

import datetime as dt
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import ConflictError, InvalidError
from puzzlery._base.wire.accounts import Session
from puzzlery._catalog.players import accounts
from puzzlery._catalog.players.player import Player, clean_name, guest_name, looks_made_up
from puzzlery._catalog.players.store import players_by_outside_key
from puzzlery._features.accounts.sessions import become
from puzzlery._features.site import Site

MAX_ENTITLEMENTS = 100
# OpenID Connect's limit for `sub`.
MAX_CLAIM_CHARACTERS = 255
# PostgreSQL's text cannot hold a NUL or half of a surrogate pair.
_Text = Annotated[
    str, Meta(min_length=1, max_length=MAX_CLAIM_CHARACTERS, pattern=r"^[^\x00\ud800-\udfff]*$")
]


class Reader(msgspec.Struct, frozen=True):
    """All that the site takes from the publisher's claims. So no claim can grant a role."""

    # The outside key. A number is read as `import-plays` reads one.
    sub: _Text | Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    name: object = None
    entitlements: Annotated[list[_Text], Meta(max_length=MAX_ENTITLEMENTS)] | _Text | None = None

    @property
    def outside_key(self) -> str:
        return str(self.sub)

    @property
    def public_name(self) -> str | None:
        """None if the name fails the usual checks, which must not keep a reader from signing in."""
        # Some providers give the email address as the name, and boards are public.
        if isinstance(self.name, str) and "@" not in self.name:
            with suppress(InvalidError, UnicodeEncodeError):
                return clean_name(self.name.encode().decode())
        return None

    @property
    def held(self) -> list[str]:
        given = self.entitlements or []
        return sorted({given} if isinstance(given, str) else set(given))


async def sign_in(
    site: Site,
    caller: Player | None,
    reader: Reader,
    language: str,
    caller_token: str | None = None,
) -> Session:
    """The player is found by the outside key alone, and is made if the key is new.

    A caller who is that player already keeps `caller_token`. A publisher may hand a reader off on
    every page, and each page would otherwise leave a token behind.
    """
    key, name = reader.outside_key, reader.public_name
    # A publisher's server may send a staff token, whose roles a merge would give to the reader.
    caller = None if caller and caller.granted and not caller.has_account else caller
    is_guest = caller is not None and not caller.has_account
    made_up = caller.name if caller and is_guest and looks_made_up(caller.name) else None
    async with site.database.connection() as connection:
        new_name = name or made_up or guest_name(language)
        [player_id] = (await players_by_outside_key(connection, {key: new_name})).values()
        # An imported player with another key is another of the publisher's readers.
        if caller and await accounts.outside_key_of(connection, caller.id) not in (None, key):
            caller = None
    until = site.calendar.now() + dt.timedelta(days=site.settings.entitlement_days)

    async def link(connection: Connection) -> None:
        if not await accounts.link(connection, player_id, key, name, reader.held, until):
            raise ConflictError("This account has just changed. Sign in again.")

    kept = caller_token if caller and caller.id == player_id else None
    return await become(site, caller, player_id, link, token=kept)
