"""Players, their names and their roles."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply

Role = Literal["player", "designer", "analyst", "admin"]


class NewPlayer(Body, frozen=True):
    name: Annotated[str | None, Meta(description="Shown on boards. Made up if absent.")] = None


class Guest(Reply, frozen=True):
    id: int
    name: str
    token: Annotated[str, Meta(description="Shown only once: the site keeps just its hash.")]


class Me(Reply, frozen=True):
    id: int
    name: str
    roles: list[Role]
    handle: Annotated[str | None, Meta(description="Null for a player with no password.")] = None
    linked: Annotated[bool, Meta(description="They sign in through the publisher.")] = False
    entitlements: Annotated[list[str], Meta(description="Those that have not lapsed.")] = []
    entitled_until: Annotated[dt.datetime | None, Meta(description="When they lapse.")] = None


class NewName(Body, frozen=True):
    name: str


class Visibility(Reply, frozen=True):
    hidden: bool


class NewVisibility(Visibility, frozen=True, forbid_unknown_fields=True):
    pass


class PlayerName(Reply, frozen=True):
    id: int
    name: str
