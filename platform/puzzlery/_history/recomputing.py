"""Working through the queue of recomputations.

A subject's plays are folded under no lock. Only the last few, and the writing, hold up new plays.
Nothing is written until then, so a server that dies loses only time, and any other can start over.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

import asyncpg

from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import UnavailableError
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.store import lock_players
from puzzlery._history import kept_values, queue
from puzzlery._history.finished_plays import FinishedPlay, load_plays
from puzzlery._history.queue import Subject, Waiting
from puzzlery._history.refolding.player import PlayerRefold
from puzzlery._history.refolding.puzzle import PuzzleRefold
from puzzlery._history.refolding.refold import Kept, Refold, combined
from puzzlery._history.refolding.site import SiteRefold
from puzzlery._history.replaying import with_deeds_replayed
from puzzlery._history.reposting import repost
from puzzlery._history.rulebook import Rulebook
from puzzlery._history.voided_puzzles import queue_effects
from puzzlery._rules.fold.fold import Rules

# Few enough that neither the event loop nor a board's other players wait long for a step.
PLAYS_A_STEP = 100
BOARDS_A_STEP = 200

_log = logging.getLogger(__name__)


async def step(catalog: Catalog, *, site: bool = False) -> bool:
    """For the background jobs. False if there is nothing for this process to do."""
    async with catalog.database.connection() as connection:
        subject = await queue.lease(connection, site=site)
    if subject is not None:
        await advance(catalog, subject)
    return subject is not None


async def see_through(catalog: Catalog, ids: Sequence[int], seconds: float) -> bool:
    """For a request that has just queued these. False if some are left to the background job."""
    try:
        async with asyncio.timeout(seconds):
            await work_through(catalog, ids)
    except (TimeoutError, UnavailableError):
        return False
    except Exception:
        # What the request asked for is committed, so its reply must still be sent.
        _log.exception("A recomputation failed, and is left to the background job.")
        return False
    return True


async def work_through(catalog: Catalog, ids: Sequence[int]) -> None:
    """Does these recomputations, and any others that they make necessary."""
    # The first round clears every subject's boards, which are what other players see.
    while ids:
        ids = await _advance_each(catalog, ids)


async def _advance_each(catalog: Catalog, ids: Sequence[int]) -> list[int]:
    """Returns those that may have more to do."""
    left = []
    for id_ in ids:
        async with catalog.database.connection() as connection:
            subject = await queue.subject_of(connection, id_)
        if subject is not None:
            left += [id_, *await advance(catalog, subject)]
    return left


async def advance(catalog: Catalog, subject: Subject) -> list[int]:
    """Does the next piece of the subject's work: some of its boards, or else all the rest.

    Returns the recomputations that this made necessary, which it has queued.
    """
    async with catalog.database.connection() as connection:
        rows = await queue.waiting_for(connection, subject)
        rulebook = await Rulebook.open(connection, catalog.revisions)
    if voiding := [row for row in rows if row.change.voids_puzzle]:
        return await queue_effects(catalog, voiding[0])
    if subject.player_id is not None and any(row.board_ids for row in rows):
        await _rebuild_some_entries(catalog, subject.player_id)
    elif rows:
        # If a table's lock is not free soon, the rows stay and are tried again.
        with suppress(asyncpg.LockNotAvailableError):
            return await _Run(catalog, rulebook, rows).recompute()
    return []


async def _rebuild_some_entries(catalog: Catalog, player_id: int) -> None:
    async with catalog.database.transaction() as connection:
        await lock_players(connection, [player_id])
        rows = await queue.waiting_for(connection, Subject(player_id))
        guest_ids = [row.guest_id for row in rows if row.guest_id is not None]
        if row := next((row for row in rows if row.board_ids), None):
            # The newest boards first, since those are the ones that people are looking at.
            later, now = row.board_ids[:-BOARDS_A_STEP], row.board_ids[-BOARDS_A_STEP:]
            await queue.set_boards(connection, row.id, later)
            await repost(connection, catalog.calendar, player_id, now, guest_ids)


class _Run:
    def __init__(self, catalog: Catalog, rulebook: Rulebook, rows: Sequence[Waiting]) -> None:
        self._catalog = catalog
        self._subject = subject = rows[0].subject
        self._rows = rows
        self._ids = [row.id for row in rows]
        change = combined([row.change for row in rows])
        self._refold: Refold
        if subject.player_id is not None:
            self._refold = PlayerRefold(subject.player_id, change, rulebook, catalog.calendar)
        elif subject.puzzle_id is not None:
            self._refold = PuzzleRefold(subject.puzzle_id, change, rulebook)
        else:
            self._refold = SiteRefold(change, rulebook)

    async def recompute(self) -> list[int]:
        database, refold, rulebook = self._catalog.database, self._refold, self._refold.rulebook
        async with database.connection() as connection:
            await refold.begin(connection)
        async for play, rules in self._replayed(rulebook, refold.change.removed):
            refold.add_removed(play, rules)

        after, is_caught_up = refold.after, False
        while not is_caught_up:
            async with database.connection() as connection:
                ids = await refold.ids_after(connection, after)
            async for play, rules in self._replayed(rulebook, ids):
                refold.add(play, rules)
            after, is_caught_up = max([after, *ids]), len(ids) < PLAYS_A_STEP

        async with database.transaction() as connection:
            await refold.lock(connection)
            if [row.id for row in await queue.waiting_for(connection, self._subject)] != self._ids:
                return []  # Another server has finished, or something has changed meanwhile.
            # These finished moments ago, so they have all their deeds.
            for play in await self._load(
                connection, rulebook, await refold.ids_after(connection, after)
            ):
                refold.add(play, rulebook.rules_for(play, refold.sections))
            kept = await refold.write(connection)
            notes = [
                (row, each.words) for row in self._rows for each in kept if _concerns(each, row)
            ]
            await queue.finish(connection, self._rows)
            await kept_values.note_kept(connection, notes, self._catalog.calendar.now())
            # A backfill is not done until what follows from it is.
            job = next((row.backfill_id for row in self._rows if row.backfill_id), None)
            return [
                await queue.add(connection, subject, change, board_ids=boards, backfill_id=job)
                for subject, change, boards in refold.follow_ups
            ]

    async def _replayed(
        self, rulebook: Rulebook, ids: Sequence[int]
    ) -> AsyncIterator[tuple[FinishedPlay, Rules]]:
        """A play is replayed only if one of its rules reads a deed that was wiped."""
        for start in range(0, len(ids), PLAYS_A_STEP):
            async with self._catalog.database.connection() as connection:
                await queue.renew_lease(connection, self._ids)
                plays = await self._load(connection, rulebook, ids[start : start + PLAYS_A_STEP])
            for play in plays:
                rules = rulebook.rules_for(play, self._refold.sections)
                if play.gone and play.has_moves and self._refold.needs_replay(play, rules):
                    replayed = await with_deeds_replayed(self._catalog, play)
                    yield replayed, rulebook.rules_for(replayed, self._refold.sections)
                else:
                    yield play, rules

    async def _load(
        self, connection: Connection, rulebook: Rulebook, ids: Sequence[int]
    ) -> list[FinishedPlay]:
        plays = await load_plays(connection, self._catalog.calendar, ids)
        await rulebook.prepare(connection, plays)
        return plays


def _concerns(kept: Kept, row: Waiting) -> bool:
    if row.backfill_id is None:
        is_doubtful = kept.is_doubtful or (row.change.corrects and bool(kept.name))
        return is_doubtful and row.change.first_changed is not None
    return kept.name in (row.change.stats or ())
