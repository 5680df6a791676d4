import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.editing import Message

_Revision = Annotated[int, Meta(ge=0, le=2**53)]


class Rollback(Body, frozen=True):
    revision: _Revision | None = None
    expected_production: Annotated[
        _Revision | None, Meta(description="The reply is 409 if production is any other.")
    ] = None
    message: Message = ""


class Deploy(Rollback, frozen=True):
    date: Annotated[dt.date | None, Meta(description="Wait until this day opens.")] = None


class Deployed(Reply, frozen=True, omit_defaults=True):
    revision: int
    warnings: list[str]
    date: Annotated[dt.date | None, Meta(description="If it is waiting for that day.")] = None
