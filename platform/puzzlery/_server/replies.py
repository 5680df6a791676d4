"""The API's replies, with designers' text in the language that the caller asked for."""

import gzip
from functools import cache
from typing import Any

import msgspec
from litestar import Litestar, MediaType, Response
from litestar.response.base import ASGIResponse
from litestar.serialization import default_serializer
from litestar.status_codes import HTTP_200_OK
from litestar.types import Receive, Scope, Send

from puzzlery._base.languages import Translated, in_language
from puzzlery._base.web.headers import accepts_gzip
from puzzlery._base.web.rendering import VARIES_BY, AnyRequest, language_of
from puzzlery._base.wire.leaderboards import Leaderboard
from puzzlery._base.wire.puzzles import Daily

_Headers = tuple[tuple[bytes, bytes], ...]

_JSON = b"content-type", b"application/json"
_PLAIN = _JSON, (b"vary", VARIES_BY.encode())
_GZIPPED = (
    _JSON,
    (b"vary", f"{VARIES_BY}, Accept-Encoding".encode()),
    (b"content-encoding", b"gzip"),
)
# A crossword's view is 15 kB or more, and a phone gets it with each move.
_LARGE_VIEW_BYTES = 4_096
_AS_IS = bytes, str, type(None)
# Batched queries give one such value to many requests, and nothing changes it afterwards.
_SHARED = Daily, Leaderboard


class ReplyInLanguage(Response[Any]):
    """The language is chosen only here, so readers of every language share one batched query."""

    __slots__ = ("_is_json",)

    def __init__(self, content: Any, **options: Any) -> None:
        self._is_json = options["media_type"] == MediaType.JSON and not isinstance(content, _AS_IS)
        if self._is_json:  # It needs none of the rest, which is slow to set up.
            self.content, self.status_code = content, options["status_code"]
        else:
            super().__init__(content, **options)

    def to_asgi_response(
        self, app: Litestar | None, request: AnyRequest, **options: Any
    ) -> ASGIResponse:
        if not self._is_json:
            return super().to_asgi_response(app, request, **options)
        status = self.status_code or HTTP_200_OK
        body = _encoder(language_of(request)).encode(self.content)
        if (
            len(body) >= _LARGE_VIEW_BYTES
            and request.route_handler.opt.get("holds_view")
            and accepts_gzip(request)
        ):
            return _JSONReply(status, _GZIPPED, gzip.compress(body, compresslevel=3))
        return _JSONReply(status, _PLAIN, body)


class _JSONReply(ASGIResponse):
    """Its headers never change, and building them litestar's way costs a tenth of a busy request.

    A route that needs other headers returns a `Response` of its own.
    """

    __slots__ = ("_fixed_headers",)

    def __init__(self, status_code: int, headers: _Headers, body: bytes) -> None:
        self.status_code, self._fixed_headers, self.body = status_code, headers, body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*self._fixed_headers, (b"content-length", b"%d" % len(self.body))]
        await send({"type": "http.response.start", "status": self.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


class _Encoder:
    """For one language. Requests that share a batch's reply also share its encoding."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._encode = msgspec.json.Encoder(enc_hook=self._plain).encode
        self._latest: tuple[object, bytes] = None, b"null"

    def encode(self, reply: object) -> bytes:
        latest, body = self._latest
        if reply is not latest:
            body = self._encode(reply)
            if isinstance(reply, _SHARED):
                self._latest = reply, body
        return body

    def _plain(self, value: Any) -> Any:
        if isinstance(value, Translated):
            return in_language(value, self._language)
        return default_serializer(value)


_encoder = cache(_Encoder)
