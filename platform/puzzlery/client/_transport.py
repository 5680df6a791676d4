"""Requests, retries and errors."""

import time
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cache
from http import HTTPStatus
from typing import Any, TypeVar, cast
from urllib.parse import quote

import httpx
import msgspec

from puzzlery._base.wire.problems import Problem, ProblemDetails
from puzzlery.client._saving import Destination, saving

T = TypeVar("T")

_RETRY_AFTER_SECONDS = (0.2, 1.0, 3.0)
_PASSING = frozenset(
    {HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT}
)


class ApiError(Exception):
    """The site refused or failed. `status` is None if it could not be reached.

    `problems` has the lines of a refused file, and `retry_after` the seconds to wait, if any.
    `message` is what to show a player, in the client's language. With the code `entitlement`,
    `link` is where to subscribe.
    """

    def __init__(
        self,
        status: int | None,
        detail: str,
        field: str | None = None,
        code: str | None = None,
        *,
        problems: Sequence[Problem] = (),
        retry_after: int | None = None,
        message: str | None = None,
        link: str | None = None,
    ) -> None:
        super().__init__(detail if status is None else f"{status}: {detail}")
        self.status = status
        self.detail = detail
        self.message = message or detail
        self.link = link
        self.field = field
        self.code = code
        self.problems = list(problems)
        self.retry_after = retry_after


# Loading them takes far longer than a request, so clients share them.
_trusted_certificates = cache(httpx.create_ssl_context)


class Transport:
    def __init__(self, url: str, token: str | None, timeout: float, language: str | None) -> None:
        self.token = token
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/')}/api/v1",
            headers={"Accept-Language": language} if language else None,
            timeout=timeout,
            verify=_trusted_certificates(),
        )

    def close(self) -> None:
        self._http.close()

    def call(
        self,
        method: str,
        path: str,
        reply: type[T],
        *,
        query: Mapping[str, object] | None = None,
        body: object = None,
        repeatable: bool = True,
    ) -> T:
        """A request that is safe to repeat is retried through a short outage."""
        request = self._request(method, path, query or {}, body)
        response = self._send(request, repeatable=repeatable)
        return cast(T, response.content) if reply is bytes else _decode(response, reply)

    def download(
        self, method: str, path: str, to: Destination, query: Mapping[str, object], body: object
    ) -> httpx.Headers:
        """Once the file has begun, nothing is retried."""
        request = self._request(method, path, query, body)
        with saving(to) as file, closing(self._send(request, stream=True)) as response:
            if "Content-Disposition" not in response.headers:
                raise _stranger(response)
            try:
                for chunk in response.iter_bytes():
                    file.write(chunk)
            except httpx.TransportError as error:
                raise ApiError(None, f"The download was cut short: {error}") from error
        return response.headers

    def _request(
        self, method: str, path: str, query: Mapping[str, object], body: object
    ) -> httpx.Request:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        content: Any = body
        if body is not None and not isinstance(body, bytes):
            content = msgspec.json.encode(body)
            headers["Content-Type"] = "application/json"
        params = {name: str(value) for name, value in query.items() if value is not None}
        return self._http.build_request(
            method, path, params=params, content=content, headers=headers
        )

    def _send(
        self, request: httpx.Request, *, repeatable: bool = True, stream: bool = False
    ) -> httpx.Response:
        for pause in _RETRY_AFTER_SECONDS if repeatable else ():
            try:
                return self._send_once(request, stream)
            except ApiError as error:
                if error.status is not None and error.status not in _PASSING:
                    raise
            time.sleep(pause)
        return self._send_once(request, stream)

    def _send_once(self, request: httpx.Request, stream: bool) -> httpx.Response:
        try:
            response = self._http.send(request, stream=stream)
            if response.is_success:
                return response
            response.read()
        except httpx.TransportError as error:
            raise ApiError(None, f"Cannot reach {self._http.base_url}: {error}") from error
        problem = _decode(response, ProblemDetails)
        wait = response.headers.get("Retry-After", "")
        raise ApiError(
            problem.status,
            problem.detail,
            problem.field,
            problem.code,
            problems=problem.problems or (),
            retry_after=int(wait) if wait.isdecimal() else None,
            message=problem.message,
            link=problem.link,
        )


class Calls:
    """What each of the client's groups of methods is built on."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._call = transport.call


def segment(value: object) -> str:
    return quote(str(value), safe=":")


def _decode(response: httpx.Response, reply: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content or b"null", type=reply)
    except msgspec.DecodeError:
        raise _stranger(response) from None


def _stranger(response: httpx.Response) -> ApiError:
    detail = f"{response.request.url} did not answer as a Puzzlery site does."
    return ApiError(response.status_code, detail)
