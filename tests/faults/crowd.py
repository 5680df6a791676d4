"""Simulated players, who note every attempt and everything that the site acknowledges."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

import msgspec

from puzzlery.client import ApiError, Client
from puzzlery.client._transport import Transport
from support.served import PATIENCE_SECONDS
from support.sites import deeds

_WORDS = "about chair dream field grape house light money night place river stone table".split()  # noqa: SIM905
_BOARDS = ("game-pond:points", "game-pond:week", "game-pond:frogs")


@dataclass(eq=False)
class Attempt:
    is_write: bool
    # None while it is in flight.
    answered: bool | None = None


class Notes:
    def __init__(self):
        self.lock = threading.Lock()
        self.in_flight = set()
        # By HTTP status, with None for a connection that failed.
        self.replies = Counter()
        self.guests = set()
        self.moves = {}
        # By play: the token, the puzzle and the latest view.
        self.views = {}
        # By play: the player, the puzzle, the deeds that were sent and the completion.
        self.completions = {}
        self.repeats = 0
        self.board_reads = 0

    def writes_in_flight(self):
        with self.lock:
            return [attempt for attempt in self.in_flight if attempt.is_write]


class _Noted(Transport):
    """Our client's own retries, with each attempt sent to any server, as by a load balancer."""

    def __init__(self, ports, notes, random):
        super().__init__("http://127.0.0.1", None, PATIENCE_SECONDS, None)
        self._ports, self._notes, self._random = ports, notes, random

    def _send_once(self, request, stream):
        request.url = request.url.copy_with(port=self._random.choice(self._ports))
        attempt = Attempt(request.url.path.endswith(("/moves", "/complete")))
        with self._notes.lock:
            self._notes.in_flight.add(attempt)
        status = None
        try:
            response = super()._send_once(request, stream)
            status = response.status_code
        except ApiError as error:
            status = error.status
            raise
        finally:
            with self._notes.lock:
                attempt.answered = status not in (None, 503)
                self._notes.in_flight.remove(attempt)
                self._notes.replies[status] += 1
        return response


class _NotedClient(Client):
    def __init__(self, transport):
        super(Client, self).__init__(transport)


class Player:
    def __init__(self, ports, puzzles, notes, seed):
        self._puzzles, self._notes, self._random = puzzles, notes, Random(seed)
        self._client = _NotedClient(_Noted(ports, notes, Random(f"{seed}/servers")))

    def play_until(self, stop):
        with self._client:
            while not stop.is_set():
                self._client._transport.token = None
                guest = answered(self._client.join).id
                self._notes.guests.add(guest)
                for game, puzzle in self._random.sample(self._puzzles, len(self._puzzles) - 1):
                    if not stop.is_set():
                        self._play(guest, game, puzzle)

    def _play(self, guest, game, puzzle):
        play, random, sent = answered(self._client.play, puzzle).id, self._random, {}
        if game == "pond":
            sent = {"points": random.randrange(300), "time": random.randrange(300, 9000) / 10}
            sent["frogs"] = random.randrange(5)
            completion = self._report(play, sent)
        elif game == "slidefive":
            misses = random.sample(["sloth", "crate"], random.randrange(3))
            completion = self._guess(play, puzzle, [*misses, "crane"])
        else:
            completion = self._guess(play, puzzle, random.sample(_WORDS, len(_WORDS)))
        self._notes.completions[play] = guest, puzzle, sent, without_ranks(completion)
        if random.random() < 0.5:
            self._read_board()

    def _report(self, play, sent):
        completion = answered(self._client.complete, play, deeds(**sent))
        if self._random.random() < 0.3:
            again = answered(self._client.complete, play, deeds(points=999, time=1, frogs=9))
            self._expect_repeat(without_ranks(again), without_ranks(completion))
        return completion

    def _guess(self, play, puzzle, words):
        index = 0
        for word in words:
            try:
                reply = answered(self._client.move, play, index, {"word": word})
            except ApiError as error:
                if error.status == 422:  # Wardle's computer has used the word.
                    continue
                raise
            self._notes.moves[play, index] = {"word": word}
            self._notes.views[play] = self._client.token, puzzle, reply.view
            if self._random.random() < 0.15:
                again = answered(self._client.move, play, index, {"word": word})
                self._expect_repeat((again.result, again.view), (reply.result, reply.view))
            if reply.completion:
                return reply.completion
            index += 1
        raise AssertionError(f"Play {play} outlasted its words.")

    def _expect_repeat(self, again, first):
        assert again == first, f"A repeat gave {again}, after {first}."
        with self._notes.lock:
            self._notes.repeats += 1

    def _read_board(self):
        stable_id, around = self._random.choice(_BOARDS), self._random.random() < 0.5
        board = answered(self._client.leaderboard, stable_id, around_me=around)
        ranks = [entry.rank for entry in board.entries]
        assert ranks == sorted(ranks), board
        with self._notes.lock:
            self._notes.board_reads += 1


def answered(call, *arguments, **options):
    """As the play page does, it sends again for as long as the site is away."""
    deadline = time.monotonic() + 2 * PATIENCE_SECONDS
    while True:
        try:
            return call(*arguments, **options)
        except ApiError as error:
            if error.status not in (None, 503) or time.monotonic() > deadline:
                raise
        time.sleep(0.1)


def without_ranks(completion):
    boards = [msgspec.structs.replace(b, rank=None, total=None) for b in completion.leaderboards]
    return msgspec.structs.replace(completion, leaderboards=boards)


@contextmanager
def playing(ports, puzzles, notes, count, seed):
    """Yields a function that raises if a player has failed. All end their play before it exits."""
    stop = threading.Event()
    with ThreadPoolExecutor(count) as pool:
        players = [Player(ports, puzzles, notes, f"{seed}/{place}") for place in range(count)]
        futures = [pool.submit(player.play_until, stop) for player in players]

        def check():
            for future in futures:
                if future.done():
                    future.result()

        try:
            yield check
        finally:
            stop.set()
    check()
