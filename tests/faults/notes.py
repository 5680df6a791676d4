"""Every attempt that the simulated players make, and everything that the site acknowledges."""

import threading
from collections import Counter
from dataclasses import dataclass, field

from puzzlery.client import Completion


@dataclass(eq=False)
class Attempt:
    # What it may write, such as "merge". None for a read.
    write: str | None
    # None while it is in flight.
    answered: bool | None = None


@dataclass
class NotedPlay:
    # None once a merge has left it nameless.
    player: int | None
    puzzle: int
    # By seat, which is None outside a team, and index.
    moves: dict = field(default_factory=dict)
    view: dict | None = None
    pauses: int = 0
    # What its clock read, while it is paused.
    paused_at: float | None = None
    # Of a team: the player in each seat.
    seats: dict = field(default_factory=dict)
    # Of a reported game.
    deeds: dict = field(default_factory=dict)
    completion: Completion | None = None
    # Its completion got no answer, and by the next try its puzzle was voided.
    may_have_finished: bool = False
    is_voided: bool = False


class Notes:
    def __init__(self):
        self.lock = threading.Lock()
        self.in_flight = set()
        # By HTTP status, with None for a connection that failed.
        self.replies = Counter()
        self.counts = Counter()
        # By player.
        self.tokens = {}
        # By id.
        self.plays = {}
        # By guest, the player that it was merged into.
        self.merges = {}
        self.voided_puzzles = set()

    def count(self, what):
        with self.lock:
            self.counts[what] += 1

    def writes_in_flight(self):
        with self.lock:
            return [attempt for attempt in self.in_flight if attempt.write]
