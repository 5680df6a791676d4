import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Reply
from puzzlery._base.wire.completions import Badge


class ShownBadge(Badge, frozen=True, kw_only=True):
    share: Annotated[float, Meta(description="Of the players who have finished a puzzle, 0 to 1.")]
    awarded_at: dt.datetime | None = None


class Badges(Reply, frozen=True):
    earned: Annotated[list[ShownBadge], Meta(description="The newest first.")]
    to_earn: list[ShownBadge]
