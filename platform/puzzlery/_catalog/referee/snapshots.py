"""The latest positions of plays, kept in memory so that a move need not replay them all.

The stored moves stay the truth. Each use of a snapshot reads its last move again, with any that
other servers have stored since. If that move is not as it was, the play is replayed in full.
"""

from collections import OrderedDict

import msgspec

from puzzlery._catalog.plays.store import StoredPlay
from puzzlery._rules.games.replay import Position, StoredMove
from puzzlery_games._caching import MB

LONG_PLAYS_BYTES = 128 * MB
# Shorter plays are quick to replay, so they must not push a long one's snapshot out.
FEWEST_MOVES = 16
# Those of quick games are kept apart instead. Their states are small, and there are many of them.
SHORT_PLAYS_BYTES = 16 * MB
# Measuring a state would cost more than the move that made it. So it is taken to be as large as
# the first state of its puzzle, and this much larger for each move.
_BYTES_A_MOVE = 300


class Snapshot(msgspec.Struct, frozen=True):
    puzzle_id: int
    last: StoredMove
    position: Position
    # Whether its game's moves need no thread.
    is_quick: bool
    # As that move found it, if the next move may be judged without reading it again.
    play: StoredPlay | None

    def is_current(self, play: StoredPlay, moves: list[StoredMove]) -> bool:
        """Whether nothing has changed. `moves` are those that are stored from its last onward."""
        return play == self.play and moves == ([self.last] if self.last.number >= 0 else [])


def before_first_move(play_id: int) -> StoredMove:
    """Stands in for the last move of a play that has none."""
    return StoredMove(play_id, -1, 0.0, None)


class Progress(msgspec.Struct, frozen=True):
    """A play's stored moves: all of them, or those from a snapshot's last move onward."""

    moves: list[StoredMove]
    snapshot: Snapshot | None = None

    @property
    def count(self) -> int:
        return self.moves[-1].number + 1 if self.moves else 0

    @property
    def to_replay(self) -> list[StoredMove]:
        return self.moves[1:] if self.snapshot else self.moves

    def has(self, index: int, move: object) -> bool:
        """Whether this very move is stored already. It must not be older than the snapshot."""
        return index < self.count and self.moves[index - self.count].move == move

    def until(self, count: int) -> "Progress":
        """As it was after that many moves, which must include the snapshot's."""
        return Progress([move for move in self.moves if move.number < count], self.snapshot)

    def is_sound(self, puzzle_id: int) -> bool:
        """A failover or a restore can lose moves, and then give the play's id to another."""
        if self.snapshot is None:
            return True
        return self.snapshot.puzzle_id == puzzle_id and self.moves[:1] == [self.snapshot.last]


def first_to_read(snapshot: Snapshot | None) -> int:
    return snapshot.last.number if snapshot else 0


class _Queue:
    """Snapshots by play, oldest first, within a size.

    Every move uses it several times, and with cachetools that slowed a move measurably.
    """

    def __init__(self, most_bytes: int) -> None:
        self.kept = OrderedDict[int, tuple[Snapshot, int]]()
        self._most_bytes = self._room = most_bytes

    def add(self, play_id: int, snapshot: Snapshot, size: int) -> None:
        if size > self._most_bytes:
            return
        self.kept[play_id] = snapshot, size
        self._room -= size
        while self._room < 0:
            self.drop(next(iter(self.kept)))

    def drop(self, play_id: int) -> None:
        if kept := self.kept.pop(play_id, None):
            self._room += kept[1]


class Snapshots:
    """One for each play, dropping those kept longest ago. Use it only on the event loop."""

    def __init__(self) -> None:
        self._long, self._short = _Queue(LONG_PLAYS_BYTES), _Queue(SHORT_PLAYS_BYTES)

    def __len__(self) -> int:
        return len(self._long.kept) + len(self._short.kept)

    def get(self, play_id: int) -> Snapshot | None:
        """Only one that saves replaying a move."""
        snapshot = self.latest(play_id)
        return snapshot if snapshot and snapshot.last.number >= 0 else None

    def latest(self, play_id: int) -> Snapshot | None:
        kept = self._short.kept.get(play_id) or self._long.kept.get(play_id)
        return kept[0] if kept else None

    def keep(self, snapshot: Snapshot, first_state_size: int) -> None:
        moves = snapshot.last.number + 1
        if moves < FEWEST_MOVES and not snapshot.is_quick:
            return
        cache = self._short if moves < FEWEST_MOVES else self._long
        self.forget(snapshot.last.play_id)
        cache.add(snapshot.last.play_id, snapshot, first_state_size + moves * _BYTES_A_MOVE)

    def forget(self, play_id: int) -> None:
        self._long.drop(play_id)
        self._short.drop(play_id)

    def forget_puzzle(self, puzzle_id: int) -> None:
        for play_id, (snapshot, _) in (*self._long.kept.items(), *self._short.kept.items()):
            if snapshot.puzzle_id == puzzle_id:
                self.forget(play_id)
