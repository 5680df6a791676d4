"""One simulated play of each game, from its start to its end."""

from concurrent.futures import ThreadPoolExecutor

import msgspec

from faults.clients import answered
from faults.notes import NotedPlay
from puzzlery.client import ApiError
from support.crosswords import across
from support.sites import deeds

_WORDS = "about chair dream field grape house light money night place river stone table".split()  # noqa: SIM905
# Each seat's moves. They share no square, so only the last of them all can finish the grid.
_LETTERS = (
    (across(0, "CA"), across(0, "T", 2), across(1, "AG")),
    (across(2, "B"), across(2, "EE", 1), across(1, "O", 2)),
)


class Solver:
    def __init__(self, client, notes, random):
        self._client, self._notes, self._random = client, notes, random

    def play(self, player, game, puzzle):
        """Returns the play's id."""
        play, random = answered(self._client.play, puzzle).id, self._random
        noted = self._notes.plays[play] = NotedPlay(player, puzzle)
        if game == "pond":
            self._report(play, noted)
        elif game == "slidefive":
            misses = random.sample(["sloth", "crate"], random.randrange(3))
            self._guess(play, noted, [*misses, "crane"])
        else:
            self._guess(play, noted, random.sample(_WORDS, len(_WORDS)))
        return play

    def play_with(self, friend_client, player, crossword):
        """The two members move at the same time."""
        team = answered(self._client.start_team, crossword, unranked=True)
        friend = friend_client.new_guest()
        answered(friend_client.join_team, team.invitation, unranked=True)
        play = answered(self._client.play, team.id).id
        noted = self._notes.plays[play] = NotedPlay(player, team.id, seats={0: player, 1: friend})

        def fill_in(client, seat):
            for index, letters in enumerate(_LETTERS[seat]):
                reply = answered(client.move, play, index, {"letters": letters})
                noted.moves[seat, index] = {"letters": letters}
                self._notes.count("team moves")
            return reply

        with ThreadPoolExecutor(2) as pool:
            replies = list(pool.map(fill_in, (self._client, friend_client), (0, 1)))
        last = max(replies, key=lambda reply: (reply.team.moves, bool(reply.completion)))
        assert last.completion, f"Neither member was told that play {play} had finished."
        noted.view = last.view
        self._finished(noted, last.completion)

    def _report(self, play, noted):
        random, unanswered = self._random, self._client.unanswered
        noted.deeds = {"points": random.randrange(300), "time": random.randrange(300, 9000) / 10}
        noted.deeds["frogs"] = random.randrange(5)
        try:
            self._finished(noted, answered(self._client.complete, play, deeds(**noted.deeds)))
        except ApiError:
            noted.may_have_finished = self._client.unanswered > unanswered
            raise
        if random.random() < 0.3:
            again = answered(self._client.complete, play, deeds(points=999, time=1, frogs=9))
            self._expect_repeat(lasting(again), noted.completion)

    def _guess(self, play, noted, words):
        for word in words:
            if self._random.random() < 0.2 and not self._pause(play, noted):
                return
            index = len(noted.moves)
            try:
                reply = answered(self._client.move, play, index, {"word": word})
            except ApiError as error:
                if error.status == 422:  # Wardle's computer has used the word.
                    continue
                raise
            noted.moves[None, index], noted.view, noted.paused_at = {"word": word}, reply.view, None
            self._notes.count("moves")
            if self._random.random() < 0.15:
                again = answered(self._client.move, play, index, {"word": word})
                self._expect_repeat((again.result, again.view), (reply.result, reply.view))
            if reply.completion:
                self._finished(noted, reply.completion)
                return
        raise AssertionError(f"Play {play} outlasted its words.")

    def _pause(self, play, noted):
        """Returns whether the player goes on. If they do not resume it, their next move does."""
        clock = answered(self._client.pause, play)
        noted.pauses += noted.paused_at is None
        noted.paused_at = clock.seconds
        self._notes.count("pauses")
        seen = answered(self._client.get_play, play)
        self._expect_repeat((seen.paused, seen.seconds), (True, clock.seconds))
        choice = self._random.random()
        if choice < 0.4:
            answered(self._client.play, noted.puzzle)
            noted.paused_at = None
        return choice < 0.8

    def _finished(self, noted, completion):
        noted.completion = lasting(completion)
        self._notes.count("completions")

    def _expect_repeat(self, again, first):
        assert again == first, f"A repeat gave {again}, after {first}."
        self._notes.count("repeats")


def lasting(completion):
    """Without ranks, which others' plays change, or badges, which a merge or a void may move."""
    boards = [msgspec.structs.replace(b, rank=None, total=None) for b in completion.leaderboards]
    return msgspec.structs.replace(completion, leaderboards=boards, notables=[])
