"""The latest positions of long plays, kept in memory so that a move need not replay them all.

The stored moves stay the truth. Each use of a snapshot reads its last move again, with any that
other servers have stored since. If that move is not as it was, the play is replayed in full.
"""

from collections import OrderedDict
from dataclasses import dataclass
from typing import NamedTuple

from puzzlery._rules.games.replay import Position, StoredMove

MOST_SNAPSHOTS = 1_000
# A shorter play is quick to replay, and would only push a long one's snapshot out.
FEWEST_MOVES = 16


class Snapshot(NamedTuple):
    puzzle_id: int
    last: StoredMove
    position: Position


@dataclass(frozen=True, slots=True)
class Progress:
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
        self._by_play: OrderedDict[int, Snapshot] = OrderedDict()

    def __len__(self) -> int:
        return len(self._by_play)

    def get(self, play_id: int) -> Snapshot | None:
        return self._by_play.get(play_id)

    def keep(self, snapshot: Snapshot) -> None:
        if snapshot.last.number + 1 >= FEWEST_MOVES:
            self._by_play[snapshot.last.play_id] = snapshot
            self._by_play.move_to_end(snapshot.last.play_id)
            if len(self._by_play) > MOST_SNAPSHOTS:
                self._by_play.popitem(last=False)

    def forget(self, play_id: int) -> None:
        self._by_play.pop(play_id, None)

    def forget_puzzle(self, puzzle_id: int) -> None:
        for play_id in [id for id, each in self._by_play.items() if each.puzzle_id == puzzle_id]:
            del self._by_play[play_id]
