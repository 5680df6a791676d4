"""What a publisher adds to the sample site: an identity, readers and a webhook."""

import json
import threading
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
from joserfc import jwt
from joserfc.jwk import OctKey

from hold_release.release import HANDOFF_SECRET, wait_until
from hold_release.sample_site.puzzles import report, sums
from hold_release.sample_site.sample import Json, Sample
from puzzlery.client import Client

_IDENTITY = {
    "name": {"en": "Harbour Puzzles", "ru": "Головоломки гавани"},
    "logo": "assets/harbour.svg",
    "links": [{"label": "About the harbour", "url": "/pages/harbour"}],
    "access": {"archive": "subscriber"},
}
_PAGE = "A simulated site, held with its release."
_LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'


def add_identity(sample: Sample) -> Json:
    """Returns the new page, with the texts and pictures that it must show."""
    # The built-in file has comments, so it is edited as text.
    built_in = sample.admin.read_file("site.json").decode()
    fields = json.dumps(_IDENTITY, ensure_ascii=False)[1:-1]
    sample.admin.save_files(
        {
            "site.json": built_in.replace('"games":', f'{fields},\n  "games":', 1),
            "pages/harbour.md": f"# The harbour\n\n{_PAGE}\n",
            "assets/harbour.svg": _LOGO,
        }
    )
    sample.admin.deploy(message="Give the site an identity")
    return {
        "path": "/pages/harbour",
        "texts": [_PAGE, "Harbour Puzzles", "About the harbour"],
        "assets": {"harbour.svg": _LOGO},
    }


def add_reader(sample: Sample) -> None:
    """Hal is a subscriber, who signs in through the publisher's own login."""
    _hand_off(sample, "Hal", {"sub": "reader-8", "entitlements": ["subscriber"]})


def welcome_imported_reader(sample: Sample) -> None:
    """Flo opens Today with a long imported streak, so the site stores a streak mark."""
    _hand_off(sample, "Flo", {"sub": "u17"})
    headers = {"Authorization": f"Bearer {sample.players['Flo']['token']}"}
    httpx.get(sample.site.url, headers=headers, timeout=60).raise_for_status()


def _hand_off(sample: Sample, name: str, claims: Json) -> None:
    # Nearly the longest that is allowed, so that a slow test can still sign in with it.
    claims = claims | {"name": name, "exp": int(time.time()) + 3500}
    token = jwt.encode({"alg": "HS256"}, claims, OctKey.import_key(HANDOFF_SECRET))
    sample.clients[name] = client = Client(sample.site.url)
    player_id = client.hand_off(token).id
    sample.players[name] = {"id": player_id, "token": client.token, "handOff": token}


def add_webhook(sample: Sample) -> Json:
    """It has one message delivered, and is then paused with the next, so it sends no more."""
    hal = sample.clients["Hal"]
    with HTTPServer(("127.0.0.1", 0), _Receiver) as receiver:
        threading.Thread(target=receiver.serve_forever, daemon=True).start()
        try:
            url = f"http://127.0.0.1:{receiver.server_port}/held"
            added = json.loads(sample.site.run("webhooks", "add", url, "--json"))
            report(hal, sample.puzzles["first sums"], sums(100))
            wait_until(lambda: sample.admin.deliveries(status="delivered").deliveries)
            receiver.RequestHandlerClass = _GoneReceiver
            report(hal, sample.puzzles["second sums"], sums(200))
            wait_until(lambda: sample.admin.webhooks()[0].paused_for)
        finally:
            receiver.shutdown()
    messages = sample.admin.deliveries().deliveries
    return {
        "url": url,
        "secret": added["secret"],
        "messages": [[each.message_id, each.body, each.status] for each in reversed(messages)],
    }


class _Receiver(BaseHTTPRequestHandler):
    status = HTTPStatus.NO_CONTENT

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.status)
        self.end_headers()


class _GoneReceiver(_Receiver):
    status = HTTPStatus.GONE
