"""Play through faults, then hold the database to everything that was acknowledged."""

import json
import subprocess
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

import msgspec

from faults.crowd import Notes, answered, playing
from faults.stage import Stage, staged
from puzzlery._base.wire.completions import Completion
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery.client import Client
from support.puzzles import SLIDEFIVE
from support.served import PUZZLERY, environment, wait_until
from support.sites import ADMIN_TOKEN

_KILLS = (Stage.kill_server, Stage.kill_postgres, Stage.promote_replica)
_CUTS = (
    Stage.cut_as_commit_is_sent,
    Stage.cut_reply_to_commit,
    Stage.cut_reply_to_move,
    Stage.cut_reply_to_client,
)
FAULTS = [fault.__name__ for fault in (*_KILLS, *_CUTS)]
# None is a connection that failed, and 422 a word that Wardle refused.
_EXPECTED = {None, 200, 201, 422, 503}
# A server may ride out a fault, so that no player feels it.
_TRIES = 10


@dataclass
class Outcome:
    notes: Notes = field(default_factory=Notes)
    faults: Counter = field(default_factory=Counter)
    # By fault, the moves and completions that were in flight as it struck and got no answer.
    interrupted: Counter = field(default_factory=Counter)
    problems: list = field(default_factory=list)
    verified: dict = field(default_factory=dict)


def run_trial(seed, *, players, cuts=1, seconds=0):
    """Whole rounds, each with every kill once and every cut `cuts` times, until `seconds` pass."""
    outcome, random = Outcome(), Random(seed)
    with staged() as stage:
        ports = [door.port for door in stage.doors]
        puzzles = _schedule(ports[0])
        with playing(ports, puzzles, outcome.notes, players, seed) as check_players:
            deadline = time.monotonic() + seconds
            while not outcome.faults or time.monotonic() < deadline:
                faults = [*_KILLS, *_CUTS * cuts]
                for fault in random.sample(faults, len(faults)):
                    _strike(stage, fault, random, outcome, check_players)
        outcome.problems += _unkept_promises(stage, outcome.notes)
        outcome.problems += _changed_views(ports[0], outcome.notes)
        outcome.verified = _verify(stage)
    replies = outcome.notes.replies
    outcome.problems += [f"{replies[s]} replies were {s}" for s in replies.keys() - _EXPECTED]
    return outcome


def _schedule(port):
    with Client(f"http://127.0.0.1:{port}", ADMIN_TOKEN) as admin:
        # Not the generated Wardle, whose words have four letters on some days.
        wardle = "1\nFUZZY\n2\n5\n"
        bodies = [("wardle", wardle), ("slidefive", SLIDEFIVE), *[("pond", "lily pads\n")] * 3]
        return [(game, admin.add_puzzle(game, body, "today").id) for game, body in bodies]


def _strike(stage, fault, random, outcome, check_players):
    notes, name, under_way = outcome.notes, fault.__name__, []

    def has_recovered():
        check_players()
        return len(notes.completions) >= goal

    for _ in range(_TRIES):
        goal = len(notes.completions) + random.randint(2, 12)
        wait_until(has_recovered)
        under_way.clear()
        fault(stage, random, lambda: under_way.extend(notes.writes_in_flight()))
        wait_until(lambda: all(attempt.answered is not None for attempt in under_way))
        outcome.faults[name] += 1
        if failed := sum(not attempt.answered for attempt in under_way):
            outcome.interrupted[name] += failed
            return


def _unkept_promises(stage, notes):
    """Every player sent each request until it was answered, so the two sides must be equal."""
    sql = stage.cluster.primary.sql
    missing = notes.guests - {id_ for (id_,) in sql("select id from players")}
    yield from (f"guest {id_} is gone" for id_ in missing)

    moves = defaultdict(list)
    for play, index, move in sql("select play_id, index, move from moves"):
        moves[play, index].append(move)
    yield from _mismatches("move", moves, notes.moves)

    completions = defaultdict(list)
    for play, player, puzzle, game, deeds, told in sql(
        f"""
        select play_id, player_id, puzzle_id, game, coalesce(t.deeds, '{{}}') || c.deeds,
               ({RECEIPT}::json -> 'completion')::text
        from completions c left join transient_deeds t using (play_id)
        """
    ):
        completion = msgspec.json.decode(told, type=Completion)
        completions[play].append((player, puzzle, deeds if game == "pond" else {}, completion))
    yield from _mismatches("completion", completions, notes.completions)

    places = defaultdict(list)
    for _, puzzle, sent, completion in notes.completions.values():
        if sent:
            places[puzzle].append(completion.puzzle_stats["finishers"])
    for puzzle, told in places.items():
        if sorted(told) != list(range(1, len(told) + 1)):
            yield f"puzzle {puzzle} told its finishers that they were numbers {sorted(told)}"


def _mismatches(what, stored, acknowledged):
    for key in stored.keys() | acknowledged.keys():
        if stored[key] != [acknowledged.get(key)]:
            yield f"{what} {key}: stored {stored[key]}, acknowledged {acknowledged.get(key)}"


def _changed_views(port, notes):
    """A view holds each move's result, and the computer's replies."""
    with Client(f"http://127.0.0.1:{port}") as client:
        for play, (token, puzzle, view) in notes.views.items():
            client._transport.token = token
            if (now := answered(client.play, puzzle).view) != view:
                yield f"play {play} shows {now}, and was acknowledged as {view}"


def _verify(stage):
    env = environment({"DATABASE_URL": stage.cluster.url, "PUZZLERY_TIMEZONE": stage.timezone})
    command = [*PUZZLERY, "verify", "--json"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)
