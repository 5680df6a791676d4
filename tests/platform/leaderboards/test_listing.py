"""The list of boards, and what a board says about how it is scored."""

import pytest

from puzzlery.client import ApiError
from support.sites import board, finish

SECRET = {"augmentations": {"leaderboards": [board("secret")]}}


def test_the_list_has_what_the_boards_page_has_and_keeps_surprises(start_site):
    boards = [
        board("time", order="Lower=better", rotation="AllTime", sortValue=2, rules="Be quick."),
        board(),
        board("unlisted", hidden=True),
    ]
    site_wide = {"augmentations": {"leaderboards": [board("all", stableID="site:all")]}}
    files = {"variants/demo/secret.json": SECRET, "site.json": site_wide}
    site = start_site({"leaderboards": boards}, files=files)
    assert site.api("GET", "/leaderboards?game=demo").json()["leaderboards"][1] == {
        "stableID": "game-demo:time",
        "displayName": "time",
        "rotation": "AllTime",
        "order": "Lower=better",
        "game": "demo",
        "rules": "Be quick.",
    }
    anyone = site.client()
    listed = [(each.game, each.display_name) for each in anyone.leaderboards()]
    assert listed == [(None, "all"), ("demo", "points"), ("demo", "time")]
    site.puzzle(variant={"slug": "secret"})
    assert [each.display_name for each in anyone.leaderboards("demo")] == [
        "points",
        "time",
        "secret",
    ]
    with pytest.raises(ApiError, match="demo") as unknown:
        anyone.leaderboards("dmeo")
    assert (unknown.value.status, unknown.value.field) == (404, "game")


def test_a_board_shows_its_rules_and_what_broke_each_tie(start_site):
    rules = {"en": "Score <b>points</b>.\nNo hints.", "ru": "Набирайте очки.\nБез подсказок."}
    boards = [
        board("quick", subscoreExp="-time", rules=rules),
        board("low", subscoreExp="time", order="Lower=better"),
        board("unaided", subscoreExp="-hints"),
        board("sum", subscoreExp="hints * 2", scoreTechnique="AggregateOfAll"),
        board("plain"),
    ]
    site = start_site({"leaderboards": boards})
    puzzle, ada = site.puzzle(), site.player()
    finish(ada, puzzle, points=500, time=119.9999, hints=1)
    finish(site.player(), puzzle, points=500, time=61.025, hints=3)
    finish(site.player(), puzzle, points=400)

    def ties(name, **query):
        page = ada.leaderboard(f"game-demo:{name}", **query)
        return page.tie_break, [entry.tie_break for entry in page.entries]

    assert ties("quick") == ("time", ["1:01.025", "2:00.000", "0:00"])
    assert ties("low", around_me=True) == ("time", [None, "1:01.025", "2:00.000"])
    assert ties("unaided") == ("lower", ["1", "3", "0"])
    assert ties("sum") == ("higher", ["6", "2", None])
    assert ties("plain") == (None, [None] * 3)

    page = site.http.get("/leaderboards/game-demo:quick").text
    for words in ("Score &lt;b&gt;points", "goes to the quicker time", "1:01.025"):
        assert words in page
    russian = site.http.get("/leaderboards/game-demo:quick", headers={"Accept-Language": "ru"})
    assert "<span>Без подсказок.</span>" in russian.text
    assert "1:01,025" in russian.text
    assert "Every play is added up." in site.http.get("/leaderboards/game-demo:sum").text
    site.clock.advance(days=1)
    assert ties("quick", date="2025-03-12")[1][0] == "1:01.025"
