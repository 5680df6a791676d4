"""Queueing all that a voided puzzle had a part in."""

from puzzlery._catalog.catalog import Catalog
from puzzlery._history import queue
from puzzlery._history.finished_plays import load_plays
from puzzlery._history.queue import SITE, Change, Waiting
from puzzlery._history.rulebook import site_stats_of
from puzzlery._results.news.store import KEPT_FOR

# A puzzle's plays differ in their site stats only by revision and by event, which go by the minute.
_ONE_PLAY_OF_EACH_KIND = """
    select min(id) from completions
    where (game, date, puzzle_id) = (select game, date, id from puzzles where id = $1)
      and not voided
    group by revision_id, date_trunc('minute', finished_at)
"""


async def queue_effects(catalog: Catalog, voiding: Waiting) -> list[int]:
    """Replaces the row that marks the voiding with one for each player, and one for the site.

    This is too slow for the transaction that voids the puzzle, which holds up all play. Doing it
    twice only repeats some work.
    """
    puzzle_id = voiding.subject.puzzle_id
    assert puzzle_id is not None
    async with catalog.database.transaction() as connection:
        news_since = catalog.calendar.now() - KEPT_FOR
        ids = await queue.add_players_of_voided_puzzle(connection, puzzle_id, news_since)
        samples = [row[0] for row in await connection.fetch(_ONE_PLAY_OF_EACH_KIND, puzzle_id)]
        plays = await load_plays(connection, catalog.calendar, samples)
        if stats := await site_stats_of(connection, catalog.revisions, plays):
            change = Change({plays[0].puzzle.game: plays[0].completion_id}, stats=stats)
            ids.append(await queue.add(connection, SITE, change))
        await queue.finish(connection, [voiding])
    return ids
