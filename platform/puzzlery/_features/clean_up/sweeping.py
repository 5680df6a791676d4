"""The job. Each step is one small transaction, so it may be killed or run on several servers."""

import logging

from puzzlery._base.calendar import DAY
from puzzlery._catalog.site.leaps import believes_clock
from puzzlery._features.clean_up import store
from puzzlery._features.clean_up.guests import remove_unused_guests
from puzzlery._features.clean_up.plays import remove_unused_plays
from puzzlery._features.site import Site

# Of each kind: players, puzzles and rechecks.
ROWS_A_STEP = 50

_log = logging.getLogger(__name__)


async def step(site: Site) -> bool:
    if not site.settings.clean_up_days:
        return False
    now, kept_for = site.calendar.now(), site.settings.clean_up_days * DAY
    cutoff = now - kept_for
    async with site.database.transaction() as connection:
        if not await believes_clock(connection, site.calendar, now):
            return False
        place = await store.claim_place(connection, now)
        if place is None or place.since >= cutoff:
            return False
        _, last_player, last_puzzle = place
        players = await store.next_old_ids(connection, "players", last_player, cutoff, ROWS_A_STEP)
        puzzles = await store.next_old_ids(connection, "puzzles", last_puzzle, cutoff, ROWS_A_STEP)
        rechecks = await store.take_due_rechecks(connection, now, ROWS_A_STEP)
        plays = await remove_unused_plays(connection, {*puzzles, *rechecks}, now, kept_for)
        # The walk may have passed these owners while their plays still kept them.
        owners = {play.player_id for play in plays}
        guests = await remove_unused_guests(connection, {*players, *owners}, cutoff)
        reached = max(players, default=last_player), max(puzzles, default=last_puzzle)
        await store.save_place(connection, store.Place(place.since, *reached))
    if plays or guests:
        _log.info("The clean-up removed unused plays: %d, and guests: %d.", len(plays), guests)
    return bool(players or puzzles or rechecks or plays)
