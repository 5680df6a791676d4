"""The simulated players, and their habits."""

import datetime as dt
from dataclasses import dataclass
from random import Random

from puzzlery._db.pool import Connection
from puzzlery._players import store
from puzzlery._players.player import guest_name
from puzzlery._social.store import follow

_MEDIAN_MOVE_SECONDS = 14
_FOLLOWED = 5


@dataclass(frozen=True, slots=True)
class Simulated:
    id: int
    # The chance of coming on any one day.
    keenness: float
    # Times are multiplied by it.
    pace: float

    def comes_on(self, date: dt.date) -> bool:
        return Random(f"{self.id}/{date}").random() < self.keenness

    def move_seconds(self, random: Random) -> float:
        return _MEDIAN_MOVE_SECONDS * self.pace * random.lognormvariate(0, 0.6)


async def gather(connection: Connection, size: int) -> list[Simulated]:
    """The keenest first. A later run finds the same players."""
    names: set[str] = set()
    while len(names) < size:
        names.add(guest_name())
    keyed = {f"simulated:{place}": name for place, name in enumerate(names)}
    ids = await store.players_by_outside_key(connection, keyed)
    return [
        Simulated(ids[key], 1 - 0.6 * place / size, Random(key).lognormvariate(0, 0.35))
        for place, key in enumerate(keyed)
    ]


async def visitor_token(connection: Connection, cast: list[Simulated]) -> str:
    """Of the one real player, who is an admin and follows a few of the others."""
    [visitor] = (await store.players_by_outside_key(connection, {"visitor": "Visitor"})).values()
    await store.set_role(connection, visitor, "designer", held=True)
    await store.set_role(connection, visitor, "admin", held=True)
    for player in cast[:_FOLLOWED]:
        await follow(connection, visitor, player.id)
    return await store.issue_token(connection, visitor)
