"""The processor time of a whole visit, in the server and in PostgreSQL.

Each version serves its own built-in content, so Today has eleven games here. A new simulated player
opens Today and the play page, starts a Slidefive, solves it in six moves and opens a board. The
second figure adds the finish screen. Visitors come one at a time, so no requests share a batch.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack
from itertools import count
from typing import NamedTuple

import asyncpg
import httpx
from crowd import Players
from load import processor_seconds
from speed import GAMES
from versions import Figure, Pair, Served, middle_round

ROUNDS, VISITS = 7, 100
BODY, _MISSES = GAMES["slidefive"]
GUESSES = [*_MISSES.split()[:5], "crane"]
TARGET = 0.7


class Contender(NamedTuple):
    site: Served
    browser: httpx.Client
    puzzle_id: int
    players: Iterator[int]

    def visit(self, *, sees_finish: bool) -> None:
        headers = {"Authorization": f"Bearer {next(self.players)}"}

        def send(method: str, path: str, body: object = None) -> httpx.Response:
            return self.browser.request(method, path, headers=headers, json=body).raise_for_status()

        send("GET", "/")
        send("GET", f"/play/{self.puzzle_id}")
        play_id = send("POST", f"/api/v1/puzzles/{self.puzzle_id}/play").json()["id"]
        for index, word in enumerate(GUESSES):
            move = {"index": index, "move": {"word": word}}
            reply = send("POST", f"/api/v1/plays/{play_id}/moves", move)
        if reply.json()["status"] != "complete":
            raise SystemExit(f"The last guess did not end the play: {reply.text}")
        if sees_finish:
            send("GET", f"/internal/plays/{play_id}/results")
        send("GET", "/leaderboards/game-slidefive:points")

    def cost(self, postgres_pid: int, *, sees_finish: bool = True) -> float:
        """Milliseconds for each visit."""
        pids = self.site.server.pid, postgres_pid
        before = sum(map(processor_seconds, pids))
        for _ in range(VISITS):
            self.visit(sees_finish=sees_finish)
        return (sum(map(processor_seconds, pids)) - before) / VISITS * 1e3


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    async with AsyncExitStack() as stack:
        contenders = []
        for version in pair.both:
            site = stack.enter_context(pair.serving(version, version.folder))
            browser = httpx.Client(base_url=site.server.url, trust_env=False, timeout=60)
            puzzle_id = site.add_puzzle("slidefive", BODY)
            contenders.append(Contender(site, stack.enter_context(browser), puzzle_id, count(1)))
            connection = await asyncpg.connect(site.database_url)
            stack.push_async_callback(connection.close)
            players, how_many = Players(connection), (2 * ROUNDS + 2) * VISITS
            await players.add(how_many, how_many)
            # The first visitors fill the caches and the boards, and the next ones the new plans.
            contenders[-1].cost(pair.postgres_pid)
            await players.settle()
            contenders[-1].cost(pair.postgres_pid)

        def costs(*, sees_finish: bool) -> tuple[float, float]:
            rounds = [
                [each.cost(pair.postgres_pid, sees_finish=sees_finish) for each in contenders]
                for _ in range(ROUNDS)
            ]
            return middle_round(*zip(*rounds, strict=True))

        then, now = costs(sees_finish=False)
        yield Figure("A whole visit", then, now, "ms", f"at most {TARGET}", now <= TARGET * then)
        yield Figure("A visit with the finish screen", *costs(sees_finish=True), "ms")
