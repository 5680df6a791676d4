"""Keeping a play's time right when the machine's clock is set back."""

import datetime as dt
from collections.abc import Sequence

from puzzlery._base.calendar import Calendar
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.store import StoredPlay, set_start
from puzzlery._rules.games.replay import StoredMove

# Servers' clocks differ a little, and that is not a step back.
_TOLERANCE_SECONDS = 2
# For the time since the last move or pause, when nothing measured it. Counting none would win
# the board.
UNMEASURED_SECONDS = 60


async def retimed(catalog: Catalog, play: StoredPlay, moves: Sequence[StoredMove]) -> StoredPlay:
    """If the clock has gone back, the play's start goes back with it."""
    if play.receipt or (started_at := earlier_start(catalog.calendar, play, moves)) is None:
        return play
    async with catalog.database.connection() as connection:
        await set_start(connection, play.id, started_at)
    return play._replace(started_at=started_at)


def earlier_start(
    calendar: Calendar, play: StoredPlay, moves: Sequence[StoredMove]
) -> dt.datetime | None:
    """None unless the clock has gone back."""
    now = calendar.now()
    by_clock = play.elapsed_at(now)
    seconds = _by_uptime(calendar, play)
    last_seen = max(play.clock.stopped_at, moves[-1].seconds if moves else 0.0)
    last_seen += play.clock.left_out
    if seconds is None and by_clock < last_seen - _TOLERANCE_SECONDS:
        seconds = last_seen + UNMEASURED_SECONDS
    if seconds is None or by_clock >= seconds - _TOLERANCE_SECONDS:
        return None
    return now - dt.timedelta(seconds=seconds)


def _by_uptime(calendar: Calendar, play: StoredPlay) -> float | None:
    """None if the play began on another machine, or before this one was last booted."""
    uptime = calendar.uptime()
    if uptime is None or play.uptime is None or uptime.boot != play.boot:
        return None
    return uptime.seconds - play.uptime
