"""The API's replies, with designers' text in the language that the caller asked for."""

from functools import cache
from typing import Any

import msgspec
from litestar import Litestar, MediaType, Response
from litestar.response.base import ASGIResponse
from litestar.serialization import default_serializer
from litestar.status_codes import HTTP_200_OK
from litestar.types import Receive, Scope, Send

from puzzlery._base.languages import Translated, in_language
from puzzlery._base.web.rendering import VARIES_BY, AnyRequest, language_of

_HEADERS = ((b"content-type", b"application/json"), (b"vary", VARIES_BY.encode()))


class ReplyInLanguage(Response[Any]):
    """The language is chosen only here, so readers of every language share one batched query."""

    def to_asgi_response(
        self, app: Litestar | None, request: AnyRequest, **options: Any
    ) -> ASGIResponse:
        if self.media_type != MediaType.JSON or isinstance(self.content, bytes | str | None):
            return super().to_asgi_response(app, request, **options)
        body = _encoder(language_of(request)).encode(self.content)
        return _JSONReply(self.status_code or HTTP_200_OK, body)


class _JSONReply(ASGIResponse):
    """Its headers never change, and building them litestar's way costs a tenth of a busy request.

    A route that needs other headers returns a `Response` of its own.
    """

    __slots__ = ()

    def __init__(self, status_code: int, body: bytes) -> None:
        self.status_code, self.body = status_code, body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*_HEADERS, (b"content-length", b"%d" % len(self.body))]
        await send({"type": "http.response.start", "status": self.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


@cache
def _encoder(language: str) -> msgspec.json.Encoder:
    def plain(value: Any) -> Any:
        if isinstance(value, Translated):
            return in_language(value, language)
        return default_serializer(value)

    return msgspec.json.Encoder(enc_hook=plain)
