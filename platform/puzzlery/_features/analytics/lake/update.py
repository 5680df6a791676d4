"""Bringing a lake up to date, from one snapshot of the site."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import astuple

from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.export.formats import require_parquet
from puzzlery._features.analytics.lake import store
from puzzlery._features.analytics.lake.folder import Folder, State, WrittenDay, explained_writing
from puzzlery._features.analytics.lake.tables import FORMAT, Day
from puzzlery._features.operations.catalog import bulk_transaction
from puzzlery._features.site import Site

_SNAPSHOT = "isolation level repeatable read read only"


class Updated(NamedTuple):
    # The days that were read from the database, and those of them whose files then changed.
    read: list[Day]
    changed: list[Day]
    # How many days the lake now has.
    held: int


async def update_lake(site: Site, root: Path, tell: Callable[[str], object]) -> Updated:
    """`tell` is given anything that the host should know at once."""
    require_parquet("--lake")
    from puzzlery._features.analytics.lake.days import DayFiles
    from puzzlery._features.analytics.lake.writer import Writer

    folder = Folder(root)
    # The snapshot is taken under the lock, so a run never replaces newer rows with older ones.
    with explained_writing(root), folder.locked(tell):
        last_closed = site.calendar.last_closed()
        async with bulk_transaction(site.database, _SNAPSHOT) as connection:
            await store.use_indexes(connection)
            snapshot = await store.current_snapshot(connection)
            state = folder.read_state(await store.site_fingerprint(connection))
            stale = await _stale_days(connection, folder, state, last_closed, tell)
            days = {Day(each.game, each.date): each for each in state.days}
            # Whatever happens to this process or to the database, the next run redoes these.
            days |= {day: WrittenDay(*day, was_closed=False, sizes=[]) for day in stale}
            state.days, state.format = list(days.values()), FORMAT
            folder.save_state(state)
            writer = Writer(connection, folder, last_closed)
            try:
                for day in stale:
                    await writer.write(day)
            finally:
                await writer.wait()
        held = {day: each for day, each in (days | writer.written).items() if each.sizes}
        # In this order, so that the manifest never names a file that has gone, and a day counts as
        # written only when its earlier rows, such as a deleted player's, are off the disk.
        folder.save_manifest(held)
        for day in stale:
            DayFiles(root, day).remove_unused()
        async with site.database.transaction() as connection:
            run = await store.record_run(connection, snapshot, forget=state.earlier_run)
        earlier_run = state.run.id if state.run else None
        folder.save_state(State(state.site, FORMAT, run, earlier_run, list(held.values())))
    return Updated(stale, writer.changed, len(held))


async def _stale_days(
    connection: Connection,
    folder: Folder,
    state: State,
    last_closed: dt.date,
    tell: Callable[[str], object],
) -> list[Day]:
    """The days to write, oldest first."""
    run = state.run
    if run and not await store.remembers(connection, run):
        tell(
            f"The database has no record of the last export to {folder.root}, as after a restore "
            "from a backup. Every day is being written again."
        )
        run = None
    if run and state.format == FORMAT:
        stale = await store.days_changed_since(connection, run)
        for game, date, was_closed, sizes in map(astuple, state.days):
            day = Day(game, date)
            if was_closed != (date <= last_closed) or sizes != folder.sizes(day):
                stale.add(day)
    else:
        stale = await store.played_days(connection)
        stale.update(Day(each.game, each.date) for each in state.days)
    return sorted(stale, key=lambda day: (day.date, day.game))
