"""Real servers on a primary and its synchronous replica, with a proxy on every wire."""

import datetime as dt
import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, closing, contextmanager

from standardwebhooks import Webhook

from faults.proxies import Proxy, caught
from puzzlery._base.paths import BUNDLED
from support.cluster import replicated_postgres
from support.receiver import Receiver, receiving
from support.served import PUZZLERY, environment, launched, scratch_data
from support.sites import ADMIN_TOKEN, write_content

SERVERS = 2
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


class _CheckingReceiver(Receiver):
    def note(self, received):
        """A signature lasts five minutes, so it is checked now. A wrong one gets no answer."""
        Webhook(self.secret).verify(received.body, received.headers)
        super().note(received)


class Stage:
    """Each fault calls `struck` at its target, and returns once everything is running again."""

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
        self.receiver = stack.enter_context(receiving(_CheckingReceiver))
        added = self.puzzlery("webhooks", "add", self.receiver.url, "--json")
        self.receiver.secret = json.loads(added)["secret"]

    def puzzlery(self, *arguments):
        """What the command prints."""
        env = environment({"DATABASE_URL": self.cluster.url, "PUZZLERY_TIMEZONE": self.timezone})
        command = [*PUZZLERY, *arguments]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
        assert done.stdout, done.stderr
        return done.stdout

    def kill_server(self, target, struck):
        with caught(self._every_wire, target.request) as wire:
            place = next(place for place in range(SERVERS) if wire in self._wires[place])
            process = self._servers[place].process
            struck()
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        self._servers[place] = self._launch(place)
        self.doors[place].target_port = self._servers[place].port
        self._wait_for_health()

    def kill_postgres(self, target, struck):
        with caught(self._every_wire, target.request):
            struck()
            self.cluster.primary.kill()
        self.cluster.primary.start()
        self.cluster.wait_for_replica()
        self._wait_for_health()

    def promote_replica(self, target, struck):
        with caught(self._every_wire, target.request):
            struck()
            self.cluster.primary.kill()
        self.cluster.fail_over()
        self.cluster.rebuild_replica()
        self._wait_for_health()

    def cut_before_commit(self, target, struck):
        with caught(self._every_wire, target.request, is_lost=True):
            struck()

    def cut_as_commit_is_sent(self, target, struck):
        with caught(self._every_wire, target.request):
            struck()

    def cut_reply_to_commit(self, target, struck):
        with caught(self._every_wire, target.request, target.reply):
            struck()

    def cut_reply_to_client(self, _target, struck):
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
    write_content(
        folder,
        {"augmentations/pond.json": POND, "augmentations/crossword.json": {"refereed": True}},
    )
    for game in ("slidefive", "wardle"):
        shutil.copy(BUNDLED / f"augmentations/{game}.json", folder / "augmentations")
        if (variants := BUNDLED / "variants" / game).is_dir():
            shutil.copytree(variants, folder / "variants" / game)
    shutil.copytree(BUNDLED / "assets", folder / "assets")
    return folder
