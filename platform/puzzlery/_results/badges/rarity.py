"""How many players hold each badge. Counting reads whole tables, so a process keeps its count."""

import datetime as dt
from dataclasses import dataclass

from puzzlery._base.calendar import Clock
from puzzlery._base.db.pool import Connection
from puzzlery._results.badges.store import count_holders

_FRESH_FOR = dt.timedelta(minutes=1)


@dataclass(frozen=True)
class Census:
    taken_at: dt.datetime
    players: int
    holders: dict[str, int]

    def share(self, name: str, awarded_at: dt.datetime | None = None) -> float:
        """With `awarded_at`, that holder counts even if the census missed them."""
        holders = self.holders.get(name, 0)
        if awarded_at and (awarded_at > self.taken_at or not holders):
            holders += 1
        return holders / max(self.players, holders, 1)


class Rarity:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._census: Census | None = None
        self._due = clock()

    async def census(self, connection: Connection) -> Census:
        now = self._clock()
        if self._census is None or not now < self._due <= now + _FRESH_FOR:
            # Set before counting, so that requests which arrive meanwhile use the previous count.
            self._due = now + _FRESH_FOR
            self._census = Census(now, *await count_holders(connection))
        return self._census
