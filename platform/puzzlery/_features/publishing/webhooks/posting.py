"""One attempt to deliver one message. This is the only place that reaches a receiver."""

import asyncio
import ssl
from functools import cache
from importlib.metadata import version
from typing import NamedTuple

import httpx
from standardwebhooks.webhooks import Webhook

from puzzlery._base.calendar import system_clock
from puzzlery._base.errors import InvalidError
from puzzlery._base.wire.webhooks import Delivery
from puzzlery._catalog.webhooks.store import Receiver

ANSWER_SECONDS = 10.0
MAX_URL_CHARACTERS = 2_000
_MOST_BYTES_READ = 64 * 1024
_USER_AGENT = f"Puzzlery/{version('puzzlery')}"


class Answer(NamedTuple):
    # None if the receiver gave no answer.
    status: int | None
    # For admins. It quotes neither the address nor the reply, which may hold secrets.
    outcome: str

    @property
    def is_success(self) -> bool:
        return self.status is not None and httpx.codes.is_success(self.status)


def checked_url(text: str) -> str:
    text = text.strip()
    if len(text) > MAX_URL_CHARACTERS:
        raise InvalidError(f"URL: it may have {MAX_URL_CHARACTERS:,} characters at most.")
    try:
        url = httpx.URL(text)
        is_usable = url.scheme in ("http", "https") and bool(url.host) and " " not in text
    except (httpx.InvalidURL, UnicodeError) as error:
        raise InvalidError(f"URL: {error}") from None
    if not is_usable or not (url.port is None or 0 < url.port < 2**16):
        raise InvalidError("URL: give a whole address, such as https://example.com/hooks/puzzles.")
    return str(url)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def new_client() -> httpx.AsyncClient:
    # Loading the certificates is slow enough to hold up players' requests.
    verify = await asyncio.to_thread(_certificates)
    return httpx.AsyncClient(verify=verify, follow_redirects=False, timeout=None)


async def post(client: httpx.AsyncClient, receiver: Receiver, delivery: Delivery) -> Answer:
    now = system_clock()
    signature = Webhook(receiver.secret).sign(delivery.message_id, now, delivery.body)
    headers = {
        "content-type": "application/json",
        "user-agent": _USER_AGENT,
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": signature,
    }
    status, failure = None, ""
    try:
        # One deadline for it all. httpx's own would start again with each byte that trickles in.
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            client.stream("POST", receiver.url, content=delivery.body, headers=headers) as reply,
        ):
            status = reply.status_code
            # A connection can be used again only if its reply was read.
            async for _ in reply.aiter_raw():
                if reply.num_bytes_downloaded > _MOST_BYTES_READ:
                    break
    except TimeoutError:
        failure = f"No answer in {ANSWER_SECONDS:g} seconds"
    except httpx.ConnectError as error:
        failure = f"Could not connect: {error}"
    # httpx parses a redirect's address even though it will not follow it.
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, OSError) as error:
        failure = f"No usable answer ({type(error).__name__})"
    if status is None:
        return Answer(None, failure)
    is_redirect = httpx.codes.is_redirect(status)
    return Answer(status, f"HTTP {status}" + (", and redirects are not followed" * is_redirect))
