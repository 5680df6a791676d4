"""The site under load, as it ships, against an empty litestar route. All players are simulated."""

import argparse
import asyncio
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean

import asyncpg
import msgspec
from crowd import BOARD_SIZE, PLAYERS, REGULARS, Crowd
from load import (
    Run,
    Server,
    load,
    loading,
    open_plays,
    processor_seconds,
    resident_megabytes,
    serving,
)

from puzzlery._base.db.private import private_postgres
from puzzlery._base.settings import Settings
from puzzlery._features.operations import day_change
from puzzlery._features.site import Site, open_site
from puzzlery._features.studio.puzzles.scheduling import schedule
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.structs import Leaderboard

CHECKOUT = Path(__file__).parents[1]
RIBBIT = CHECKOUT.parent / "shared/samples/puzzmo/ribbit/augmentations.json"
PUZZLERY = (sys.executable, "-m", "puzzlery")
ROUNDS, SECONDS = 7, 3
# Few enough that a round reaches their later moves, which replay the earlier ones.
# So many that none reaches the end of their game within a round.
MOVERS = 5_000
IMPORTED = 20_000
# Each is a body, and guesses that miss its answer. No race ends before its fourth turn.
GAMES = {
    "slidefive": (
        "1\nscbdfgp\nlraeiou\noaeiurl\ntnrslkc\nhesdyrt\ncrane\n",
        "sloth crate slate plate grate slant plant grant brand grand",
    ),
    "wardle": (
        "1\nFUZZY\n2\n5\n",
        "sloth crate wider about other which their would house sound plant",
    ),
}
PARTS = ("completions", "reads", "moves", "around", "history", "chores", "starts")

Arguments = Callable[[], Awaitable[Sequence[object]]]


