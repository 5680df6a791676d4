"""Fills a database with simulated days, played through release 0.1's games and commit.

Run it with that release's Python: `played_history.py DATABASE_URL PLAYERS DAYS`.
"""

import asyncio
import math
import sys
from collections.abc import Sequence
from random import Random
from typing import Any

from puzzlery._completion.store import wipe_transient_deeds
from puzzlery._dailies.calendar import DAY, system_clock
from puzzlery._demo import simulation
from puzzlery._demo.cast import Simulated
from puzzlery._players.store import players_by_outside_key
from puzzlery._settings import Settings
from puzzlery._site.prepare import prepare_site

# The chance that a visitor begins each game.
CHANCES = {
    "wardle": 0.55,
    "slidefive": 0.45,
    "quick-sums": 0.4,
    "typeshift": 0.3,
    "spelltower": 0.25,
    "balda": 0.05,
}

# The release refuses a completion while 2,000 are waiting, and each player may make six.
AT_ONCE = 300


class Visits(simulation.Simulation):
    async def _play_puzzle(
        self, content: Any, puzzle: Any, players: Sequence[Simulated], *when: Any
    ) -> list[Any]:
        random = Random(puzzle.id)
        comers = [player for player in players if random.random() < CHANCES[puzzle.game]]
        return await super()._play_puzzle(content, puzzle, comers, *when)


async def play(url: str, players: int, days: int) -> None:
    # The demo gives each puzzle a fixed time, which would make the mix depend on the machine.
    simulation._PAST_SECONDS = simulation._TODAY_SECONDS = math.inf
    simulation.Simulation = Visits
    settings = Settings(database_url=url, simulated=True)
    await prepare_site(settings)
    async with simulation.simulating(settings, system_clock()) as visits:
        site = visits.site
        async with site.database.transaction() as connection:
            names = {f"simulated:{place}": f"Simulated {place}" for place in range(players)}
            ids = sorted((await players_by_outside_key(connection, names)).values())
        # As in the demo, a quarter are regulars, and the others come for a few weeks at a time.
        cast = [
            Simulated(id_, keenness=1 - 0.6 * place / players, pace=1, regular=place < players / 4)
            for place, id_ in enumerate(ids)
        ]
        for ago in range(days, 0, -1):
            for first in range(0, players, AT_ONCE):
                await visits.play_day(visits.today - ago * DAY, cast[first : first + AT_ONCE])
        # As on any site, only the last day still has its transient deeds.
        async with site.database.connection() as connection:
            while await wipe_transient_deeds(connection, visits.today - 2 * DAY, 10_000):
                pass


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1], *map(int, sys.argv[2:])))
