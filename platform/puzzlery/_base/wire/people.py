from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.players import Role


class Roles(Body, frozen=True):
    roles: Annotated[list[Role], Meta(max_length=10, description="All that they are to hold.")]


class RoleChange(Body, frozen=True):
    role: Literal["designer", "analyst", "admin"]
    held: bool


class VoidedPlay(Reply, frozen=True):
    id: int
    not_undone: Annotated[
        list[str], Meta(description="In words, each stat or best that may still include the play.")
    ]
    pending: Annotated[bool, Meta(description="Some results are still being recomputed.")] = False
