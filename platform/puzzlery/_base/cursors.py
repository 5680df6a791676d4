"""A place in a list that runs from the newest, and its opaque form in a URL."""

import base64
import datetime as dt
import struct
from typing import NamedTuple

from puzzlery._base.errors import PuzzleryError

_LAYOUT = struct.Struct("!qq")
_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_MICROSECOND = dt.timedelta(microseconds=1)


class Place(NamedTuple):
    created_at: dt.datetime
    id: int

    def encode(self) -> str:
        packed = _LAYOUT.pack((self.created_at - _EPOCH) // _MICROSECOND, self.id)
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    @classmethod
    def decode(cls, text: str) -> "Place":
        try:
            moment, id_ = _LAYOUT.unpack(base64.urlsafe_b64decode(text + "=="))
            return cls(_EPOCH + moment * _MICROSECOND, id_)
        except (ValueError, OverflowError, struct.error):
            message = "cursor: this is not a `next` from an earlier reply."
            raise PuzzleryError(message, field="cursor") from None


NEWEST = Place(dt.datetime(9999, 1, 1, tzinfo=dt.UTC), 0)
