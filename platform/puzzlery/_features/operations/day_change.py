"""The work that time brings. Each step asks what is due, so it may run late, twice or anywhere."""

from puzzlery._base.calendar import DAY
from puzzlery._catalog.dailies.day_start import start_day
from puzzlery._catalog.players.throttles import forget_expired_throttles
from puzzlery._catalog.plays.completions import wipe_transient_deeds
from puzzlery._catalog.site.zones import follow_stored_zones
from puzzlery._features.publishing.webhooks.upkeep import announce_day
from puzzlery._features.site import Site
from puzzlery._history.backfill import jobs as backfills
from puzzlery._history.kept_values import forget_old_kept_values
from puzzlery._results.news.store import forget_old_news
from puzzlery._results.stats.site_totals import take_checkpoint

_LOOK_EVERY_SECONDS = 60
# Small enough that no step holds a connection or a lock for long.
_WIPE_ROWS_A_STEP = 5_000


async def catch_up(site: Site) -> None:
    async with site.database.connection() as connection:
        # Another server may have changed the zone.
        await follow_stored_zones(connection, site.calendar)
        # The steps below use this time, in case the clock leaps while they run.
        now = await start_day(connection, site.calendar)
    await site.filler.fill_today()
    if now is None:
        return
    today = site.calendar.date_of(now)
    await announce_day(site, today)
    await site.filler.fill_missed_days(today, site.settings.archive_days)
    async with site.database.transaction() as connection:
        await take_checkpoint(connection, today)
    through = site.calendar.last_closed(now) - site.settings.keep_transient_days * DAY
    wiped = _WIPE_ROWS_A_STEP
    while wiped == _WIPE_ROWS_A_STEP:
        async with site.database.connection() as connection:
            # A backfill has checked that the deeds it needs are there, and reads them again later.
            if await backfills.is_any_running(connection):
                break
            wiped = await wipe_transient_deeds(connection, through, _WIPE_ROWS_A_STEP)
    forgotten = _WIPE_ROWS_A_STEP
    while forgotten == _WIPE_ROWS_A_STEP:
        async with site.database.connection() as connection:
            forgotten = await forget_old_news(connection, now, _WIPE_ROWS_A_STEP)
    async with site.database.connection() as connection:
        await forget_expired_throttles(connection, now)
        await forget_old_kept_values(connection, now)


def seconds_until_next_step(site: Site) -> float:
    until_tomorrow = site.calendar.opens_at(site.calendar.today() + DAY) - site.calendar.now()
    return min(_LOOK_EVERY_SECONDS, until_tomorrow.total_seconds())
