"""A site whose own game has the slug of a built-in game that came later."""

import datetime as dt

import pytest

from puzzlery._base.games import installed, needs_opt_in
from puzzlery._features.studio.deploying.content_diff import warnings_about
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.content import Content
from puzzlery.client import ApiError
from support.crosswords import PETS, across, pets_puz
from support.sites import finish

CONFIG = "augmentations/crossword.json"
# Each part of it would be wrong for the built-in game.
OWN = b"""{
  "forceGameSettings": {"hints": "plenty"},
  "leaderboards": [{"stableID": "game-crossword:time", "displayName": "Mine", "deedID": "sparks",
                    "formatString": "%@", "postCompletion": false}]
}"""


def test_its_config_is_checked_and_loaded_without_the_built_in_games_code():
    assert [p for p in check_content({CONFIG: OWN}) if p.severity == "error"] == []
    [board] = Content.load({CONFIG: OWN}).resolve("crossword").augmentations.leaderboards
    assert (board.deed_id, board.filter_exp) == ("sparks", None)
    opted_in = OWN.replace(b"{", b'{"refereed": true,', 1)
    assert "hints must be true or false" in str(list(map(str, check_content({CONFIG: opted_in}))))
    hosted = Content.load({CONFIG: b'{"build": "%s"}' % (b"0" * 32)})
    assert list(hosted.builds) == ["crossword"]


@pytest.mark.parametrize("config", [b'{"refereed": true}', b"{}"])
def test_a_deploy_warns_that_a_hosted_games_pages_will_no_longer_open(config):
    hosted = Content.load({CONFIG: b'{"build": "%s"}' % (b"0" * 32)})
    now = dt.datetime(2026, 1, 1)  # noqa: DTZ001
    lost = "The game crossword loses its build, so its past puzzles no longer open on the site."
    assert lost in warnings_about(hosted, Content.load({CONFIG: config}), now)
    assert warnings_about(hosted, hosted, now) == []


def test_a_site_keeps_its_own_game_under_any_of_the_newer_slugs(start_site):
    slugs = sorted(filter(needs_opt_in, installed()))
    assert "crossword" in slugs
    files = {f"augmentations/{s}.json": OWN.replace(b"crossword", s.encode()) for s in slugs}
    site = start_site(files=files)
    ann = site.player()
    assert {game.game: game.kind for game in ann.games()} == dict.fromkeys(slugs, "reported")
    assert ann.daily().puzzles == []
    for slug in slugs:
        own = site.admin.add_puzzle(slug, "Any body at all", "today").id
        assert ann.play(own).body == "Any body at all"
        assert [board.value for board in finish(ann, own, sparks=7).leaderboards] == [7]


def test_a_site_without_the_config_is_told_where_to_get_it(start_site):
    site = start_site(files={"augmentations/slidefive.json": b"{}"})
    with pytest.raises(ApiError, match=r"Copy augmentations/crossword\.json from Built-in content"):
        site.admin.add_puzzle("crossword", pets_puz().tobytes())


def test_it_stays_reported_and_its_puzzles_outlast_a_change_to_the_built_in_game(
    start_site, puzzlery, database_url
):
    site = start_site(files={CONFIG: OWN})
    own = site.admin.add_puzzle("crossword", "Any body at all", "today").id
    with pytest.raises(ApiError, match='put "refereed": true in'):
        site.admin.add_puzzle("crossword", pets_puz().tobytes())
    ann, bob = site.player("Ann"), site.player("Bob")
    assert [game.kind for game in ann.games()] == ["reported"]
    assert ann.play(own).body == "Any body at all"
    assert [board.value for board in finish(ann, own, sparks=7).leaderboards] == [7]

    site.admin.save_file(CONFIG, b'{"refereed": true}')
    [warning] = [each for each in site.admin.deploy().warnings if "built-in" in each]
    assert warning.startswith("The game crossword becomes the built-in one.")
    built_in = site.admin.add_puzzle("crossword", PETS, "today").id
    rows = [*across(0, "CAT"), *across(1, "AGO"), *across(2, "BEE")]
    assert bob.move(bob.play(built_in).id, 0, {"letters": rows}).status == "complete"
    assert bob.play(own).body == "Any body at all"
    assert site.http.get("/").status_code == 200
    verified = puzzlery("verify", env={"DATABASE_URL": database_url})
    assert verified.exit_code == 0, verified.output
