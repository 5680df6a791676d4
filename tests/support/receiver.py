"""A server on loopback that receives webhooks."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]


class Receiver(ThreadingHTTPServer):
    """It answers with `status`, and waits first for as long as `answering` is clear."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.received, self.status, self.secret = [], 204, None
        self.answering = threading.Event()
        self.answering.set()

    def join(self, puzzlery, site, query=""):
        """Add it to the site, as a host would."""
        flags = "--json", "--database-url", site.settings.database_url
        # Playwright keeps a loop running in the main thread, where the command could not run.
        with ThreadPoolExecutor(1) as pool:
            printed = pool.submit(puzzlery, "webhooks", "add", self.url + query, *flags).result()
        added = json.loads(printed.stdout)
        self.secret = added["secret"]
        return added

    def note(self, received):
        self.received.append(received)

    def messages(self):
        """Raises if any is wrongly signed."""
        return [Webhook(self.secret).verify(each.body, each.headers) for each in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(length := int(self.headers["content-length"]))
        if len(body) < length:  # The sender was killed.
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.note(Received(self.path, headers, body))
        self.server.answering.wait()
        with suppress(ConnectionError):
            self.send_response(self.server.status)
            self.send_header("location", "/moved")
            self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving(kind=Receiver):
    with kind() as receiver:
        threading.Thread(target=receiver.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.answering.set()
            receiver.shutdown()
