"""The real application on a real socket, in this process, so that a test can set its clock."""

import asyncio
import datetime as dt
import json
import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import asyncpg
import httpx
from granian.constants import Interfaces
from granian.server.embed import Server

from puzzlery._cli.demo import routes as demo
from puzzlery._cli.dev import routes as dev
from puzzlery._features.operations.prepare import prepare_site
from puzzlery._server import jobs
from puzzlery._server.app import create_app, with_middleware
from puzzlery.client import Client
from support.served import free_port, wait_until

ADMIN_TOKEN = "test-admin-token"
# A Wednesday.
NOON = dt.datetime(2025, 3, 12, 12, tzinfo=dt.UTC)

_spare_apps = defaultdict(list)


class Clock:
    """Each reading is a little later than the last, as with a real clock."""

    def __init__(self, now=NOON):
        self.now = now

    def __call__(self):
        self.now += dt.timedelta(microseconds=1)
        return self.now

    def advance(self, **amount):
        self.now += dt.timedelta(**amount)


class RunningSite:
    def __init__(self, settings, clock, app, loop, port):
        self.settings = settings
        self.clock = clock
        self.url = f"http://127.0.0.1:{port}"
        # A server may close a connection whose body it refused, just as the next request is sent.
        once = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.Client(base_url=self.url, timeout=60, verify=False, limits=once)
        self.app = app
        self._loop = loop
        self._clients = []
        self.admin = self.client(ADMIN_TOKEN)

    def client(self, token=None):
        self._clients.append(Client(self.url, token))
        return self._clients[-1]

    def player(self, name=None):
        client = self.client()
        client.id = client.join(name).id
        return client

    def api(self, method, path, who=None, **options):
        headers = {"Authorization": f"Bearer {who.token}"} if who else {}
        return self.http.request(method, f"/api/v1{path}", headers=headers, **options)

    def puzzle(self, game="demo", date="today", **front_matter):
        header = f"---\n{json.dumps(front_matter)}\n---\n" if front_matter else ""
        return self.admin.add_puzzle(game, header + "body\n", date).id

    def run(self, work):
        """Await `work(site)` on the server's own loop."""
        return asyncio.run_coroutine_threadsafe(work(self.app.state.site), self._loop).result(120)

    def sql(self, query, *arguments):
        return sql(self.settings.database_url, query, *arguments)

    def health(self):
        """None unless the site is healthy."""
        with suppress(httpx.TransportError):
            reply = self.http.get("/health")
            return reply.json() if reply.is_success else None

    def is_up(self):
        return (health := self.health()) and not health["preparing"]

    def close(self):
        for client in (self.http, *self._clients):
            client.close()


def new_app(settings, clock=None):
    """With the routes that `puzzlery demo` or `puzzlery dev` would add."""
    extensions = [demo.extension] * settings.simulated + [dev.extension] * bool(settings.developing)
    return create_app(settings, clock or Clock(), extensions=extensions)


@contextmanager
def _application(settings, clock):
    """Building its routes is most of a small site's start, so a stopped one is used again."""
    spare = _spare_apps[settings.simulated, settings.developing, settings.log_requests]
    app = spare.pop() if spare else new_app(settings, clock)
    app.state.settings, app.state.clock = settings, clock
    yield app
    spare.append(app)


@contextmanager
def running(settings, clock):
    with _application(settings, clock) as app, _served(app, settings, clock) as site:
        yield site


@contextmanager
def _served(app, settings, clock):
    loop = asyncio.new_event_loop()
    port = free_port()
    server = Server(with_middleware(app), port=port, interface=Interfaces.ASGI, log_enabled=False)
    in_own_thread(prepare_site(settings, to_serve=True, clock=clock))
    thread = threading.Thread(target=loop.run_until_complete, args=[server.serve()], daemon=True)
    thread.start()
    site = RunningSite(settings, clock, app, loop, port)
    try:
        wait_until(site.is_up)
        yield site
    finally:
        site.close()
        loop.call_soon_threadsafe(server.stop)
        thread.join(30)
        assert not thread.is_alive(), "The site has not stopped."


def leave_out_jobs(monkeypatch, *names):
    """For sites that start after this, so that a test can take those jobs' steps itself."""
    all_jobs = jobs.all_jobs

    def other_jobs(*parts):
        every = all_jobs(*parts)
        assert set(names) <= {job.name for job in every}
        return [job for job in every if job.name not in names]

    monkeypatch.setattr(jobs, "all_jobs", other_jobs)


def in_own_thread(coroutine):
    """Playwright keeps a loop running in the main thread, where asyncio.run would refuse."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def sql(url, query, *arguments):
    async def fetch():
        connection = await asyncpg.connect(url)
        try:
            await connection.set_type_codec(
                "jsonb", schema="pg_catalog", encoder=json.dumps, decoder=json.loads
            )
            return [tuple(row) for row in await connection.fetch(query, *arguments)]
        finally:
            await connection.close()

    return in_own_thread(fetch())


def write_content(folder, files):
    """Each value is bytes, or data to be written as JSON."""
    for path, value in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(
            value if isinstance(value, bytes) else json.dumps(value).encode()
        )
    return folder


def deeds(**values):
    return [{"id": name.replace("_", "-"), "value": value} for name, value in values.items()]


def finish(player, puzzle_id, *more, solved=True, **values):
    return player.complete(player.play(puzzle_id).id, [*deeds(**values), *more], solved=solved)


def board(name="points", **fields):
    value = {} if "valueExp" in fields else {"deedID": "points"}
    stable_id = f"game-demo:{name}"
    return {"stableID": stable_id, "displayName": name, "formatString": "%@", **value, **fields}


def standings(leaderboard):
    return [(entry.rank, entry.player.name, entry.value) for entry in leaderboard.entries]
