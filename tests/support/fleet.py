"""Three `puzzlery serve` processes behind nginx, on a primary and its replica."""

import datetime as dt
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from support.cluster import replicated_postgres
from support.nginx import proxy_for
from support.served import free_port, launched
from support.sites import ADMIN_TOKEN, write_content

_SHIFTED_PUZZLERY = (sys.executable, str(Path(__file__).with_name("shifted_puzzlery.py")))


class Visitor(httpx.Client):
    """A plain client, which never sends a request again."""

    def ask(self, method, path, body=None, **options):
        """The JSON of an API call that must succeed."""
        reply = self.request(method, f"/api/v1{path}", json=body, **options)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def join(self):
        guest = self.ask("POST", "/players", {})
        self.headers["Authorization"] = f"Bearer {guest['token']}"
        return guest

    def start(self, game):
        """The path of a play of today's puzzle."""
        puzzles = self.ask("GET", "/dailies/today")["puzzles"]
        [puzzle] = [each["id"] for each in puzzles if each["game"] == game]
        return f"/plays/{self.ask('POST', f'/puzzles/{puzzle}/play')['id']}"


class Fleet:
    def __init__(self, stack, folder, files):
        self._stack = stack
        # Every request that a visitor has sent to nginx.
        self.proxied = []
        self._shift = folder / "clock-shift"
        self._content = write_content(folder / "content", files)
        self.begin_day(dt.datetime.now(dt.UTC).date())
        self.database = stack.enter_context(replicated_postgres(synchronous=True))
        # Together, on an empty database.
        self.servers = [self._launch(free_port()) for _ in range(3)]
        for server in self.servers:
            _wait_until_ready(server)
        self.ports = [server.port for server in self.servers]
        self.proxy = stack.enter_context(proxy_for(self.ports, folder))
        self.admin = self.visitor(token=ADMIN_TOKEN)

    def begin_day(self, date):
        """Set every server's clock to the start of that day, from where it runs on."""
        self.today = date
        shift = dt.datetime.combine(date, dt.time(), dt.UTC) - dt.datetime.now(dt.UTC)
        draft = self._shift.with_suffix(".new")
        draft.write_text(str(shift.total_seconds()))
        draft.replace(self._shift)

    def visitor(self, address="127.0.0.1", *, token=None):
        """One who comes through nginx, from that loopback address."""
        visitor = Visitor(
            base_url=self.proxy.url,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            transport=httpx.HTTPTransport(verify=self.proxy.trust, local_address=address),
            timeout=60,
            event_hooks={"request": [self._note]},
        )
        return self._stack.enter_context(visitor)

    def start_again(self, place):
        self.servers[place] = self._launch(self.ports[place])
        _wait_until_ready(self.servers[place])

    def _note(self, request):
        if request.url.scheme == "https":
            self.proxied.append(request)

    def _launch(self, port):
        env = {
            "CLOCK_SHIFT": self._shift,
            "DATABASE_URL": self.database.url,
            "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN,
        }
        flags = (
            *("--port", port, "--content", self._content),
            *("--replica-url", self.database.url.replace("=primary", "=prefer-standby")),
            *("--trusted-proxies", "127.0.0.1"),
        )
        return self._stack.enter_context(launched(*flags, env=env, command=_SHIFTED_PUZZLERY))


def _wait_until_ready(server):
    server.wait_for(lambda: "is serving at" in server.output and server.is_healthy())


@contextmanager
def running_fleet(folder, files):
    with ExitStack() as stack:
        yield Fleet(stack, folder, files)
