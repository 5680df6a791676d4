"""Correcting what finished plays reported. It changes facts, and queues what follows."""

from collections import defaultdict
from collections.abc import Sequence

from puzzlery._base.db.pool import Connection
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.completions import CompletedPlay, overwrite_completions
from puzzlery._history import queue
from puzzlery._history.finished_plays import FinishedPlay, load_plays
from puzzlery._history.queue import SITE, Change, Subject
from puzzlery._history.rulebook import site_stats_of
from puzzlery._results.stats.current_streaks import forget_marks


async def correct_plays(
    connection: Connection,
    catalog: Catalog,
    plays: Sequence[FinishedPlay],
    corrected: Sequence[CompletedPlay],
) -> dict[Subject, int]:
    """Under the players' locks. Gives the id of each recomputation that it queued."""
    if not plays:
        return {}
    await overwrite_completions(connection, corrected)
    await forget_marks(connection, {play.player_id for play in plays})
    ids = [play.completion_id for play in plays]
    versions = [*plays, *await load_plays(connection, catalog.calendar, ids)]
    stats = await site_stats_of(connection, catalog.revisions, versions)

    first_changed: dict[Subject, dict[str, int]] = defaultdict(dict)
    boards: dict[Subject, set[int]] = defaultdict(set)
    for play in sorted(versions, key=lambda play: play.completion_id):
        player, puzzle = Subject(play.player_id), Subject(puzzle_id=play.puzzle.id)
        boards[player].update(post.board_id for post in play.receipt.posted)
        for subject in (player, puzzle, SITE) if stats else (player, puzzle):
            first_changed[subject].setdefault(play.puzzle.game, play.completion_id)
    queued = {}
    for subject, firsts in first_changed.items():
        change = Change(firsts, stats=stats if subject == SITE else None, corrects=True)
        queued[subject] = await queue.add(connection, subject, change, board_ids=boards[subject])
    return queued
