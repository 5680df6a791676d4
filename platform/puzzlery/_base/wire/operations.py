"""What a host's tools are told."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Reply


class Health(Reply, frozen=True):
    today: dt.date
    revision: Annotated[int, Meta(description="The content that is in production.")]
    unavailable: Annotated[
        list[str], Meta(description="Games that are broken, or late with today's puzzle.")
    ] = []
    preparing: Annotated[
        list[str], Meta(description="Games that a server which has just started is still loading.")
    ] = []


class GameFault(Reply, frozen=True):
    game: str
    step: Annotated[str, Meta(description="The game's method that failed, or `load`.")]
    cause: str
    seen_at: dt.datetime


class GameHealth(Reply, frozen=True):
    unavailable: Annotated[
        dict[str, str], Meta(description="Why each of these games has a puzzle missing from Today.")
    ]
    faults: Annotated[list[GameFault], Meta(description="From the last 24 hours.")]
