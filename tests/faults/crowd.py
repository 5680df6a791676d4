"""Simulated players who play and merge, and an admin who voids their plays and puzzles."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue
from random import Random

from faults.clients import NotedClient, answered
from faults.solving import Solver
from puzzlery.client import ApiError
from support.sites import ADMIN_TOKEN

POND = "lily pads\n"
_BOARDS = ("game-pond:points", "game-pond:week", "game-pond:frogs")
_COMPLETIONS_A_VOID = 5


@dataclass
class Day:
    """What there is to play."""

    # Each is a game and a puzzle's id.
    puzzles: list
    crossword: int
    # The puzzles whose plays may be voided.
    cheated: set
    # Plays of those, which their players have done with.
    suspects: SimpleQueue = field(default_factory=SimpleQueue)
    # A puzzle that is about to be voided.
    broken: int | None = None


class Player:
    """Each visit is a new guest's. Some of them are then merged into the previous visit's."""

    def __init__(self, ports, day, notes, seed):
        self._day, self._notes, self._random = day, notes, Random(seed)
        self._client = NotedClient(ports, notes, Random(f"{seed}/servers"))
        self._other_client = NotedClient(ports, notes, Random(f"{seed}/other"))
        self._solver = Solver(self._client, notes, self._random)
        self._latest_broken = None

    def run(self, stop):
        with self._client, self._other_client:
            earlier = None
            while not stop.is_set():
                guest = self._client.new_guest()
                self._visit(guest, stop)
                if earlier and self._random.random() < 0.5:
                    self._merge(guest, earlier)
                else:
                    earlier = guest

    def _visit(self, guest, stop):
        day, random = self._day, self._random
        for game, puzzle in random.sample(day.puzzles, 3):
            if stop.is_set():
                return
            play = self._solver.play(guest, game, puzzle)
            if puzzle in day.cheated and self._notes.plays[play].completion:
                day.suspects.put(play)
            if random.random() < 0.5:
                self._read_board()
        if random.random() < 0.3:
            self._solver.play_with(self._other_client, guest, day.crossword)
        if (broken := day.broken) != self._latest_broken:
            self._latest_broken = broken
            try:
                self._solver.play(guest, "pond", broken)
            except ApiError as error:
                if error.code != "voided":
                    raise

    def _merge(self, guest, player):
        self._other_client.become(player)
        code = answered(self._other_client.device_code).code
        # Once it is merged, the guest's token is unknown and the code is spent.
        self._client.once(self._client.use_code, code, done_if=(401, 403))
        self._notes.merges[guest] = player
        self._notes.count("merges")
        plays = list(self._notes.plays.values())
        earlier = {play.puzzle: play for play in plays if play.player == player}
        for play in (play for play in plays if play.player == guest):
            play.player = player
            if play.seats:
                play.seats[0] = player
            elif other := earlier.get(play.puzzle):
                # The earlier play is kept, unless only the later one was finished.
                (other if play.completion and not other.completion else play).player = None

    def _read_board(self):
        stable_id, around = self._random.choice(_BOARDS), self._random.random() < 0.5
        board = answered(self._client.leaderboard, stable_id, around_me=around)
        ranks = [entry.rank for entry in board.entries]
        assert ranks == sorted(ranks), board
        self._notes.count("board reads")


class Admin:
    """By turns it voids a play and a puzzle, while their players go on playing and merging."""

    def __init__(self, ports, day, notes, seed):
        self._day, self._notes = day, notes
        self._client = NotedClient(ports, notes, Random(seed), ADMIN_TOKEN)

    def run(self, stop):
        with self._client:
            while not stop.is_set():
                self._day.broken = answered(self._client.add_puzzle, "pond", POND, "today").id
                for void in (self._void_play, self._void_puzzle):
                    goal = self._notes.counts["completions"] + _COMPLETIONS_A_VOID
                    while self._notes.counts["completions"] < goal:
                        if stop.wait(0.02):
                            return
                    void()

    def _void_play(self):
        if self._day.suspects.empty():
            return
        play = self._day.suspects.get()
        self._client.once(self._void_whoever_owns, play, done_if=(409,))
        self._notes.plays[play].is_voided = True
        self._notes.count("voided plays")

    def _void_whoever_owns(self, play):
        try:
            self._client.void_play(play)
        except ApiError as error:
            if "changed hands" not in error.detail:
                raise
            self._void_whoever_owns(play)

    def _void_puzzle(self):
        answered(self._client.void_puzzle, self._day.broken)
        self._notes.voided_puzzles.add(self._day.broken)
        self._notes.count("voided puzzles")


@contextmanager
def playing(ports, day, notes, count, seed):
    """Yields a function that raises if anyone has failed. All end their play before it exits."""
    stop = threading.Event()
    crowd = [Player(ports, day, notes, f"{seed}/{place}") for place in range(count)]
    crowd.append(Admin(ports, day, notes, f"{seed}/admin"))
    with ThreadPoolExecutor(len(crowd)) as pool:
        futures = [pool.submit(each.run, stop) for each in crowd]

        def check():
            for future in futures:
                if future.done():
                    future.result()

        try:
            yield check
        finally:
            stop.set()
    check()
