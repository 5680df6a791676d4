"""What answers at the site's address while its database is being upgraded.

Without it `/live` would fail, and a supervisor that restarts the server for that would never let a
long upgrade end.
"""

import html
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from puzzlery._base.languages import english_json, preferred_language
from puzzlery._base.web.text import Text
from puzzlery._base.wire.problems import ProblemDetails
from puzzlery._server.address import Address
from puzzlery._server.problems import MEDIA_TYPE

_DETAIL = "The site's database is being upgraded."
_PLAIN = "text/plain; charset=utf-8"
_HTML = "text/html; charset=utf-8"
# Plain text would be too small to read on a phone. No stylesheet is served yet, so none is linked.
_PAGE = """<!doctype html>
<html lang="{language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{message}</title>
<style>
main {{ max-width: 24em; margin: 25vh auto 0; padding: 1em; font: 1.25rem/1.5 system-ui }}
</style>
<main>{message}</main>
</html>
"""
_RETRY_SECONDS = 5
_POLL_SECONDS = 0.05
_MOST_DRAINED_BYTES = 2**20


class _Handler(BaseHTTPRequestHandler):
    timeout = 10

    def handle(self) -> None:
        # A caller may leave at any time.
        with suppress(OSError):
            super().handle()

    def answer(self) -> None:
        # Closing a connection that has unread bytes may lose the reply.
        with suppress(ValueError):
            length = int(self.headers.get("Content-Length", 0))
            self.rfile.read(max(0, min(length, _MOST_DRAINED_BYTES)))
        # The site may be under a path.
        if self.path.partition("?")[0].endswith("/live"):
            self._send(HTTPStatus.OK, _PLAIN, b"alive\n")
            return
        status = HTTPStatus.SERVICE_UNAVAILABLE
        language = preferred_language(self.headers.get("Accept-Language", ""))
        message = Text(language)("problem.upgrading")
        if "text/html" in self.headers.get("Accept", ""):
            page = _PAGE.format(language=language, message=html.escape(message))
            self._send(status, _HTML, page.encode())
        else:
            problem = ProblemDetails("about:blank", status.phrase, status, _DETAIL, message=message)
            self._send(status, MEDIA_TYPE, english_json(problem))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer  # noqa: N815

    def _send(self, status: HTTPStatus, media_type: str, body: bytes) -> None:
        self.send_response_only(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        if status != HTTPStatus.OK:
            self.send_header("Retry-After", str(_RETRY_SECONDS))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """A path may hold an invitation, so none is logged."""


@contextmanager
def standing_by(address: Address) -> Iterator[None]:
    """Meanwhile `/live` is 200, and everything else is 503."""

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in address.ip else socket.AF_INET
        request_queue_size = 1024

    with Server((address.ip, address.port), _Handler) as server:
        threading.Thread(target=server.serve_forever, args=[_POLL_SECONDS], daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
