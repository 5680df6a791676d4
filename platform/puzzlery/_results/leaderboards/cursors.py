"""A place in a board's order, and its opaque form in a URL."""

import base64
import datetime as dt
import struct
from typing import NamedTuple

from puzzlery._base.errors import PuzzleryError
from puzzlery._base.numbers import is_finite
from puzzlery._results.leaderboards import keys
from puzzlery._rules.boards.results import Result

_LAYOUT = struct.Struct("!?ddqi")
_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
_MICROSECOND = dt.timedelta(microseconds=1)


class Place(NamedTuple):
    """Every view lists entries in this order: result, then the earlier finisher, then id."""

    key: bytes
    finished_at: dt.datetime
    player_id: int


TOP = Place(keys.FIRST, _EPOCH, 0)


class Cursor(NamedTuple):
    place: Place
    upward: bool

    def encode(self) -> str:
        key, finished_at, player_id = self.place
        moment = (finished_at - _EPOCH) // _MICROSECOND
        packed = _LAYOUT.pack(self.upward, *keys.result_of(key), moment, player_id)
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    @classmethod
    def decode(cls, text: str) -> "Cursor":
        try:
            packed = base64.urlsafe_b64decode(text + "==")
            upward, score, subscore, moment, player_id = _LAYOUT.unpack(packed)
            if not (is_finite(score) and is_finite(subscore)):
                raise ValueError(text)
            key = keys.key_of(Result(score, subscore))
            return cls(Place(key, _EPOCH + moment * _MICROSECOND, player_id), upward)
        except (ValueError, OverflowError, struct.error):
            message = "cursor: this is not a `next` or `previous` from an earlier reply."
            raise PuzzleryError(message, field="cursor") from None
