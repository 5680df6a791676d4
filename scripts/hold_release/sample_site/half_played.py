"""The games that are under way when the sample site is backed up."""

from dataclasses import dataclass

from hold_release.sample_site.puzzles import PASS, PINNED_MOVES, REFEREED, sums
from hold_release.sample_site.sample import Json, Sample
from puzzlery.client import Deed, SavedState


@dataclass(frozen=True)
class HalfPlayed:
    """A refereed play has `moves` left, and a reported one has `deeds` to report."""

    players: list[str]
    play_id: int
    moves: list[Json] | None = None
    deeds: list[Json] | None = None


def start_games(sample: Sample) -> dict[str, HalfPlayed]:
    bo, cy = sample.clients["Bo"], sample.clients["Cy"]
    games = {}
    # These come first, since their replies give a rank on the site-wide board, which some
    # refereed games feed with points for speed.
    for name, puzzle, deeds in (
        ("reported game", "first sums", sums(900)),
        ("hosted game", "toy", [{"id": "points", "value": 42}, {"id": "time", "value": 61}]),
    ):
        play_id = cy.play(sample.puzzles[puzzle]).id
        cy.save_state(play_id, SavedState(version=3, state='{"board": "½\tdone"}', seconds=20))
        cy.checkpoint(play_id, [Deed("points", 20)])
        games[name] = HalfPlayed(["Cy"], play_id, deeds=deeds)
    cy.save_settings("toy", {"sound": True})

    for game, (_, moves) in REFEREED.items():
        play_id = cy.play(sample.puzzles[game]).id
        cy.move(play_id, 0, moves[0])
        games[game] = HalfPlayed(["Cy"], play_id, moves[1:])

    play_id = bo.play(bo.practice("spelltower", variant="mini").id).id
    games["unstarted practice"] = HalfPlayed(["Bo"], play_id, [{"done": True}])
    play_id = bo.play(bo.practice("balda", options={"level": "3"}).id).id
    bo.move(play_id, 0, PASS)
    games["practice"] = HalfPlayed(["Bo"], play_id, [])

    play_id = cy.play(sample.puzzles["pinned settings"]).id
    cy.move(play_id, 0, PINNED_MOVES[0])
    games["pinned settings"] = HalfPlayed(["Cy"], play_id, PINNED_MOVES[1:])

    return games | {
        "paused": _pause_a_play(sample),
        "team": _start_a_team(sample),
        "match": _start_a_match(sample),
        "rematch": _resign_and_rematch(sample),
    }


def _pause_a_play(sample: Sample) -> HalfPlayed:
    di, (first, *rest) = sample.clients["Di"], REFEREED["slidefive"][1]
    play_id = di.play(sample.puzzles["slidefive"]).id
    di.move(play_id, 0, first)
    di.pause(play_id)
    return HalfPlayed(["Di"], play_id, rest)


def _start_a_team(sample: Sample) -> HalfPlayed:
    di, ed = sample.clients["Di"], sample.clients["Ed"]
    team = di.start_team(sample.puzzles["crossword"], unranked=True)
    ed.join_team(team.invitation, unranked=True)
    play_id = di.play(team.id).id
    di.move(play_id, 0, {"letters": [[0, 0, "C"], [0, 1, "A"]]})
    ed.move(play_id, 0, {"letters": [[0, 2, "T"]]})
    ed.show_cursor(play_id, {"cell": [1, 0], "clue": "A4"})
    rows: list[Json] = [
        {"letters": [[row, column, letter] for column, letter in enumerate(word)]}
        for row, word in enumerate(("AGO", "BEE"), 1)
    ]
    return HalfPlayed(["Ed", "Di"], play_id, rows)


def _start_a_match(sample: Sample) -> HalfPlayed:
    ada, bo = sample.clients["Ada"], sample.clients["Bo"]
    # The match's word is random, so the first move is one that fits any board.
    match = ada.start_match("balda")
    play_id = ada.play(match.id).id
    bo.join_match(match.invitation)
    ada.move(play_id, 0, {"bonus": "add", "cell": [1, 0], "letter": "s"})
    ada.move(play_id, 1, PASS)
    return HalfPlayed(["Bo", "Ada"], play_id, [])


def _resign_and_rematch(sample: Sample) -> HalfPlayed:
    bo, di = sample.clients["Bo"], sample.clients["Di"]
    match = bo.start_match("balda")
    resigned = bo.play(match.id).id
    di.join_match(match.invitation)
    bo.move(resigned, 0, PASS)
    di.resign(resigned)
    sample.finished += [("Bo", resigned), ("Di", resigned)]
    play_id = di.play(di.rematch(resigned).id).id
    bo.rematch(resigned)
    di.move(play_id, 0, PASS)
    return HalfPlayed(["Bo", "Di"], play_id, [])
