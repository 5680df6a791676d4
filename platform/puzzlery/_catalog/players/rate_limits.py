"""How often one address or one player may do something."""

import datetime as dt
import ipaddress
import math
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from puzzlery._base.calendar import Clock
from puzzlery._base.db.pool import Database
from puzzlery._base.errors import RateLimitError
from puzzlery._catalog.players import throttles


@dataclass(frozen=True)
class Limit:
    of: str
    attempts: int
    window: dt.timedelta

    def key(self, subject: str) -> str:
        return f"{self.of}: {subject}"

    def refusal(self, wait: dt.timedelta) -> RateLimitError:
        seconds = max(1, math.ceil(wait.total_seconds()))
        return RateLimitError(
            f"Too many {self.of}: the limit is {self.attempts} in "
            f"{self.window.total_seconds():.0f} seconds. Try again in {seconds} seconds.",
            seconds,
        )


# A whole classroom may share an address.
GUESTS = Limit("new players from this address", 120, dt.timedelta(minutes=10))
WRITES = Limit("writes by this player", 300, dt.timedelta(minutes=1))


class RateLimits:
    def __init__(self, database: Database, clock: Clock, *, enabled: bool) -> None:
        self._database = database
        self._clock = clock
        self._enabled = enabled
        self._writes: Counter[int] = Counter()
        self._writes_expire_at = clock()

    async def count(self, limit: Limit, subject: str) -> None:
        """Counted in the database, so that it holds across servers."""
        if not self._enabled:
            return
        now = self._clock()
        async with self._database.connection() as connection:
            attempts, expires_at = await throttles.count_attempt(
                connection, limit.key(subject), now, limit.window
            )
        if attempts > limit.attempts:
            raise limit.refusal(expires_at - now)

    async def forgive(self, limit: Limit, subject: str) -> None:
        async with self._database.connection() as connection:
            await throttles.forget_attempts(connection, limit.key(subject))

    def count_write(self, player_id: int) -> None:
        """Counted in this process alone: it is there to spare the database."""
        if not self._enabled:
            return
        now = self._clock()
        if not now < self._writes_expire_at <= now + WRITES.window:
            self._writes.clear()
            self._writes_expire_at = now + WRITES.window
        self._writes[player_id] += 1
        if self._writes[player_id] > WRITES.attempts:
            raise WRITES.refusal(self._writes_expire_at - now)


@lru_cache(maxsize=4_096)
def network_of(address: str) -> str:
    """One IPv6 customer has a whole /64, so that counts as one address."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return str(parsed)
