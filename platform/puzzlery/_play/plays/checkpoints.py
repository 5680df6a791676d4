"""Deeds from outside a completion: before it for tutorials, and after it for a few boards."""

from typing import Any

from msgspec.structs import replace

from puzzlery._base.errors import ConflictError
from puzzlery._base.wire.checklists import Checkpoint, CheckpointResult
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays import store
from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._catalog.puzzles.store import puzzles_by_id, refuse_voided
from puzzlery._history.finished_plays import load_play
from puzzlery._play.plays.playing import position_of
from puzzlery._play.plays.post_completion import post_afterwards
from puzzlery._results.checklists import following
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.pause_deeds import with_pauses
from puzzlery._rules.evaluation.deeds import read_deeds
from puzzlery._rules.evaluation.evaluate import post_to_boards, start
from puzzlery._rules.evaluation.recognition import measure_steps
from puzzlery._rules.fold.fold import about_play


async def reach(
    catalog: Catalog, player_id: int, play_id: int, sent: Checkpoint
) -> CheckpointResult:
    calendar = catalog.calendar
    async with catalog.database.connection() as connection:
        play = await store.own_play(connection, player_id, play_id)
        [puzzle] = (await puzzles_by_id(connection, [play.puzzle_id])).values()
        content = (await catalog.revisions.for_play(connection, play.kind)).content
    refuse_voided(puzzle)
    is_refereed, reported = puzzle.is_refereed, sent.deeds
    if is_refereed and reported:
        raise ConflictError(f"{puzzle.game} is refereed, and has its own deeds.", field="deeds")
    if play.is_shared or (is_refereed and play.receipt):
        return CheckpointResult([], [])
    if is_refereed:
        reported = await catalog.workers.quick((await position_of(catalog, play)).deeds_so_far)
        reported = with_pauses(reported, play.clock.pauses, play.clock.paused_seconds)
    now = calendar.now()
    is_daily = play.kind_at(now, calendar, puzzle.date) == "daily"
    runs = content.events.running_at(calendar.event_time(now, puzzle.date if is_daily else None))
    rules = content.resolve(puzzle.game, puzzle.front_matter, runs)
    deeds = read_deeds(reported, rules.augmentations.deeds, trusted=is_refereed)
    given = {**rules.names, **(await _context(catalog, play, rules))}
    effects = start(replace(deeds, events=content.events.names_in(runs), given=given))
    if play.receipt is None:
        measure_steps(rules.augmentations, effects)
        async with catalog.database.transaction() as connection:
            checklists = await following.advance(connection, rules, play, effects.steps)
        return CheckpointResult(checklists, [])
    post_to_boards(
        [each for each in rules.augmentations.leaderboards if each.post_completion], effects
    )
    if not is_daily or not effects.postings:
        return CheckpointResult([], [])
    return CheckpointResult(
        [], await post_afterwards(catalog, player_id, play_id, effects.postings)
    )


async def _context(catalog: Catalog, play: StoredPlay, rules: Resolved) -> dict[str, Any]:
    """`$play`, `$player` and `$today` describe a finish, so a play has none until then."""
    if not (rules.context_reads and play.receipt and play.kind in ("daily", "archive")):
        return {}
    async with catalog.database.connection() as connection:
        finished = await load_play(connection, catalog.calendar, play.id)
    facts = finished.facts(finished.counted_deeds)
    return {"$play": about_play(facts, rules), **(facts.context or {})}
