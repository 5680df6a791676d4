"""What the passing of time brings for webhooks. Each is safe to repeat, on any server."""

import datetime as dt

from puzzlery._base.db.statements import write
from puzzlery._catalog.webhooks import outbox, store
from puzzlery._catalog.webhooks.messages import day_started
from puzzlery._features.site import Site
from puzzlery._play.plays.listing import opened_day

_TRIM_ROWS_A_STEP = 10_000


async def announce_day(site: Site, today: dt.date) -> None:
    async with site.database.connection() as connection:
        if not await store.any_untold_of(connection, today):
            return
    listed = (await opened_day(site, today)).daily.puzzles
    message = day_started(site.calendar.opens_at(today), today, [(p.id, p.game) for p in listed])
    async with site.database.transaction() as connection:
        untold = await store.mark_told_of(connection, today)
        await write(connection, outbox.delivery_writes([message], untold))


async def trim_backlog(site: Site) -> bool:
    async with site.database.connection() as connection:
        return await outbox.trim(connection, _TRIM_ROWS_A_STEP) == _TRIM_ROWS_A_STEP
