"""How many players hold each badge. Counting reads whole tables, so a process keeps its count.

A large site counts in the background, before the last count is due, so that no request waits.
"""

import datetime as dt
from dataclasses import dataclass

from puzzlery._base.calendar import Clock
from puzzlery._base.db.pool import Connection
from puzzlery._results.badges.store import count_holders, has_more_records_than

LOOK_EVERY_SECONDS = 20
# A site with no more records of players than this is counted about as quickly as a page is drawn.
_FEW_RECORDS = 2000
# Shares move more slowly on a larger site, so a count lasts a minute for each thousand players.
_PLAYERS_A_MINUTE, _MOST_MINUTES = 1000, 60


@dataclass(frozen=True)
class Census:
    taken_at: dt.datetime
    players: int
    holders: dict[str, int]

    @property
    def fresh_for(self) -> dt.timedelta:
        return dt.timedelta(minutes=min(max(1, self.players // _PLAYERS_A_MINUTE), _MOST_MINUTES))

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
        self._began = clock()

    async def census(self, connection: Connection) -> Census:
        if self._census is None or self._is_due(within=dt.timedelta()):
            return await self._count(connection)
        return self._census

    async def count_ahead(self, connection: Connection) -> None:
        """The background job's step."""
        soon = dt.timedelta(seconds=1.5 * LOOK_EVERY_SECONDS)
        if self._is_due(within=soon) and await has_more_records_than(connection, _FEW_RECORDS):
            await self._count(connection)

    def _is_due(self, within: dt.timedelta) -> bool:
        if self._census is None:
            return True
        # The clock may have gone back.
        return not dt.timedelta() <= self._clock() - self._began < self._census.fresh_for - within

    async def _count(self, connection: Connection) -> Census:
        # Set before counting, so that requests which arrive meanwhile use the previous count.
        self._began = now = self._clock()
        self._census = Census(now, *await count_holders(connection))
        return self._census
