"""What each worker has counted. Workers share theirs through a folder, since any may be asked."""

import asyncio
import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from puzzlery._features.operations.traffic import Traffic
from puzzlery._features.site import Site

SHARE_EVERY_SECONDS = 1.0
_STALE_SECONDS = 10


class Levels(msgspec.Struct):
    in_flight: int
    queues: dict[str, int]
    pools: dict[str, dict[str, int]]


class Reading(msgspec.Struct):
    taken_at: float
    requests: list[tuple[tuple[str, str, int], list[float]]]
    shed: int
    completions: int
    skips: int
    # How many batches there were of each size.
    batches: dict[int, int]
    # None once the worker has ended. Its counts stay, so that no total ever falls.
    levels: Levels | None


class Readings:
    def __init__(self, traffic: Traffic, folder: Path | None) -> None:
        self._traffic = traffic
        self._folder = folder
        self._name = f"{os.getpid()}-{time.time_ns()}.json"

    def of_all_workers(self, site: Site) -> list[Reading]:
        # Shared first, so that the next scrape, of whichever worker, sees no less than this one.
        readings = [self._share(site)]
        for path in self._folder.glob("*.json") if self._folder else ():
            if path.name != self._name:
                readings.append(msgspec.json.decode(path.read_bytes(), type=Reading))
                if readings[-1].taken_at < time.time() - _STALE_SECONDS:
                    readings[-1].levels = None
        return readings

    async def keep_sharing(self, site: Site) -> None:
        while self._folder:
            self._share(site)
            await asyncio.sleep(SHARE_EVERY_SECONDS)

    def _share(self, site: Site) -> Reading:
        reading = self._take(site)
        if self._folder:
            draft = (self._folder / self._name).with_suffix(".part")
            # A full disk should cost no more than fresh figures.
            with suppress(OSError):
                draft.write_bytes(msgspec.json.encode(reading))
                draft.replace(self._folder / self._name)
        return reading

    def _take(self, site: Site) -> Reading:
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
        return Reading(
            time.time(),
            list(traffic.requests.items()),
            traffic.shed,
            committer.completed,
            committer.skips,
            committer.batches,
            Levels(traffic.in_flight, queues, pools),
        )
