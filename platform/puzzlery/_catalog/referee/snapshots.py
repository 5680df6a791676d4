"""The latest positions of plays, kept in memory so that a move need not replay them all.

The stored moves stay the truth. Each use of a snapshot reads its last move again, with any that
other servers have stored since. If that move is not as it was, the play is replayed in full.
"""

from collections import OrderedDict
from typing import NamedTuple

import msgspec

from puzzlery._rules.games.replay import Position, StoredMove

MOST_SNAPSHOTS = 1_000
# Shorter plays are quick to replay, so they must not push a long one's snapshot out.
FEWEST_MOVES = 16
# Those of quick games are kept apart instead. Their states are small, and there are many of them.
MOST_SHORT_SNAPSHOTS = 5_000


class Snapshot(NamedTuple):
    puzzle_id: int
    last: StoredMove
    position: Position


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


class Snapshots:
    """One for each play, dropping the least recently used. Use it only on the event loop."""

    def __init__(self) -> None:
        self._long: OrderedDict[int, Snapshot] = OrderedDict()
        self._short: OrderedDict[int, Snapshot] = OrderedDict()

    def __len__(self) -> int:
        return len(self._long) + len(self._short)

    def get(self, play_id: int) -> Snapshot | None:
        return self._short.get(play_id) or self._long.get(play_id)

    def keep(self, snapshot: Snapshot, *, is_quick: bool) -> None:
        if snapshot.last.number + 1 >= FEWEST_MOVES:
            kept, most = self._long, MOST_SNAPSHOTS
        elif is_quick:
            kept, most = self._short, MOST_SHORT_SNAPSHOTS
        else:
            return
        self.forget(snapshot.last.play_id)
        kept[snapshot.last.play_id] = snapshot
        if len(kept) > most:
            kept.popitem(last=False)

    def forget(self, play_id: int) -> None:
        self._long.pop(play_id, None)
        self._short.pop(play_id, None)

    def forget_puzzle(self, puzzle_id: int) -> None:
        for play_id, each in (*self._long.items(), *self._short.items()):
            if each.puzzle_id == puzzle_id:
                self.forget(play_id)
