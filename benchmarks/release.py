"""This checkout's busy routes beside an earlier release's. All players are simulated."""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

import asyncpg
import httpx
from crowd import Players
from load import Server, load, processor_seconds, serving
from speed import GAMES, MOVERS, RIBBIT, refuse_repeats, write_content

from puzzlery._base.db.private import private_postgres
from puzzlery._rules.content.folder import read_folder

ROUNDS, SECONDS = 9, 2
# More than can finish in a round, since a repeat is cheaper than a completion.
FINISHERS = 6_000
ADMIN_TOKEN = "an-admin-token-for-this-benchmark-only"


@dataclass
class Contender:
    server: Server
    players: Players
    ribbit_id: int = 0
    next_player: int = 1

    def post(self, path: str, token: str, body: str = "") -> httpx.Response:
        url, headers = f"{self.server.url}/api/v1{path}", {"Authorization": f"Bearer {token}"}
        reply = httpx.post(url, content=body, headers=headers, timeout=60, trust_env=False)
        return reply.raise_for_status()

    def add_puzzle(self, game: str, body: str) -> int:
        reply = self.post(f"/admin/puzzles?game={game}&date=today", ADMIN_TOKEN, body)
        return int(reply.json()["id"])

    async def prepare(self) -> None:
        count = FINISHERS * (ROUNDS + 1)
        await self.players.add(count, count)
        self.ribbit_id = self.add_puzzle("ribbit", "A simulated puzzle.")
        # This opens the pool's connections, and puts players on the boards that are read later.
        load(self.server.url, SECONDS, await self.finishers())
        await self.players.settle()

    async def finishers(self) -> Sequence[object]:
        first, self.next_player = self.next_player, self.next_player + FINISHERS
        offset = await self.players.begin(self.ribbit_id, first, FINISHERS)
        return "complete", first, FINISHERS, offset

    async def readers(self, kind: str) -> Sequence[object]:
        return kind, 1, 200

    async def movers(self, game: str) -> Sequence[object]:
        body, words = GAMES[game]
        puzzle_id = self.add_puzzle(game, body)
        offset = await self.players.begin(puzzle_id, 1, MOVERS)
        # A server parses a puzzle once a day, and not once a round.
        self.post(f"/puzzles/{puzzle_id}/play", "1")
        return "move", 1, MOVERS, offset, *words.split()


Arguments = Callable[[Contender], Awaitable[Sequence[object]]]
_TOP = "/api/v1/leaderboards/game-ribbit:points"
_ANYONE, _PLAYERS = (partial(Contender.readers, kind=kind) for kind in ("anonymous", "read"))
ROUTES: dict[str, tuple[str, Arguments]] = {
    "completion": ("/", Contender.finishers),
    "top-20": (_TOP, _ANYONE),
    "own-rank": (_TOP, _PLAYERS),
    "dailies": ("/api/v1/dailies/today", _ANYONE),
    **{f"{game}-move": ("/", partial(Contender.movers, game=game)) for game in GAMES},
    "today-page": ("/", _PLAYERS),
}


async def compare(route: str, contenders: Sequence[Contender], postgres_pid: int) -> None:
    """The two take turns in short rounds, so that both meet the same machine."""
    path, arguments = ROUTES[route]
    rates: list[list[float]] = [[], []]
    costs: list[list[float]] = [[], []]
    for _ in range(ROUNDS):
        for place, contender in enumerate(contenders):
            given, pids = await arguments(contender), (contender.server.pid, postgres_pid)
            before = sum(map(processor_seconds, pids))
            run = load(contender.server.url + path, SECONDS, given)
            refuse_repeats(given, run)
            rates[place].append(run.rate)
            costs[place].append((sum(map(processor_seconds, pids)) - before) / run.requests * 1e6)
    rate, cost = ([now / then for then, now in zip(*each, strict=True)] for each in (rates, costs))
    print(
        f"{route}: {median(rate):.2f} times the release's rate ({median(rates[1]):,.0f} against "
        f"{median(rates[0]):,.0f} a second); rounds from {min(rate):.2f} to {max(rate):.2f}\n"
        f"  {median(cost):.2f} times its processor time, with PostgreSQL's "
        f"({median(costs[1]):.0f} against {median(costs[0]):.0f} µs)"
    )


async def measure(release_python: Path, scratch: Path, routes: Sequence[str]) -> None:
    with ExitStack() as stack:
        url = stack.enter_context(private_postgres(scratch))
        postgres_pid = int((scratch / "postgres/cluster/postmaster.pid").read_text().split()[0])
        connections, contenders = [await asyncpg.connect(url)], []
        for name, python in (("release", release_python), ("checkout", Path(sys.executable))):
            await connections[0].execute(f"create database {name}")
            own_url = url.replace("/postgres?", f"/{name}?")
            flags = ["--database-url", own_url, "--content", scratch / "content"]
            flags += ["--rate-limits", "off", "--admin-token", ADMIN_TOKEN]
            server = stack.enter_context(serving("puzzlery", "serve", *flags, python=python))
            connections.append(await asyncpg.connect(own_url))
            contenders.append(Contender(server, Players(connections[-1])))
            await contenders[-1].prepare()
        for route in routes:
            await compare(route, contenders, postgres_pid)
        for connection in connections:
            await connection.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="a checkout in which scripts/install has run")
    parser.add_argument("--ribbit", type=Path, default=RIBBIT, help="Puzzmo's config for Ribbit")
    parser.add_argument("--only", nargs="+", choices=ROUTES, default=list(ROUTES))
    options = parser.parse_args()
    python = options.release.resolve() / ".venv/bin/python"
    if not python.is_file():
        parser.error(f"there is no {python}; run scripts/install in that checkout")
    if not options.ribbit.is_file() or not shutil.which("wrk"):
        parser.error("this needs wrk on the PATH, and Ribbit's published config (--ribbit)")
    with tempfile.TemporaryDirectory(prefix="puzzlery-") as folder:
        # Both serve the release's content, so that only the code differs.
        write_content(Path(folder, "content"), read_folder(options.release), options.ribbit)
        asyncio.run(measure(python, Path(folder), options.only))


if __name__ == "__main__":
    main()
