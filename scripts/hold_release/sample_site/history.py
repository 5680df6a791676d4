"""What the sample site's players have finished, and what its staff have done about it."""

import datetime as dt
import json
from contextlib import suppress

from hold_release.release import wait_until
from hold_release.sample_site.puzzles import REFEREED, report, sums
from hold_release.sample_site.sample import PASSWORD, Sample
from puzzlery.client import ApiError, Client, ClubBoardRules

# Long enough for the site to store a mark, from which it counts the streak.
_STREAK_DAYS = 14


def import_plays(sample: Sample) -> None:
    file = sample.site.scratch / "plays.jsonl"
    with file.open("w") as lines:
        for days_ago in range(_STREAK_DAYS, 0, -1):
            date = str(sample.date - dt.timedelta(days=days_ago))
            play = {"player": "u17", "name": "Flo", "game": "quick-sums", "date": date}
            print(json.dumps(play | {"deeds": sums(1000 - 50 * days_ago)}), file=lines)
    sample.site.run("import-plays", file)


def add_friends_and_club(sample: Sample) -> None:
    ada, bo, cy = (sample.clients[name] for name in ("Ada", "Bo", "Cy"))
    ada.follow(sample.players["Bo"]["id"])
    bo.follow(sample.players["Ada"]["id"])
    cy.follow(sample.players["Ada"]["id"])
    ada.block(sample.players["Ed"]["id"])
    ada.add_my_word("en", "puzzlery")
    club = ada.create_club("Совы and Owls")
    bo.join_club(club.invitation)
    ada.add_club_board(club.id, ClubBoardRules(name="Tower", value_exp="spelltower.points"))
    sample.club_id = club.id


def finish_plays(sample: Sample) -> None:
    """Ada's second round of sums is a personal best, which is news, and earns a badge."""
    for name, puzzle, points in (
        ("Ada", "first sums", 700),
        ("Ada", "second sums", 1000),
        ("Bo", "first sums", 600),
    ):
        play_id = report(sample.clients[name], sample.puzzles[puzzle], sums(points))
        sample.finished.append((name, play_id))
    for name in ("Ada", "Bo"):
        for game in (game for game in REFEREED if game != "balda"):
            play_id = sample.clients[name].play(sample.puzzles[game]).id
            for index, move in enumerate(REFEREED[game][1]):
                sample.clients[name].move(play_id, index, move)
            sample.finished.append((name, play_id))


def merge_a_guest(sample: Sample) -> None:
    """Di plays before and after the guest, so the order of their plays matters."""
    di, guest = sample.clients["Di"], Client(sample.site.url)
    guest.join("Di's phone")
    report(di, sample.puzzles["first sums"], sums(300))
    play_id = report(guest, sample.puzzles["second sums"], sums(500))
    report(di, sample.puzzles["third sums"], sums(400))
    guest.sign_in("di", PASSWORD)
    sample.finished.append(("Di", play_id))


def void_a_play(sample: Sample) -> None:
    cheated = report(sample.clients["Ed"], sample.puzzles["first sums"], sums(1000))
    report(sample.clients["Ed"], sample.puzzles["second sums"], sums(200))
    sample.admin.void_play(cheated)


def flag_plays(sample: Sample) -> None:
    """One flagged play waits in the queue, and an admin has cleared the other."""
    instant = [deed | {"value": 1} if deed["id"] == "time" else deed for deed in sums(100)]
    report(sample.clients["Ed"], sample.puzzles["third sums"], instant)
    sample.admin.clear_play(report(sample.clients["Bo"], sample.puzzles["third sums"], instant))


def rename_a_player(sample: Sample) -> None:
    sample.admin.rename_player(sample.players["Ed"]["id"], "Edward")


def report_a_name(sample: Sample) -> None:
    sample.clients["Bo"].report_name("club", sample.club_id)


def report_a_word(sample: Sample) -> None:
    """A refused word is reported in the background. Gil's play stays open, with no move."""
    gil = sample.clients["Gil"]
    with suppress(ApiError):
        gil.move(gil.play(sample.puzzles["wardle"]).id, 0, {"word": "aaaaa"})
    wait_until(lambda: sample.admin.word_reports().words)


def backfill_a_board(sample: Sample) -> None:
    sample.backfill_id = sample.admin.start_backfill("quick-sums", "game-quick-sums:weekly").id
    wait_until(lambda: sample.admin.get_backfill(sample.backfill_id).status == "done")


def export_a_lake(sample: Sample) -> None:
    sample.site.run("export", "--lake", sample.site.scratch / "lake")


def wait_for_recomputations(sample: Sample) -> None:
    """Merges and voids go on in the background, and would change replies once they are recorded."""
    wait_until(lambda: not sample.site.sql("select from recomputations"))
