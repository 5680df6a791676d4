"""One process's requests, as plain counts. `metrics` gathers them when it is asked."""

from collections import defaultdict

# The upper ends of the ranges in which a request's time is counted.
SECONDS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0)
NO_ROUTE = "unmatched"


class Traffic:
    def __init__(self) -> None:
        self.in_flight = 0
        self.shed = 0
        # By method, route and status: a count for each range, one for longer, and the total time.
        self.requests: defaultdict[tuple[str, str, int], list[float]] = defaultdict(
            lambda: [0.0] * (len(SECONDS) + 2)
        )
