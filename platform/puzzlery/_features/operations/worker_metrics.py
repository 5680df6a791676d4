"""What each worker has counted. They share it through a folder, since any may be scraped."""

import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlery._features.operations.traffic import Traffic
from puzzlery._features.site import Site

_STALE_SECONDS = 10


class Gauges(msgspec.Struct):
    in_flight: int
    queues: dict[str, int]
    pools: dict[str, dict[str, int]]


class Snapshot(msgspec.Struct):
    taken_at: float
    requests: list[tuple[tuple[str, str, int], list[float]]]
    shed: int
    completions: int
    skips: int
    # How many batches there were of each size.
    batches: dict[int, int]
    # None once the worker has ended. Its counts stay, so that no total ever falls.
    gauges: Gauges | None


class WorkerMetrics:
    def __init__(self, traffic: Traffic, folder: Path | None) -> None:
        self._traffic = traffic
        self._folder = folder
        self._name = f"{os.getpid()}-{time.time_ns()}.json"

    def of_all_workers(self, site: Site) -> list[Snapshot]:
        # Write ours first, so that a later scrape of another worker never shows a lower count.
        snapshots = [self._share(site)]
        for path in self._folder.glob("*.json") if self._folder else ():
            if path.name != self._name:
                snapshots.append(msgspec.json.decode(path.read_bytes(), type=Snapshot))
                if snapshots[-1].taken_at < time.time() - _STALE_SECONDS:
                    snapshots[-1].gauges = None
        return snapshots

    async def step(self, site: Site) -> None:
        if self._folder:
            self._share(site)

    def _share(self, site: Site) -> Snapshot:
        snapshot = self._take(site)
        if self._folder:
            draft = (self._folder / self._name).with_suffix(".part")
            # On a full disk the other workers see older figures, and nothing else goes wrong.
            with suppress(OSError):
                draft.write_bytes(msgspec.json.encode(snapshot))
                draft.replace(self._folder / self._name)
        return snapshot

    def _take(self, site: Site) -> Snapshot:
        traffic, committer, lanes = self._traffic, site.committer, site.workers
        queues = {
            "completions": committer.waiting,
            "moves": lanes.quick.waiting,
            "thinking": lanes.slow.waiting,
            "tools": lanes.tools.waiting,
            "long_polls": site.long_polls.waiting,
            "word_reports": site.reporter.waiting,
        }
        pools = {"main": site.database.usage(), "analysts": site.analysts_database.usage()}
        return Snapshot(
            time.time(),
            list(traffic.requests.items()),
            traffic.shed,
            committer.completed,
            committer.skips,
            committer.batches,
            Gauges(traffic.in_flight, queues, pools),
        )