@dataclass
class Bench:
    site: Site
    crowd: Crowd
    server: Server
    empty: Server
    postgres_pid: int
    scratch: Path
    puzzle_id: int = 0
    # Today's boards already hold the first players.
    next_player: int = BOARD_SIZE + 1

    async def add_puzzle(self, game: str, body: str) -> int:
        [puzzle] = await schedule(self.site, game, [(game, body.encode())], self.crowd.today)
        return puzzle.id

    async def finishers(self, count: int = 10_000) -> Sequence[object]:
        first, self.next_player = self.next_player, self.next_player + count
        assert self.next_player <= REGULARS
        return "complete", first, count, await self.crowd.begin(self.puzzle_id, first, count)

    async def movers(self, game: str) -> Sequence[object]:
        body, words = GAMES[game]
        puzzle_id = await self.add_puzzle(game, body)
        offset = await self.crowd.begin(puzzle_id, 1, MOVERS)
        open_plays(self.server.url, puzzle_id, MOVERS)
        return "move", 1, MOVERS, offset, *words.split()

    async def share(self, name: str, path: str, arguments: Arguments) -> float:
        """Short rounds take turns with the empty route, so that both meet the same machine."""
        runs, empties, spent = [], [], [0.0, 0.0]
        pids = self.server.pid, self.postgres_pid
        for _ in range(ROUNDS):
            given = await arguments()
            empties.append(load(f"{self.empty.url}/health", 2, ("anonymous", 0, 1)).rate)
            before = [processor_seconds(pid) for pid in pids]
            runs.append(load(self.server.url + path, SECONDS, given))
            for place, pid in enumerate(pids):
                spent[place] += processor_seconds(pid) - before[place]
            refuse_repeats(given, runs[-1])
        shares = [run.rate / empty for run, empty in zip(runs, empties, strict=True)]
        rate, requests = mean(run.rate for run in runs), sum(run.requests for run in runs)
        server, postgres = (f"{each / requests * 1e6:.0f}" for each in spent)
        print(
            f"{name}: {rate / mean(empties):.1%} of the empty route; rounds "
            f"from {min(shares):.1%} to {max(shares):.1%}\n"
            f"  {rate:,.0f} a second against {mean(empties):,.0f}; median "
            f"{mean(run.median for run in runs):.1f} ms, 99th percentile "
            f"{mean(run.p99 / run.median for run in runs):.1f} times that "
            "(target for completions: 3)\n"
            f"  processor time a request: server {server} µs, PostgreSQL {postgres} µs"
        )
        return rate / mean(empties)

    async def completions(self) -> float:
        return await self.share("Completions", "/", self.finishers)

    async def reads(self) -> None:
        top = "/api/v1/leaderboards/game-ribbit:points"
        for name, path, kind in (
            ("Top 20", top, "anonymous"),
            ("Top 20, with one's own rank", top, "read"),
            ("Today's data", "/api/v1/dailies/today", "read"),
            ("Today's whole page, signed in", "/", "read"),
        ):
            await self.share(name, path, partial(asyncio.sleep, 0, (kind, 1, BOARD_SIZE)))

    async def moves(self) -> None:
        for game in GAMES:
            await self.share(f"A move in {game}", "/", partial(self.movers, game))

    async def around(self) -> None:
        [points, *_] = await _boards(self.site)
        sizes = {size: f"{points.stable_id}:{size}" for size in (10_000, PLAYERS)}
        for size, stable_id in sizes.items():
            config = msgspec.structs.replace(points, stable_id=stable_id)
            await self.crowd.fill_board(config, self.crowd.today, 1, size)
        await self.crowd.settle()
        urls = [f"{self.server.url}/api/v1/leaderboards/{b}?around=me" for b in sizes.values()]
        times = [
            [load(url, 2, ("read", 1, 10_000), 1).median for url in urls] for _ in range(ROUNDS)
        ]
        small, large = sorted(times, key=lambda pair: pair[1] / pair[0])[ROUNDS // 2]
        print(
            f"Around me, on 1,000,000 entries: {large / small:.2f} times as long as on 10,000 "
            f"(target: 2)\n  {large:.2f} ms against {small:.2f} ms"
        )

    async def history(self) -> None:
        figures = []
        for days in (1, 9):
            await self.crowd.live_through(days)
            await self.crowd.settle()
            name = f"Completions after {BOARD_SIZE * (1 if days == 1 else 10):,} earlier ones"
            share = await self.share(name, "/", self.finishers)
            figures.append((share, resident_megabytes(self.server.pid)))
        (share, memory), (later_share, later_memory) = figures
        print(
            f"Ten times the history: {later_share / share:.0%} of the rate (target: 80%); server "
            f"memory {later_memory / memory:.2f} times, {later_memory:.0f} MB (target: flat)"
        )
        size = await self.crowd.bytes_an_entry()
        print(f"An entry, with indexes: {size:.0f} bytes (target: 150)")

    async def chores(self) -> None:
        plays = await self.crowd.leave_transient_deeds()
        await self._beside_play(
            f"The day change after {plays:,} plays", day_change.catch_up(self.site)
        )
        lines = (
            {
                "player": f"outsider {n}",
                "game": "ribbit",
                "date": str(self.crowd.today),
                "deeds": [{"id": "points", "value": n % 3000}, {"id": "frogs-found", "value": 1}],
            }
            for n in range(IMPORTED)
        )
        (file := self.scratch / "plays.jsonl").write_text("\n".join(map(json.dumps, lines)))
        command = [*PUZZLERY, "import-plays", file, "--data", self.scratch]
        importing = asyncio.to_thread(_seconds_of, command)
        await self._beside_play(f"Importing {IMPORTED:,} plays into the live boards", importing)

    async def _beside_play(self, name: str, chore: Awaitable[object]) -> None:
        given = await self.finishers(60_000)
        with loading(self.server.url, 300, given, connections=8) as runs:
            began = time.perf_counter()
            await chore
            seconds = time.perf_counter() - began
        refuse_repeats(given, run := runs[0])
        print(
            f"{name}: {seconds:.1f} s\n  meanwhile, on 8 connections, {run.rate:,.0f} "
            f"completions a second; median {run.median:.0f} ms, slowest {run.slowest:.0f} ms"
        )

    async def starts(self) -> None:
        bare = min(_seconds_of([sys.executable, "-c", "pass"]) for _ in range(5))
        for words in (["--version"], ["check", CHECKOUT]):
            seconds = min(_seconds_of([*PUZZLERY, *words]) for _ in range(5))
            print(f"puzzlery {words[0]}: {seconds:.2f} s, {seconds / bare:.0f} times a bare Python")
        with tempfile.TemporaryDirectory(prefix="puzzlery-") as data:
            for name in ("A first start", "A restart"):
                with serving("puzzlery", "serve", "--data", data) as server:
                    seconds = server.start_up_seconds
                ratio = seconds / self.empty.start_up_seconds
                print(f"{name}: {seconds:.1f} s, {ratio:.1f} times the empty route's")


def refuse_repeats(given: Sequence[object], run: Run) -> None:
    if given[0] == "complete" and run.requests > int(str(given[2])):
        raise SystemExit("The crowd ran out of plays, and repeats are cheaper than completions.")


def write_content(folder: Path, files: dict[str, bytes], ribbit: Path) -> None:
    for path, data in (files | {"augmentations/ribbit.json": ribbit.read_bytes()}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _seconds_of(command: Sequence[str | Path]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


async def _boards(site: Site) -> list[Leaderboard]:
    async with site.database.connection() as connection:
        content = (await site.revisions.production(connection)).content
    return list(content.resolve("ribbit").augmentations.leaderboards)


async def measure(url: str, scratch: Path, server: Server, empty: Server, parts: list[str]) -> None:
    connection = await asyncpg.connect(url, server_settings={"work_mem": "256MB"})
    postgres_pid = int((scratch / "postgres/cluster/postmaster.pid").read_text().split()[0])
    async with open_site(Settings(database_url=url)) as site:
        crowd = Crowd(site, connection, await _boards(site))
        bench = Bench(site, crowd, server, empty, postgres_pid, scratch)
        bench.puzzle_id = await bench.add_puzzle("ribbit", "A simulated puzzle.")
        await crowd.gather()
        await crowd.fill_boards(crowd.today)
        await crowd.settle()
        load(server.url, 2, await bench.finishers())  # Opens the pool's connections.
        for part in parts:
            await getattr(bench, part)()
    await connection.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ribbit", type=Path, default=RIBBIT, help="Puzzmo's config for Ribbit")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    if not options.ribbit.is_file() or not shutil.which("wrk"):
        parser.error("this needs wrk on the PATH, and Ribbit's published config (--ribbit)")
    with tempfile.TemporaryDirectory(prefix="puzzlery-") as folder:
        scratch = Path(folder)
        files = read_folder(None)
        # Its board for every game would give a completion a fifth rank.
        del files["site.json"]
        write_content(scratch / "content", files, options.ribbit)
        flags = "--data", scratch, "--content", scratch / "content", "--rate-limits", "off"
        with (
            private_postgres(scratch) as url,
            serving("puzzlery", "serve", *flags) as server,
            serving("granian", "--interface", "asgi", "--no-log", "load:empty_app") as empty,
        ):
            asyncio.run(measure(url, scratch, server, empty, options.only))


if __name__ == "__main__":
    main()
