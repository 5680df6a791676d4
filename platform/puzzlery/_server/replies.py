"""The API's replies, with designers' text in the language that the caller asked for."""

from functools import cache
from typing import Any

import msgspec
from litestar import Litestar, MediaType, Response
from litestar.response.base import ASGIResponse
from litestar.serialization import default_serializer

from puzzlery._base.languages import Translated
from puzzlery._base.web.rendering import VARIES_BY, AnyRequest, language_of


class ReplyInLanguage(Response[Any]):
    """The language is chosen only here, so readers of every language share one batched query."""

    def to_asgi_response(
        self, app: Litestar | None, request: AnyRequest, **options: Any
    ) -> ASGIResponse:
        if self.media_type == MediaType.JSON and not isinstance(self.content, bytes | str | None):
            self.content = _encoder(language_of(request)).encode(self.content)
            self.headers["Vary"] = VARIES_BY
        return super().to_asgi_response(app, request, **options)


@cache
def _encoder(language: str) -> msgspec.json.Encoder:
    def plain(value: Any) -> Any:
        if isinstance(value, Translated):
            return value.versions.get(language) or str(value)
        return default_serializer(value)

    return msgspec.json.Encoder(enc_hook=plain)
