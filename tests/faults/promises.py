"""Comparing the database and the webhook's receiver with everything that was acknowledged.

Everyone sent each request until it was answered, so the two sides must be equal. Each problem
begins with the kind of thing that differs.
"""

from collections import defaultdict

import msgspec

from faults.clients import answered
from faults.solving import lasting
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery.client import Client, Completion


def unkept_promises(sql, notes, day):
    players = "select id, deleted from players where id = any($1)"
    merged = {player: player in notes.merges for player in notes.tokens}
    yield from _mismatches("merge", sql(players, list(notes.tokens)), merged)
    yield from _of_plays(sql, notes)
    yield from _of_completions(sql, notes)
    voided = sql("select id, true from puzzles where voided")
    yield from _mismatches("voided puzzle", voided, dict.fromkeys(notes.voided_puzzles, True))

    # Voiding a play frees its number, so those puzzles are left out.
    for _, puzzle in (each for each in day.puzzles if each[1] not in day.cheated):
        plays = (play for play in notes.plays.values() if play.puzzle == puzzle and play.deeds)
        told = sorted(play.completion.puzzle_stats["finishers"] for play in plays)
        if told != list(range(1, len(told) + 1)):
            yield f"finishers of puzzle {puzzle} were told that they were numbers {told}"


def _of_plays(sql, notes):
    plays = notes.plays.items()
    # A start that got no answer is not noted if its puzzle was voided before the next try.
    rows = sql(
        """
        select p.id, case when not deleted then player_id end, puzzle_id, pauses,
               case when pause is not null then stopped_at end
        from plays p join players on players.id = player_id
        where p.id = any($1) or puzzle_id <> all($2)
        """,
        list(notes.plays),
        list(notes.voided_puzzles),
    )
    owners = {id_: (play.player, play.puzzle) for id_, play in plays}
    yield from _mismatches("play", ((row[0], row[1:3]) for row in rows), owners)
    clocks = {id_: (play.pauses, play.paused_at) for id_, play in plays}
    yield from _mismatches("pause", ((row[0], row[3:]) for row in rows), clocks)

    moves = sql("select (play_id, seat, coalesce(seat_index, index)), move from moves")
    made = {(id_, *key): move for id_, play in plays for key, move in play.moves.items()}
    yield from _mismatches("move", moves, made)
    seats = {(id_, seat): player for id_, play in plays for seat, player in play.seats.items()}
    yield from _mismatches(
        "seat", sql("select (play_id, seat), player_id from team_members"), seats
    )


def _of_completions(sql, notes):
    rows = sql(
        f"""
        select play_id, voided, game, coalesce(t.deeds, '{{}}') || c.deeds,
               ({RECEIPT}::json -> 'completion')::text
        from completions c left join transient_deeds t using (play_id)
        """
    )
    unsure = {id_ for id_, play in notes.plays.items() if play.may_have_finished}
    rows = [row for row in rows if row[0] not in unsure]
    finished = {id_: play for id_, play in notes.plays.items() if play.completion}
    voids = {id_: play.is_voided for id_, play in finished.items()}
    yield from _mismatches("voided play", (row[:2] for row in rows), voids)

    stored = (
        (play, (deeds if game == "pond" else deeds["pauses"], lasting(_completion(told))))
        for play, _, game, deeds, told in rows
    )
    told = {id_: (play.deeds or play.pauses, _as_it_stands(play)) for id_, play in finished.items()}
    yield from _mismatches("completion", stored, told)


def _completion(text):
    return msgspec.json.decode(text, type=Completion)


def _as_it_stands(play):
    if not play.is_voided:
        return play.completion
    return msgspec.structs.replace(play.completion, leaderboards=[], personal_bests=[])


def wrong_webhooks(sql, notes, receiver):
    """A message may come again, but only with the same id and body."""
    bodies = defaultdict(set)
    for received in receiver.received:
        bodies[received.id].add(received.body)
    arrived = defaultdict(list)
    for message in (msgspec.json.decode(body) for each in bodies.values() for body in each):
        arrived[message["type"]].append(message["data"])

    # A second id for a play would be from a transaction that did not commit.
    committed = sql(
        """
        select play_id, game, solved, c.deeds || coalesce(t.deeds, '{}')
        from completions c left join transient_deeds t using (play_id) where kind = 'daily'
        """
    )
    told = ((d["playID"], (d["game"], d["solved"], d["deeds"])) for d in arrived["play.completed"])
    yield from _mismatches("webhook of play", told, {row[0]: row[1:] for row in committed})
    merges = ((data["guestID"], data["playerID"]) for data in arrived["player.merged"])
    yield from _mismatches("webhook of merge", merges, notes.merges)


def changed_views(port, notes):
    """A view holds each move's result, and the computer's replies."""
    with Client(f"http://127.0.0.1:{port}") as client:
        for id_, play in notes.plays.items():
            if play.view and play.player:
                client._transport.token = notes.tokens[play.player]
                if (now := answered(client.get_play, id_).view) != play.view:
                    yield f"view of play {id_} is {now}, and was acknowledged as {play.view}"


def _mismatches(what, pairs, expected):
    found = defaultdict(list)
    for key, value in pairs:
        found[key].append(value)
    for key in found.keys() | expected.keys():
        if found[key] != (wanted := [expected[key]] if key in expected else []):
            yield f"{what} {key}: found {found[key]}, expected {wanted}"
