"""The rate of each busy route, and the processor time that a request takes."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial

import asyncpg
from crowd import Players
from load import load, open_plays, processor_seconds
from speed import GAMES, refuse_repeats, write_content
from versions import Figure, Pair, Served, middle_round

from puzzlery._rules.content.folder import read_folder

ROUNDS, SECONDS = 15, 2
# More than can finish in a round, since a repeat is cheaper than a completion.
FINISHERS = 8_000
# Enough that none reaches the end of their game within a round.
MOVERS = 2_500


@dataclass
class Contender:
    site: Served
    players: Players
    ribbit_id: int = 0
    next_player: int = 1

    async def prepare(self) -> None:
        count = FINISHERS * (ROUNDS + 1)
        await self.players.add(count, count)
        self.ribbit_id = self.site.add_puzzle("ribbit", "A simulated puzzle.")
        # This opens the pool's connections, and puts players on the boards that are read later.
        load(self.site.server.url, SECONDS, await self.finishers())
        await self.players.settle()

    async def finishers(self) -> Sequence[object]:
        first, self.next_player = self.next_player, self.next_player + FINISHERS
        offset = await self.players.begin(self.ribbit_id, first, FINISHERS)
        return "complete", first, FINISHERS, offset

    async def readers(self, kind: str) -> Sequence[object]:
        return kind, 1, 200

    async def movers(self, game: str, *, is_cold: bool = False) -> Sequence[object]:
        """`is_cold` is for plays that were opened on some other server."""
        body, words = GAMES[game]
        puzzle_id = self.site.add_puzzle(game, body)
        offset = await self.players.begin(puzzle_id, 1, MOVERS)
        # A server parses a puzzle once a day, and not once a round.
        self.site.post(f"/puzzles/{puzzle_id}/play", "1")
        if not is_cold:
            open_plays(self.site.server.url, puzzle_id, MOVERS)
        return "move", 1, MOVERS, offset, *words.split()


Arguments = Callable[[Contender], Awaitable[Sequence[object]]]
_TOP = "/api/v1/leaderboards/game-ribbit:points"
_ANYONE, _PLAYERS = (partial(Contender.readers, kind=kind) for kind in ("anonymous", "read"))
# The path, what wrk is told, and the least rate that is wanted, as a multiple of the release's.
ROUTES: dict[str, tuple[str, Arguments, float]] = {
    "completion": ("/", Contender.finishers, 1.2),
    "top-20": (_TOP, _ANYONE, 0.8),
    "own-rank": (_TOP, _PLAYERS, 0.8),
    "dailies": ("/api/v1/dailies/today", _ANYONE, 0.8),
    # Before the moves, since each of their rounds adds a puzzle to the day.
    "today-page": ("/", _PLAYERS, 0.8),
    **{f"{game}-move": ("/", partial(Contender.movers, game=game), 0.8) for game in GAMES},
    **{
        f"{game}-cold-move": ("/", partial(Contender.movers, game=game, is_cold=True), 0.8)
        for game in GAMES
    },
}


async def _compare_route(
    route: str, contenders: Sequence[Contender], postgres_pid: int
) -> list[Figure]:
    """The two take turns in short rounds, so that both meet the same machine."""
    path, arguments, least = ROUTES[route]
    rates: list[list[float]] = [[], []]
    costs: list[list[float]] = [[], []]
    for _ in range(ROUNDS):
        for place, contender in enumerate(contenders):
            server = contender.site.server
            given, pids = await arguments(contender), (server.pid, postgres_pid)
            before = sum(map(processor_seconds, pids))
            run = load(server.url + path, SECONDS, given)
            refuse_repeats(given, run)
            rates[place].append(run.rate)
            costs[place].append((sum(map(processor_seconds, pids)) - before) / run.requests * 1e6)
    then, now = middle_round(*rates)
    return [
        Figure(route, then, now, "a second", f"at least {least}", now >= least * then),
        Figure(f"{route}, processor time with PostgreSQL's", *middle_round(*costs), "µs"),
    ]


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    # Both serve the release's content, so that only the code differs.
    content = pair.scratch / "content"
    write_content(content, read_folder(pair.release.folder), pair.ribbit)
    async with AsyncExitStack() as stack:
        contenders = []
        for version in pair.both:
            site = stack.enter_context(pair.serving(version, content))
            connection = await asyncpg.connect(site.database_url)
            stack.push_async_callback(connection.close)
            contenders.append(Contender(site, Players(connection)))
            await contenders[-1].prepare()
        # For tuning one route: ROUTES="completion dailies".
        for route in os.environ.get("ROUTES", "").split() or ROUTES:
            for figure in await _compare_route(route, contenders, pair.postgres_pid):
                yield figure
