"""A short way to the handlers that every player calls at once, those marked `busy`.

Litestar's general machinery costs more than these handlers do. An ordinary request gets the same
guard, handler and errors from here. Any other is left to Litestar, which also words its refusal.
"""

import re
from collections.abc import Awaitable
from typing import Any
from urllib.parse import parse_qsl

import msgspec
from litestar import Litestar
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute
from litestar.serialization import encode_json

from puzzlery._base.files.machine_json import decode_json
from puzzlery._features.request import SiteRequest
from puzzlery._server.access import guard
from puzzlery._server.problems import send_problem

_PATH_PARAMETER = re.compile(r"\{(\w+):(int|str)\}")
_PATTERNS = {"int": "[1-9][0-9]{0,14}", "str": "[^/]+"}
_PLAIN_HOST = re.compile(rb"[\w.:\[\]-]*")
_JSON = b"content-type", b"application/json"


class Shortcut:
    def __init__(self, app: Litestar) -> None:
        self._litestar = app.asgi_handler
        self._routes: dict[str, list[_Route]] = {}
        for route in app.routes:
            for handler in route.route_handlers if isinstance(route, HTTPRoute) else ():
                if handler.opt.get("busy"):
                    [method] = handler.http_methods
                    self._routes.setdefault(method, []).append(_Route(route.path, handler))

    def __call__(self, scope: Any, receive: Any, send: Any) -> Awaitable[None]:
        for route in self._routes.get(scope.get("method"), ()):
            if match := route.pattern.fullmatch(scope["path"]):
                arguments = route.arguments(match.groupdict(), scope["query_string"])
                length = route.body_length(scope["headers"])
                if arguments is not None and length is not None:
                    scope["path_params"] = match.groupdict()
                    return route.answer(SiteRequest(scope, receive, send), arguments, length)
        return self._litestar(scope, receive, send)


class _Route:
    def __init__(self, path: str, handler: HTTPRouteHandler) -> None:
        self._handler = handler
        self._template = _PATH_PARAMETER.sub(r"{\1}", path)
        self.pattern = re.compile(
            _PATH_PARAMETER.sub(lambda part: f"(?P<{part[1]}>{_PATTERNS[part[2]]})", path)
        )
        parameters = handler.parsed_fn_signature.parameters
        self._body_type: Any = parameters["data"].annotation if "data" in parameters else None
        self._most_bytes = handler.resolve_request_max_body_size() or 0
        fields = [
            field
            for field in msgspec.structs.fields(handler.signature_model)
            if field.name not in ("request", "data")
        ]
        self._parameters = msgspec.defstruct(
            "Parameters",
            [(field.name, field.type, field.default) for field in fields],
            rename=lambda name: getattr(parameters[name].kwarg_definition, "name", None),
            kw_only=True,
        )

    def arguments(self, given: dict[str, str], query: bytes) -> dict[str, Any] | None:
        """None if one is repeated or does not fit."""
        if query:
            pairs = [*given.items(), *parse_qsl(query.decode("latin-1"), keep_blank_values=True)]
            if len(given := dict(pairs)) < len(pairs) or not query.isascii():
                return None
        try:
            return msgspec.structs.asdict(msgspec.convert(given, self._parameters, strict=False))
        except msgspec.ValidationError:
            return None

    def body_length(self, headers: list[tuple[bytes, bytes]]) -> int | None:
        """None if the host is odd, or the body is missing, unannounced or too large."""
        length = 0
        for name, value in headers:
            if name == b"content-length":
                length = int(value)
            elif name == b"host" and not _PLAIN_HOST.fullmatch(value):
                return None
        if self._body_type is None:
            return 0
        return length if 0 < length <= self._most_bytes else None

    async def answer(self, request: SiteRequest, arguments: dict[str, Any], length: int) -> None:
        scope: Any = request.scope
        send: Any = request.send
        scope["route_handler"], scope["path_template"] = self._handler, self._template
        try:
            await guard(request)
            if length:
                arguments["data"] = decode_json(await _body(request, length), self._body_type)
            body = encode_json(await self._handler.fn(request=request, **arguments))
        except Exception as error:
            await send_problem(request, error)
            return
        headers = [_JSON, (b"content-length", b"%d" % len(body))]
        status = self._handler.status_code
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


async def _body(request: SiteRequest, length: int) -> bytes:
    body = b""
    while len(body) < length:
        message: Any = await request.receive()
        body += message["body"]
        if not message.get("more_body"):
            break
    return body
