"""Play through faults, and then hold the site to everything that was acknowledged."""

import json
import time
from collections import Counter
from contextlib import contextmanager
from random import Random

from faults import promises, targets
from faults.crowd import POND, Day, playing
from faults.notes import Notes
from faults.stage import Stage, staged
from puzzlery.client import Client
from support.crosswords import PETS
from support.puzzles import SLIDEFIVE
from support.served import wait_until
from support.sites import ADMIN_TOKEN

KILLS = (Stage.kill_server, Stage.kill_postgres, Stage.promote_replica)
CUTS = (Stage.cut_before_commit, Stage.cut_as_commit_is_sent, Stage.cut_reply_to_commit)
_TO_A_PLAYER = (Stage.cut_reply_to_client, targets.MOVE)
# Each is a fault and its target.
EVERY_STRIKE = (*((f, t) for f in (*KILLS, *CUTS) for t in targets.TARGETS), _TO_A_PLAYER)
# A kill takes seconds, so here each is made once. Every target is still struck.
FEW_STRIKES = (
    (Stage.kill_server, targets.MERGE),
    (Stage.kill_postgres, targets.PUZZLE_VOID),
    (Stage.promote_replica, targets.COMPLETION),
    *((cut, targets.COMPLETION) for cut in CUTS),
    *((Stage.cut_reply_to_commit, t) for t in (targets.MOVE, targets.TEAM_MOVE, targets.PAUSE)),
    (Stage.cut_reply_to_commit, targets.PLAY_VOID),
    (Stage.cut_before_commit, targets.WEBHOOK),
    _TO_A_PLAYER,
)
# A server may ride out a fault, so that no player feels it.
_TRIES = 10


class Trial:
    def __init__(self, stage):
        self.stage, self.notes = stage, Notes()
        self.strikes = Counter()
        # By strike, the writes of its target's kind that were in flight and got no answer.
        self.interrupted = Counter()
        self._ports = [door.port for door in stage.doors]
        self._day = _schedule(self._ports[0])

    def sql(self, query, *arguments):
        return self.stage.cluster.primary.sql(query, *arguments)

    def play(self, strikes, seed, *, players, seconds=0):
        """Whole rounds of the strikes, until `seconds` have passed."""
        random, deadline = Random(seed), time.monotonic() + seconds
        with playing(self._ports, self._day, self.notes, players, seed) as check_players:
            while not self.strikes or time.monotonic() < deadline:
                for strike in random.sample(strikes, len(strikes)):
                    self._strike(strike, random, check_players)

    def end_leases(self):
        """So as not to wait until those that a fault left behind have run out."""
        for table in ("webhooks", "recomputations"):
            free = f"select id from {table} for update skip locked"
            self.sql(f"update {table} set leased_until = now() where id in ({free})")

    def settle(self):
        """Waits until the servers have done all their background work."""
        left = """
            select from recomputations
            union all select from webhook_deliveries where status = 'pending'
        """
        fewest = len(self.sql(left))
        while fewest:
            wait_until(lambda goal=fewest: len(self.sql(left)) < goal)
            fewest = len(self.sql(left))

    def problems(self):
        return [
            *promises.unkept_promises(self.sql, self.notes, self._day),
            *promises.wrong_webhooks(self.sql, self.notes, self.stage.receiver),
        ]

    def changed_views(self):
        return list(promises.changed_views(self._ports[0], self.notes))

    def logged_exceptions(self):
        """A background job that fails is tried again, so nothing else would show it."""
        lines = (line for server in self.stage.launched for line in server.output.splitlines())
        return [line for line in lines if "Traceback" in line]

    def verify(self):
        return json.loads(self.stage.puzzlery("verify", "--json"))

    def _strike(self, strike, random, check_players):
        (fault, target), counts, under_way = strike, self.notes.counts, []

        def has_recovered():
            check_players()
            return counts["completions"] >= goal

        for _ in range(_TRIES):
            goal = counts["completions"] + random.randint(2, 6)
            wait_until(has_recovered)
            if target is targets.WEBHOOK:
                self.end_leases()
            under_way.clear()
            fault(self.stage, target, lambda: under_way.extend(self.notes.writes_in_flight()))
            wait_until(lambda: all(attempt.answered is not None for attempt in under_way))
            self.strikes[strike] += 1
            failed = sum(each.write == target.write and not each.answered for each in under_way)
            # No player waits for a webhook, and the trap itself shows that one was caught.
            self.interrupted[strike] += failed if target.write else 1
            if failed or not target.write:
                return


@contextmanager
def new_trial():
    with staged() as stage:
        yield Trial(stage)


def _schedule(port):
    with Client(f"http://127.0.0.1:{port}", ADMIN_TOKEN) as admin:
        # Not the generated Wardle, whose words have four letters on some days.
        wardle = "1\nFUZZY\n2\n5\n"
        bodies = [("slidefive", SLIDEFIVE), ("pond", POND), ("pond", POND), ("wardle", wardle)]
        puzzles = [(game, admin.add_puzzle(game, body, "today").id) for game, body in bodies]
        crossword = admin.add_puzzle("crossword", PETS, "today").id
    return Day(puzzles, crossword, cheated={puzzle for _, puzzle in puzzles[:2]})
