"""What a host's tools are told."""

import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Reply


class Health(Reply, frozen=True):
    today: dt.date
    revision: Annotated[int, Meta(description="The content that is in production.")]
