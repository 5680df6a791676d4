"""The simulated players, and their habits."""

import datetime as dt
from dataclasses import dataclass
from random import Random

from puzzlery._base.calendar import BEGINNING
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.players import store
from puzzlery._catalog.players.accounts import link
from puzzlery._catalog.players.player import GRANTED_ROLES, guest_name
from puzzlery._features.social.store import follow

_MEDIAN_MOVE_SECONDS = 14
_FOLLOWED = 5
# The rest drift: they arrive on a day of their own, lose interest, and arrive again a cycle later.
_REGULARS_SHARE = 0.25
_CYCLE_DAYS = 35
_MEAN_STAY_DAYS = 16
_MOST_GIVING_UP = 0.25
# Breakfast, lunch and, for half of the players, the evening.
_USUAL_HOURS = (7.5, 12.5, 19, 20)
_HOURS_SIGMA = 1.2
# Every regular has an account, and so does one in this many of the others.
_ONE_ACCOUNT_IN = 4
# So that the queue of suspect plays is not empty. A move takes about a fiftieth of a second.
_CHEAT_PACE = 0.0015
_CHEATED_GAMES = frozenset({"typeshift", "slidefive", "spelltower", "wordbind"})


@dataclass(frozen=True, slots=True)
class Simulated:
    id: int
    # The chance of coming on any one day.
    keenness: float
    # Times are multiplied by it.
    pace: float
    regular: bool
    # None is every game.
    games: frozenset[str] | None = None

    def comes_to(self, game: str, date: dt.date) -> bool:
        return (self.games is None or game in self.games) and self.comes_on(date)

    def comes_on(self, date: dt.date) -> bool:
        if not self.regular:
            habit = Random(f"{self.id}/habit")
            since_arriving = (date.toordinal() - habit.randrange(_CYCLE_DAYS)) % _CYCLE_DAYS
            if since_arriving == 0:
                return True
            if since_arriving > habit.expovariate(1 / _MEAN_STAY_DAYS):
                return False
        return Random(f"{self.id}/{date}").random() < self.keenness

    def sits_down(self, date: dt.date) -> dt.timedelta:
        """How long after midnight they begin that day's games."""
        usual = Random(f"{self.id}/hour").choice(_USUAL_HOURS)
        return dt.timedelta(hours=Random(f"{self.id}/{date}/hour").gauss(usual, _HOURS_SIGMA))

    def gives_up(self, puzzle_id: int) -> bool:
        """The keenest player never does."""
        chance = min(1 - self.keenness, _MOST_GIVING_UP)
        return Random(f"{self.id}/{puzzle_id}/patience").random() < chance

    def move_seconds(self, random: Random) -> float:
        return _MEDIAN_MOVE_SECONDS * self.pace * random.lognormvariate(0, 0.6)


async def gather(connection: Connection, size: int) -> list[Simulated]:
    """The keenest first. A later run finds the same players."""
    names: set[str] = set()
    while len(names) < size:
        names.add(guest_name())
    keyed = {f"simulated:{place}": name for place, name in enumerate(names)}
    ids = await store.players_by_outside_key(connection, keyed)
    for place, key in enumerate(keyed):
        if place < size * _REGULARS_SHARE or place % _ONE_ACCOUNT_IN == 0:
            # As a publisher's reader has, so that there is no password for anyone to guess.
            await link(connection, ids[key], key, None, [], BEGINNING)
    return [
        Simulated(
            ids[key],
            keenness=1 - 0.6 * place / size,
            pace=Random(key).lognormvariate(0, 0.35),
            regular=place < size * _REGULARS_SHARE,
        )
        for place, key in enumerate(keyed)
    ]


async def cheat(connection: Connection) -> Simulated:
    """One who plays a few games as fast as a program would."""
    keyed = {"simulated:cheat": "Speedy Script"}
    [id_] = (await store.players_by_outside_key(connection, keyed)).values()
    return Simulated(id_, keenness=1, pace=_CHEAT_PACE, regular=True, games=_CHEATED_GAMES)


async def backdate(connection: Connection, cast: list[Simulated]) -> None:
    """Each joined with their first play, which was before the demo made them."""
    await store.join_by_first_play(connection, [player.id for player in cast])


async def admit_visitor(connection: Connection, cast: list[Simulated]) -> int:
    """The one real player, who has every role and follows a few of the others."""
    [visitor] = (await store.players_by_outside_key(connection, {"visitor": "Visitor"})).values()
    for role in GRANTED_ROLES:
        await store.set_role(connection, visitor, role, held=True)
    for player in cast[:_FOLLOWED]:
        await follow(connection, visitor, player.id)
    return visitor
