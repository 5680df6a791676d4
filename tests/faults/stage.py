"""Real servers on a primary and its synchronous replica, with a proxy on every wire."""

import datetime as dt
import os
import shutil
import signal
from contextlib import ExitStack, closing, contextmanager

from faults.proxies import Proxy, caught
from puzzlery._base.paths import BUNDLED
from support.cluster import replicated_postgres
from support.served import launched, scratch_data
from support.sites import ADMIN_TOKEN, write_content

SERVERS = 2
# Of a transaction that has written a receipt.
_COMMIT = rb'(?is)"posted".*commit;?\0'
# PostgreSQL's word that a transaction, or a statement outside one, is durable.
_COMMITTED = rb"C....COMMIT\0"
_STORED = rb"C....(INSERT 0|SELECT) [1-9]\d*\0Z....I"
_MOVE = rb'"word"'
_WRITE = rb"POST /api/v1/plays/\d+/(moves|complete)"


def _board(name, **fields):
    return {"stableID": f"game-pond:{name}", "displayName": name, "formatString": "%@", **fields}


POND = {
    "leaderboards": [
        _board("points", deedID="points", subscoreExp="0 - time"),
        _board("time", deedID="time", order="Lower=better", filterExp="frogs > 0"),
        _board("week", deedID="points", rotation="Weekly", scoreTechnique="AggregateOfBest"),
        _board("frogs", deedID="frogs", rotation="AllTime", scoreTechnique="AggregateOfAll"),
    ],
    "puzzleAggregateStats": [
        {"stableID": "finishers", "valueExp": "(prior || 0) + 1"},
        {"stableID": "pace", "valueExp": "0.9 * (prior || time) + 0.1 * time"},
    ],
    "userAggregateStats": [
        {"stableID": "frogs", "deedID": "frogs"},
        {"stableID": "run", "valueExp": "deeds.frogs > 1 ? (prior || 0) + 1 : 0"},
    ],
    "siteStats": [{"stableID": "frogs", "displayName": "Frogs", "deedID": "frogs"}],
    "news": [{"stableID": "score", "displayName": "Score", "deedID": "points"}],
    "completionNotables": [{"notableName": "chorus", "valueExp": "frogs > 3"}],
}


class Stage:
    """Each fault calls `struck` at its moment, and returns once everything is running again."""

    def __init__(self, stack):
        self._stack = stack
        self._content = _content(stack.enter_context(scratch_data()) / "content")
        # Where it is about noon, so that the day does not change under the players.
        self.timezone = f"Etc/GMT{dt.datetime.now(dt.UTC).hour - 12:+d}"
        self.cluster = cluster = stack.enter_context(replicated_postgres(synchronous=True))
        nodes = cluster.primary, cluster.replica
        self._wires = [[self._proxy(node.port) for node in nodes] for _ in range(SERVERS)]
        self._every_wire = [wire for wires in self._wires for wire in wires]
        self.launched = []
        self._servers = [self._launch(place) for place in range(SERVERS)]
        self.doors = [self._proxy(server.port) for server in self._servers]
        self._wait_for_health()

    def kill_server(self, random, struck):
        place = random.randrange(SERVERS)
        process = self._servers[place].process
        with caught(self._wires[place], _COMMIT):
            struck()
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self._servers[place] = self._launch(place)
        self.doors[place].target_port = self._servers[place].port
        self._wait_for_health()

    def kill_postgres(self, _random, struck):
        with caught(self._every_wire, _COMMIT):
            struck()
            self.cluster.primary.kill()
        self.cluster.primary.start()
        self.cluster.wait_for_replica()
        self._wait_for_health()

    def promote_replica(self, _random, struck):
        with caught(self._every_wire, _COMMIT):
            struck()
            self.cluster.primary.kill()
        self.cluster.fail_over()
        self.cluster.rebuild_replica()
        self._wait_for_health()

    def cut_as_commit_is_sent(self, _random, struck):
        with caught(self._every_wire, _COMMIT):
            struck()

    def cut_reply_to_commit(self, _random, struck):
        with caught(self._every_wire, _COMMIT, _COMMITTED):
            struck()

    def cut_reply_to_move(self, _random, struck):
        with caught(self._every_wire, _MOVE, _STORED):
            struck()

    def cut_reply_to_client(self, _random, struck):
        with caught(self.doors, _WRITE, rb"^HTTP/1.1 200"):
            struck()

    def _proxy(self, port):
        return self._stack.enter_context(closing(Proxy(port)))

    def _launch(self, place):
        url = self.cluster.url
        for wire in self._wires[place]:
            url = url.replace(f"127.0.0.1:{wire.target_port}", f"127.0.0.1:{wire.port}")
        env = {
            "DATABASE_URL": url,
            "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN,
            "PUZZLERY_RATE_LIMITS": "off",
            "PUZZLERY_TIMEZONE": self.timezone,
        }
        server = launched("--content", self._content, "--workers", 1, env=env)
        self.launched.append(self._stack.enter_context(server))
        return self.launched[-1]

    def _wait_for_health(self):
        for server in self._servers:
            server.wait_for(server.is_healthy)


@contextmanager
def staged():
    with ExitStack() as stack:
        yield Stage(stack)


def _content(folder):
    write_content(folder, {"augmentations/pond.json": POND})
    for game in ("slidefive", "wardle"):
        shutil.copy(BUNDLED / f"augmentations/{game}.json", folder / "augmentations")
        if (variants := BUNDLED / "variants" / game).is_dir():
            shutil.copytree(variants, folder / "variants" / game)
    shutil.copytree(BUNDLED / "assets", folder / "assets")
    return folder
