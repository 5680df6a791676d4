"""Where a player has got to on one day, read for everyone who is asking at once."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from puzzlery._base.db.statements import read
from puzzlery._base.errors import UnavailableError
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.plays.store import OwnPlays, StoredPlay, reading_plays_of, reading_sharers
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._results.stats.current_streaks import Streak, mark_streaks, reading_streaks


class OwnDay(NamedTuple):
    # By puzzle.
    plays: dict[int, StoredPlay]
    # The puzzles whose play an admin has voided.
    voided: set[int]
    # By game. It is empty for any day but today.
    streaks: dict[str, int]
    # Whether they have ever been in a match or a team.
    has_shared_plays: bool


class _Asked(NamedTuple):
    puzzle_ids: tuple[int, ...]
    streak_games: frozenset[str]
    date: dt.date


_Found = tuple[OwnPlays, dict[str, Streak], bool]


async def own_day(
    catalog: Catalog, player_id: int, date: dt.date, puzzles: Sequence[Puzzle]
) -> OwnDay:
    is_today = date == catalog.calendar.today()
    games = frozenset(puzzle.game for puzzle in puzzles if is_today)
    asked = _Asked(tuple(puzzle.id for puzzle in puzzles), games, date)
    own, streaks, has_shared_plays = await catalog.batched(_read, (player_id, asked), group=asked)
    if due := [game for game, streak in streaks.items() if streak.needs_mark(date)]:
        # The page does not need them, so it still opens while nothing can be written.
        with suppress(UnavailableError):
            async with catalog.database.transaction() as connection:
                await mark_streaks(connection, player_id, due, date)
    finished = {puzzle_id for puzzle_id, play in own.plays.items() if play.receipt}
    to_play = {puzzle.game for puzzle in puzzles if puzzle.id not in finished}
    lengths = {game: each.length(can_still_play=game in to_play) for game, each in streaks.items()}
    return OwnDay(own.plays, own.voided, lengths, has_shared_plays)


async def _read(catalog: Catalog, batch: Sequence[tuple[int, _Asked]]) -> list[_Found]:
    player_ids, (_, asked) = {player_id for player_id, _ in batch}, batch[0]
    async with catalog.database.busy_connection() as connection:
        plays, streaks, sharers = await read(
            connection,
            reading_plays_of(player_ids, asked.puzzle_ids),
            reading_streaks(player_ids, asked.streak_games, asked.date),
            reading_sharers(player_ids),
        )
    return [(plays[each], streaks[each], each in sharers) for each, _ in batch]
