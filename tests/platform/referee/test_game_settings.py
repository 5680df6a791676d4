"""Settings on a running site: who sets them, when they are pinned, and what players are told."""

import datetime as dt
import json
from random import Random

import pytest

from puzzlery.client import ApiError
from support.history import assert_all_verified
from support.puzzles import play_out
from support.sites import ADMIN_TOKEN

ADMIN = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
CONFIG = "augmentations/wardle.json"
NO_E = b"""{
  "augmentations": {
    "forceGameSettings": { "wordLength": 4, "wordFilterExp": "!includes(word, 'e')" }
  }
}"""
CRANE = "1\nCRANE\n1\n7\n"


def forcing(**settings):
    return {"augmentations": {"forceGameSettings": settings}}


def deploy(site, **settings):
    site.admin.save_file(CONFIG, json.dumps(forcing(**settings)))
    return site.admin.deploy()


def rules_today(site):
    [puzzle] = site.admin.daily().puzzles
    return site.player().play(puzzle.id).view["rules"]


def test_five_lines_make_a_wardle_of_four_letters_with_no_e(start_site):
    assert len(NO_E.splitlines()) == 5
    config = {"schedule": [{"variant": {"slug": "no-e"}}]}
    site = start_site(files={CONFIG: config, "variants/wardle/no-e.json": NO_E})
    ada, [daily] = site.player(), site.admin.daily().puzzles
    for puzzle in (daily, ada.practice("wardle", variant="no-e", options={"level": "3"})):
        play = ada.play(puzzle.id)
        for word, code in (("tree", "filtered"), ("qqqq", "not-a-word"), ("about", "length")):
            with pytest.raises(ApiError) as refusal:
                ada.move(play.id, 0, {"word": word})
            assert refusal.value.code == code
        advice = ada.move(play.id, 0, {"hint": True}).view["advice"]
        view = play_out(site, ada, puzzle, Random(1)).view
        rows = [*view["player"], *view["computer"], *advice["possible"], *advice["informative"]]
        review = ada.review(play.id)
        words = [view["target"], *(row["word"] for row in rows)]
        words += [turn["best"] for turn in review["turns"]]
        assert view["computer"]
        assert [word for word in words if len(word) != 4 or "e" in word] == []
    assert site.sql("select from word_reports") == []
    assert_all_verified(site)


def test_an_open_puzzle_keeps_its_settings_through_a_deploy_and_a_restart(start_site):
    site = start_site(files={CONFIG: forcing(guesses=2, computer=False)})
    ada, [puzzle] = site.player(), site.admin.daily().puzzles
    deploy(site, guesses=9)
    reply = play_out(start_site(), ada, puzzle, Random(1))
    assert (len(reply.view["player"]), reply.view["winner"]) == (2, "nobody")
    assert ada.play(puzzle.id).force_game_settings == {"guesses": 2, "computer": False}
    assert_all_verified(site)
    site.clock.advance(days=1)
    assert rules_today(site)["guesses"] == 9


@pytest.mark.parametrize(
    ("later", "guesses"),
    [
        ({"guesses": 9}, 9),
        ({"guesses": 9, "wordLength": 4}, 3),
        ({"guesses": 9, "wordFilterExp": "!includes(word, 'e')"}, 3),
    ],
)
def test_a_scheduled_puzzle_takes_new_settings_only_if_its_body_fits(start_site, later, guesses):
    site = start_site(files={CONFIG: forcing(guesses=3)})
    site.admin.add_puzzle("wardle", CRANE)
    warnings = deploy(site, **later).warnings
    assert ["do not fit the new settings" in each for each in warnings] == [True] * (guesses == 3)
    site.clock.advance(days=1)
    rules = rules_today(site)
    assert (rules["guesses"], rules["wordLength"]) == (guesses, 5)


def test_a_body_is_checked_under_its_own_settings(start_site):
    site = start_site(files={CONFIG: {}, "variants/wardle/no-e.json": NO_E})
    head = '---\n{"variant": {"slug": "no-e"}}\n---\n'
    site.admin.add_puzzle("wardle", head + CRANE.replace("CRANE", "CRAB"))
    for target, why in (("CRANK", "must be 4 letters"), ("TREE", "TREE does not pass")):
        with pytest.raises(ApiError, match=why) as refusal:
            site.admin.add_puzzle("wardle", head + CRANE.replace("CRANE", target))
        assert refusal.value.problems[0].line == 5


def test_a_puzzle_that_was_pinned_without_settings_never_gains_any(start_site):
    site = start_site(files={CONFIG: forcing(guesses=1)})
    site.admin.daily()
    site.sql("update puzzles set settings = default")  # As release 0.1 left it.
    assert rules_today(start_site())["guesses"] == 6


def test_a_staging_play_has_stagings_settings_and_leaves_the_puzzle_alone(start_site):
    site = start_site(files={CONFIG: {}})
    puzzle = site.admin.add_puzzle("wardle", CRANE)
    site.admin.save_file(CONFIG, json.dumps(forcing(guesses=4)))
    assert site.admin.play(site.admin.play_in_staging(puzzle.id).id).view["rules"]["guesses"] == 4
    site.clock.advance(days=1)
    assert rules_today(site)["guesses"] == 6


def test_players_are_not_told_the_targets(start_site):
    site = start_site(files={CONFIG: forcing(targets=["Holly"], guesses=5)})
    ada, [puzzle] = site.player(), site.admin.daily().puzzles
    assert "holly" not in repr([puzzle, ada.play(puzzle.id)]).lower()
    assert play_out(site, ada, puzzle, Random(1)).view["target"] == "holly"


def event_on(date, **part):
    days = {"from": str(date), "to": str(date)}
    return {"displayName": "Odd day", **days, "games": [{"game": "wardle", **part}]}


def test_an_event_chooses_a_days_variant_and_settings(start_site):
    site = start_site(files={CONFIG: {}, "variants/wardle/no-e.json": NO_E})
    tomorrow = site.admin.daily().date + dt.timedelta(days=1)
    event = event_on(tomorrow, variant={"slug": "no-e"}, forceGameSettings={"guesses": 8})
    site.admin.save_file("events/odd.json", json.dumps(event))
    assert "wardle puzzle" in site.http.get("/studio/deploy", headers=ADMIN).text
    site.admin.deploy()
    seen = []
    for _ in range(3):
        rules = rules_today(site)
        seen.append((rules["wordLength"], rules["guesses"]))
        site.clock.advance(days=1)
    assert seen == [(5, 6), (4, 8), (5, 6)]


def test_events_whose_settings_clash_leave_the_day_its_plain_game(start_site):
    site = start_site(files={CONFIG: {}})
    tomorrow = site.admin.daily().date + dt.timedelta(days=1)
    for name, settings in (("a", {"hardMode": True}), ("b", {"colours": "counted"})):
        event = event_on(tomorrow, forceGameSettings=settings)
        site.admin.save_file(f"events/{name}.json", json.dumps(event))
    site.admin.deploy()
    site.clock.advance(days=1)
    rules = rules_today(site)
    assert (rules["hardMode"], rules["colours"]) == (False, "honest")
    [fault] = site.run(lambda inner: inner.game_faults.recent())
    assert "hardMode needs" in fault.cause
