"""Posting a batch of results to their boards."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import Read, Write, nothing_to_read, read, write
from puzzlery._base.wire.common import Number
from puzzlery._results.leaderboards import ranges, store
from puzzlery._results.leaderboards.board import Board, board_key
from puzzlery._results.leaderboards.keys import key_of
from puzzlery._results.leaderboards.ranks import EntryKey, lock_ranges, noting, recounting
from puzzlery._results.leaderboards.store import BoardKey, DayKey, NewEntry
from puzzlery._rules.boards.results import Result, next_result
from puzzlery._rules.content.structs import Leaderboard


class Post(msgspec.Struct, frozen=True):
    config: Leaderboard
    value: Number
    subscore: Number | None
    text: str | None
    player_id: int
    puzzle_id: int
    date: dt.date
    finished_at: dt.datetime


class PastPost(NamedTuple):
    board_id: int
    value: Number
    subscore: Number | None
    text: str | None
    puzzle_id: int
    date: dt.date
    finished_at: dt.datetime


class Entries:
    """The entries that some posts change. Call `post` for each, then `writes`, then `count`."""

    def __init__(
        self,
        before: dict[EntryKey, Result],
        day_bests: dict[DayKey, Result],
        hidden: Collection[int],
    ) -> None:
        self._before = before
        self._results = dict(before)
        self._day_bests = day_bests
        self._hidden = hidden
        self._changed: dict[EntryKey, NewEntry] = {}
        # Boards that have noted as many entries as they may.
        self._due: set[int] = set()

    def post(self, player_id: int, board: Board, post: Post | PastPost) -> bool:
        """False if it would overflow a sum."""
        at = player_id, board.id
        entry, result = self._results.get(at), board.result(post.value, post.subscore)
        if entry or board.score_technique:
            posted, day = result, (*at, post.date)
            try:
                result = next_result(board.score_technique, entry, self._day_bests.get(day), posted)
            except OverflowError:
                return False
            if board.score_technique == "AggregateOfBest":
                self._day_bests[day] = min(posted, self._day_bests.get(day, posted))
        if result != entry:
            spoils = None if post.text is None else post.puzzle_id
            hidden = player_id in self._hidden
            self._results[at] = result
            self._changed[at] = NewEntry(
                key_of(result), post.finished_at, hidden, spoils, post.text
            )
            if board.uncounted >= ranges.MAX_UNCOUNTED and not hidden:
                self._due.add(board.id)
        return True

    def writes(self) -> Iterator[Write]:
        """They need only the players' locks. `count` must follow, in the same transaction."""
        return store.entry_writes(self._changed, self._day_bests, replacing=bool(self._before))

    @property
    def board_ids(self) -> set[int]:
        """Those whose ranges must count these entries."""
        return {board_id for (_, board_id), entry in self._changed.items() if not entry.hidden}

    async def count(self, connection: Connection) -> None:
        if board_ids := self.board_ids:
            await lock_ranges(connection, board_ids)
            await write(connection, await self.counting(connection))

    async def counting(self, connection: Connection) -> list[Write]:
        """What `count` writes, for a caller that has locked the ranges of `board_ids` itself."""
        in_view = {at: entry.key for at, entry in self._changed.items() if not entry.hidden}
        came = [(board_id, key) for (_, board_id), key in in_view.items()]
        left = [(at[1], key_of(was)) for at, was in self._before.items() if at in in_view]
        writes = []
        if due := self._due.union(board_id for board_id, _ in left):
            writes.append(await recounting(connection, due, came, left))
            came = [each for each in came if each[0] not in due]
        return [*writes, noting(came)] if came else writes


# For a board and a date, the players who may post to it.
Posters = Mapping[tuple[BoardKey, dt.date], Collection[int]]
# What `reading_targets` reads: boards, and the entries and day's bests on them.
Targets = tuple[dict[BoardKey, Board], tuple[dict[EntryKey, Result], dict[DayKey, Result]]]


def reading_targets(posters: Posters) -> tuple[Read[Any], Read[Any]]:
    """For a caller that reads `Targets` along with other things, before it has the posts.

    A board that is opened later has no entry of these players, since the caller holds their locks.
    """
    if not posters:
        return nothing_to_read({}), nothing_to_read(({}, {}))
    return store.reading_boards({key for key, _ in posters}), store.reading_results(posters)


async def post_all(
    connection: Connection,
    posts: Sequence[Post],
    hidden: Collection[int],
    targets: Targets | None = None,
) -> tuple[list[int | None], Entries]:
    """The board that each post went to, or None where it would have overflowed a sum.

    The caller holds the players' locks, and must write and `count` the entries before it commits.
    """
    keys = [board_key(post.config, post.date) for post in posts]
    configs = {key: post.config for key, post in zip(keys, posts, strict=True)}
    if targets is None:
        posters = defaultdict(set)
        for key, post in zip(keys, posts, strict=True):
            posters[key, post.date].add(post.player_id)
        targets = await read(connection, *reading_targets(posters))
    found, (before, day_bests) = targets
    by_key = await store.open_boards(connection, configs, found)
    placed = [(post, by_key[key]) for post, key in zip(posts, keys, strict=True)]
    entries = Entries(before, day_bests, hidden)
    board_ids = [board.id if entries.post(p.player_id, board, p) else None for p, board in placed]
    return board_ids, entries
