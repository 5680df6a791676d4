"""The site's time zone, which is stored so that every server and command uses the same one."""

import datetime as dt

from puzzlery._base.calendar import BEGINNING, DAY, DEFAULT_ZONE, Calendar, Clock, ZoneChange
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.site.leaps import is_far
from puzzlery._catalog.site.store import filled_until


async def stored_zones(connection: Connection) -> list[ZoneChange]:
    rows = await connection.fetch("select since, zone from time_zones order by since")
    return [ZoneChange(*row) for row in rows]


async def follow_stored_zones(connection: Connection, calendar: Calendar) -> None:
    """A site that no server has started yet has none, and the calendar keeps its own."""
    if zones := await stored_zones(connection):
        calendar.set_zones(zones)


async def set_zone(connection: Connection, wanted: str | None, clock: Clock) -> list[str]:
    """For a server that is starting, under the content lock. Returns what to tell the host."""
    zones = await stored_zones(connection)
    last_day = await filled_until(connection)
    if not zones:
        zone = wanted or DEFAULT_ZONE
        await _insert(connection, ZoneChange(BEGINNING, zone))
        stored = f"The site's time zone, {zone}, is now stored, and every command will use it."
        return [stored] if last_day else []
    if wanted is None or wanted == zones[-1].zone:
        return []
    calendar = Calendar(wanted, clock)
    calendar.set_zones(zones)
    since = clock()
    if last_day and is_far(calendar.today(), last_day):
        # The clock may be wrong, so the change is dated to when the site was last running.
        since = calendar.opens_at(last_day + DAY)
    change = ZoneChange(max(since, zones[-1].since + dt.timedelta(microseconds=1)), wanted)
    await _insert(connection, change)
    calendar.set_zones([*zones, change])
    today = calendar.today()
    ends = calendar.opens_at(today + DAY).astimezone(calendar.zone)
    return [
        f"Warning: the site's time zone has changed from {zones[-1].zone} to {wanted}. "
        f"Today is {today}, and it ends at {ends:%Y-%m-%d %H:%M} there. Opened puzzles stay open, "
        "and past plays keep their times. Give any other server the same --timezone, or none."
    ]


async def unused_zone_notices(connection: Connection, wanted: str | None) -> list[str]:
    """For any command but `serve`."""
    zones = await stored_zones(connection)
    if not zones or wanted in (None, zones[-1].zone):
        return []
    return [
        f"This site's time zone is {zones[-1].zone}, so {wanted} is not used. "
        "Only `puzzlery serve --timezone` changes it."
    ]


async def _insert(connection: Connection, change: ZoneChange) -> None:
    await connection.execute("insert into time_zones values ($1, $2)", *change)
