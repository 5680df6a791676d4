"""Helpers for the types from which a game's JSON Schemas are made."""

from typing import Annotated

from msgspec import Meta

from ._protocol import Json

Coordinates = Annotated[
    list[int], Meta(min_length=2, max_length=2, description="Row and column, from 0 at top left.")
]

TEXT: Json = {"type": "string"}
LIST: Json = {"type": "array"}
TRUE: Json = {"const": True}


def one_of(*kinds: Json) -> Meta:
    """Says in a move's schema what its `__post_init__` checks: that it is of exactly one kind.

    Each kind gives the fields that it needs, with a schema for each, as in `{"hint": TRUE}`.
    """
    choices = [{"required": list(kind), "properties": kind} for kind in kinds]
    return Meta(extra_json_schema={"oneOf": choices})
