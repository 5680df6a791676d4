"""The end of a simulated 21×21 crossword solve of 2,000 moves, against its start.

It exits 1 if the last move, or another late one, takes over twice as long as an early move.
"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_uppercase

import asyncpg
from load import serving, wait_until_idle

from puzzlery._base.db.private import private_postgres
from puzzlery._play.plays.moving import MAX_MOVES
from puzzlery.client import Client
from puzzlery_games._crossword.model import Cell, Grid

SIDE = 21
SOLVES = 41
# This many moves before the last are also compared with as many from the start.
SAMPLE = 6
TARGET = 2
TOKEN = "benchmark-admin-token"

Letters = list[list[object]]


def puzzle() -> tuple[str, Letters]:
    """A body of random letters, and its solution as a move's letters."""
    random = Random(0)
    rows = [
        [
            "#" if (column + 2 * row) % 7 == 6 else random.choice(ascii_uppercase)
            for column in range(SIDE)
        ]
        for row in range(SIDE)
    ]
    cells = {
        (r, c): Cell((s,)) for r, row in enumerate(rows) for c, s in enumerate(row) if s != "#"
    }
    runs = Grid(SIDE, SIDE, cells).numbered_runs()
    clues = [f"{way}{number}. A simulated clue of the usual length" for way, number, _ in runs]
    body = "\n".join(["## Grid", *map("".join, rows), "## Clues", *clues])
    return body, [[*place, cell.answer()] for place, cell in cells.items()]


class Solve:
    """A new player's play. The servers take its moves in turn."""

    def __init__(self, stack: ExitStack, urls: list[str], puzzle_id: int) -> None:
        first = stack.enter_context(Client(urls[0]))
        first.join()
        self._clients = [stack.enter_context(Client(url, first.token)) for url in urls]
        self._id = [client.play(puzzle_id).id for client in self._clients][-1]
        self._made = 0
        self.status = "playing"

    async def store(self, database_url: str, letters: Letters) -> None:
        """A move a second, each of one letter, written straight to the database to save time."""
        moves = [(self._id, at, json.dumps({"letters": [each]})) for at, each in enumerate(letters)]
        connection = await asyncpg.connect(database_url)
        await connection.executemany(
            "insert into moves (play_id, index, seconds, move) values ($1, $2::integer, $2, $3)",
            moves,
        )
        # A solve that took no time would be flagged as suspect, which few real ones are.
        await connection.execute(
            "update plays set started_at = started_at - make_interval(secs => $2) where id = $1",
            self._id,
            len(moves),
        )
        await connection.close()
        self._made = len(moves)

    def move(self, *letters: list[object]) -> float:
        """Its milliseconds."""
        client, began = self._clients[self._made % len(self._clients)], time.perf_counter()
        self.status = client.move(self._id, self._made, {"letters": letters}).status
        self._made += 1
        return 1e3 * (time.perf_counter() - began)


def measure(database_url: str, urls: list[str], puzzle_id: int, solution: Letters) -> float:
    """Each late move is followed by a new play's, so that the machine is as busy for both."""
    slips = [[*solution[at % 100][:2], ascii_uppercase[at % 26]] for at in range(MAX_MOVES)]
    *letters, final = [*slips[: MAX_MOVES - len(solution)], *solution]
    stored = len(letters) - SAMPLE - len(urls)
    cold, late, last, finishes = [], [], [], []
    for _ in range(SOLVES):
        with ExitStack() as stack:
            long, early, new, short = (Solve(stack, urls, puzzle_id) for _ in range(4))
            asyncio.run(long.store(database_url, letters[:stored]))
            cold += [(long.move(each), early.move(each)) for each in letters[stored:-SAMPLE]]
            late += [(long.move(each), early.move(each)) for each in letters[-SAMPLE:]]
            short.move(*solution[:-1])
            last.append((long.move(final), new.move(final)))
            finishes.append((last[-1][0], short.move(final)))
            assert long.status == short.status == "complete"
    report("A late move on a server with no snapshot, to an early move", cold)
    return max(
        report("The last move, which also commits the result, to the first", last),
        report("The last move, to the last of a solve in two moves", finishes),
        report(f"The {SAMPLE} moves before the last, to early moves", late),
    )


def report(name: str, pairs: list[tuple[float, float]]) -> float:
    later, earlier = map(median, zip(*pairs, strict=True))
    print(f"  {name}: {later:.1f} ms / {earlier:.1f} ms = {later / earlier:.2f}")
    return later / earlier


def main() -> None:
    body, solution = puzzle()
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="puzzlery-")))
        url = stack.enter_context(private_postgres(data))
        flags = "--database-url", url, "--admin-token", TOKEN, "--rate-limits", "off"
        servers = [stack.enter_context(serving("puzzlery", "serve", *flags)) for _ in range(2)]
        for server in servers:
            wait_until_idle(server.pid)
        urls = [server.url for server in servers]
        admin = stack.enter_context(Client(urls[0], TOKEN))
        puzzle_id = admin.add_puzzle("crossword", body, "today").id
        print(f"{len(solution)} cells, {MAX_MOVES:,} moves, medians of {SOLVES} solves")
        ratios = []
        for name, used in (("One server", urls[:1]), ("Two servers in turn", urls)):
            print(name)
            ratios.append(measure(url, used, puzzle_id, solution))
    sys.exit(max(ratios) > TARGET)


if __name__ == "__main__":
    main()
