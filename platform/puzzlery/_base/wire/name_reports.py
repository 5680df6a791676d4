import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply

NameKind = Literal["player", "club"]


class NameReport(Body, frozen=True):
    kind: NameKind
    id: Annotated[int, Meta(ge=1, le=2**31 - 1)]


class ReportedName(Reply, frozen=True):
    kind: NameKind
    id: int
    name: Annotated[str, Meta(description="As it is now. A club's has its boards' names too.")]
    reports: Annotated[int, Meta(description="How many players have reported it.")]
    last_reported_at: dt.datetime


class ReportedNames(Reply, frozen=True):
    reports: list[ReportedName]
