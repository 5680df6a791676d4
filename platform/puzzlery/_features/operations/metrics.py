"""The workers' snapshots, added up as Prometheus metrics."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector, CollectorRegistry

from puzzlery._features.operations.traffic import SECONDS
from puzzlery._features.operations.worker_metrics import Gauges, Snapshot

MEDIA_TYPE = "text/plain; version=0.0.4"
_BATCH_SIZES = (1, 2, 5, 10, 20, 50, 100, float("inf"))


def exposition(snapshots: Sequence[Snapshot]) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Totals(snapshots))
    return generate_latest(registry)


class _Totals(Collector):
    def __init__(self, snapshots: Sequence[Snapshot]) -> None:
        self._snapshots = snapshots

    def collect(self) -> Iterator[Metric]:
        yield from _requests(self._snapshots)
        yield from _commits(self._snapshots)
        yield from _gauges([each.gauges for each in self._snapshots if each.gauges])


def _requests(snapshots: Sequence[Snapshot]) -> Iterator[Metric]:
    answered: defaultdict[tuple[str, ...], float] = defaultdict(float)
    times: dict[tuple[str, str], list[float]] = {}
    for snapshot in snapshots:
        for (method, route, status), counts in snapshot.requests:
            answered[method, route, str(status)] += sum(counts[:-1])
            before = times.get((method, route), [0.0] * len(counts))
            times[method, route] = [a + b for a, b in zip(before, counts, strict=True)]
    requests = CounterMetricFamily(
        "puzzlery_requests", "Requests answered.", labels=["method", "route", "status"]
    )
    for labels, count in sorted(answered.items()):
        requests.add_metric(labels, count)
    yield requests
    seconds = HistogramMetricFamily(
        "puzzlery_request_seconds", "Time taken to answer.", labels=["method", "route"]
    )
    for labels, (*counts, total) in sorted(times.items()):
        ends = [*map(str, SECONDS), "+Inf"]
        seconds.add_metric(labels, list(zip(ends, accumulate(counts), strict=True)), total)
    yield seconds
    shed = sum(each.shed for each in snapshots)
    yield CounterMetricFamily("puzzlery_requests_shed", "Requests turned away unread.", shed)


def _commits(snapshots: Sequence[Snapshot]) -> Iterator[Metric]:
    completions = sum(each.completions for each in snapshots)
    yield CounterMetricFamily("puzzlery_completions", "Plays completed.", completions)
    skips = sum(each.skips for each in snapshots)
    yield CounterMetricFamily("puzzlery_skips", "Augmentations that a play skipped.", skips)
    batches = [pair for each in snapshots for pair in each.batches.items()]
    yield HistogramMetricFamily(
        "puzzlery_batch_size",
        "Completions that shared a commit.",
        buckets=[
            (str(float(end)).replace("inf", "+Inf"), sum(n for size, n in batches if size <= end))
            for end in _BATCH_SIZES
        ],
        sum_value=sum(size * n for size, n in batches),
    )


def _gauges(workers: Sequence[Gauges]) -> Iterator[Metric]:
    yield GaugeMetricFamily("puzzlery_workers", "Worker processes.", len(workers))
    in_flight = sum(each.in_flight for each in workers)
    yield GaugeMetricFamily("puzzlery_requests_in_flight", "Requests in progress.", in_flight)
    depths: Counter[str] = Counter()
    uses: Counter[tuple[str, str]] = Counter()
    for worker in workers:
        depths.update(worker.queues)
        for pool, usage in worker.pools.items():
            uses.update({(pool, state): count for state, count in usage.items()})
    queues = GaugeMetricFamily("puzzlery_queue_depth", "Work in a queue.", labels=["queue"])
    for name, depth in depths.items():
        queues.add_metric([name], depth)
    yield queues
    pools = GaugeMetricFamily(
        "puzzlery_pool_connections", "Use of the database's pools.", labels=["pool", "state"]
    )
    for labels, count in uses.items():
        pools.add_metric(labels, count)
    yield pools
