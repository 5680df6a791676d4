"""The finish screen, through the API and as the page's panel."""

import json
import re

import pytest

from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery.client import ApiError, Row
from support.puzzles import slidefive, solve
from support.sites import board, deeds, finish

WEEKLY = board(
    "weekly", displayName="This week", rotation="Weekly", scoreTechnique="AggregateOfAll"
)
CONFIG = {
    "leaderboards": [{**WEEKLY, "sortValue": -1}, board(displayName="Score")],
    "persistedDeeds": [{"stableID": "medal", "valueExp": "points >= 90 ? 3 : 0"}],
    "completionTable": [
        {"title": "Score", "persistedDeedID": "points"},
        {"title": "Hints", "persistedDeedID": "hints"},
    ],
}


def results_after(player, puzzle, **values):
    finish(player, puzzle, hints=1, **values)
    return player.results(player.play(puzzle).id)


def panel(site, player, puzzle):
    return words_of(site, player, f"/internal/plays/{player.play(puzzle).id}/results")


def words_of(site, player, path, language="en"):
    """Without the markup."""
    headers = {"Authorization": f"Bearer {player.token}", "Accept-Language": language}
    reply = site.http.get(path, headers=headers)
    assert reply.status_code == 200
    return " ".join(re.sub("<[^>]*>", " ", reply.text).split())


def test_results_lead_with_the_plays_own_result_and_place_a_sum_by_its_total(start_site):
    site = start_site(CONFIG)
    ada = site.player()
    assert results_after(ada, site.puzzle(), points=40).medal is None
    site.clock.advance(days=1)
    puzzle = site.puzzle()
    results = results_after(ada, puzzle, points=95)
    assert (results.verdict, results.headline) == ("solved", Row("Score", "95"))
    assert (results.medal, results.streak, results.details) == ("gold", 2, [Row("Hints", "1")])
    assert [(p.display_name, p.formatted, p.rank, p.total) for p in results.placings] == [
        ("This week", "135", 1, 1),
        ("Score", "95", 1, 1),
    ]
    assert results.share == f"Demo, 13 March 2025\nScore: 95\nHints: 1\n{site.url}/games/demo"
    assert [best.previous for best in results.personal_bests] == ["40"]
    assert results.histogram is None
    words = panel(site, ada, puzzle)
    assert "of 1" not in words
    assert words.index("Gold medal") < words.index("Share") < words.index("Hints")
    assert results.voided is None


@pytest.mark.parametrize(
    ("what", "streak", "english", "russian"),
    [
        ("play", 0, "This play was voided", "Результат аннулирован"),
        ("puzzle", 2, "This puzzle was withdrawn", "Головоломка отозвана"),
    ],
)
def test_a_voided_play_or_puzzle_says_so_and_offers_no_result(
    start_site, what, streak, english, russian
):
    site = start_site(CONFIG)
    ada = site.player()
    results_after(ada, site.puzzle(), points=40)
    site.clock.advance(days=1)
    puzzle = site.puzzle()
    results_after(ada, puzzle, points=95)
    play_id = ada.play(puzzle).id
    if what == "play":
        site.admin.void_play(play_id)
    else:
        site.admin.void_puzzle(puzzle)

    got = ada.results(play_id)
    assert (got.voided, got.streak) == (what, streak)
    assert (got.headline, got.medal, got.share) == (None, None, "")
    assert got.table == got.sidebar == got.details == []
    assert got.leaderboards == got.placings == got.personal_bests == []
    path = f"/internal/plays/{play_id}/results"
    words = words_of(site, ada, path)
    assert english in words
    assert not re.search("95|Share|Nicely|This week", words)
    assert russian in words_of(site, ada, path, "ru")
    assert words in words_of(site, ada, f"/play/{puzzle}")
    if what == "puzzle":
        assert site.http.get(f"/play/{puzzle}").status_code == 404


def test_a_card_says_that_its_play_or_puzzle_was_voided_and_shows_no_summary(start_site):
    site = start_site(CONFIG)
    puzzle, ada, bo = site.puzzle(), site.player("Ada"), site.player("Bo")
    for player in (ada, bo):
        results_after(player, puzzle, points=95)
    site.admin.void_play(ada.play(puzzle).id)
    for path in ("/", "/day/2025-03-12"):
        voided, counted = words_of(site, ada, path), words_of(site, bo, path)
        assert re.findall("Score 95|✓|This play was voided", voided) == ["This play was voided"]
        assert re.findall("Score 95|✓|This play was voided", counted) == ["✓", "Score 95"]
        site.clock.advance(days=1)
    card = site.api("GET", f"/puzzles/{puzzle}", ada).json()
    assert (card["status"], card["voided"], card["summary"]) == ("complete", "play", [])
    assert site.api("GET", "/me/plays", ada).json()["plays"] == []

    site.admin.void_puzzle(puzzle)
    [listed] = site.api("GET", "/me/plays", bo).json()["plays"]
    assert (listed["voided"], listed["summary"]) == ("puzzle", [])
    assert "This puzzle was withdrawn" in words_of(site, bo, "/profile")


def test_a_chart_and_a_percentage_wait_for_a_crowd_with_different_results(start_site):
    site = start_site({"leaderboards": [board()]})
    puzzle, ada = site.puzzle(), site.player()
    finish(ada, puzzle, points=2)
    for _ in range(8):
        finish(site.player(), puzzle, points=1)
    assert "#1 of 9" in panel(site, ada, puzzle)
    finish(site.player(), puzzle, points=1)
    assert "%" not in panel(site, ada, puzzle)
    finish(site.player(), puzzle, points=3)
    assert ada.results(ada.play(puzzle).id).histogram.counts == [9, 1, 1]
    assert "ahead of 90% of players" in panel(site, ada, puzzle)


def test_the_trophy_is_for_the_top_and_a_loss_is_not_told_that_it_came_last(start_site):
    site = start_site({"leaderboards": [board()]})
    puzzle = site.puzzle()

    def cheer(points, solved=True):
        player = site.player()
        finish(player, puzzle, points=points, solved=solved)
        page = site.http.get(
            f"/internal/plays/{player.play(puzzle).id}/results",
            headers={"Authorization": f"Bearer {player.token}"},
        )
        return re.findall("[🏆📊]", page.text)

    assert cheer(50) == ["🏆"]
    assert cheer(40) == ["📊"]
    assert cheer(10, solved=False) == []
    assert cheer(45, solved=False) == ["📊"]
    assert cheer(48) == ["🏆"]
    assert cheer(42) == ["📊"]


def test_a_place_on_a_longer_board_is_named_and_is_no_cheer_for_a_loss(start_site):
    site = start_site({"leaderboards": [WEEKLY]})
    puzzle, ada, bo = site.puzzle(), site.player(), site.player()
    finish(ada, puzzle, points=0)
    finish(bo, puzzle, points=0, solved=False)
    finish(site.player(), puzzle, points=-1)
    assert "📊" not in panel(site, bo, puzzle)
    path = f"/internal/plays/{ada.play(puzzle).id}/results"
    page = site.http.get(path, headers={"Authorization": f"Bearer {ada.token}"})
    assert '<span class="">This week:</span>' in page.text


def test_an_archive_play_shows_no_sum_that_it_never_joined(start_site):
    site = start_site(CONFIG)
    puzzle, ada = site.puzzle(), site.player()
    site.clock.advance(days=2)
    assert [row.title for row in finish(ada, puzzle, points=400).sidebar] == ["Score"]
    # Release 0.1 stored such a row.
    row = {"title": "This week", "formatted": "400", "stableID": WEEKLY["stableID"]}
    stored = f"jsonb_insert({RECEIPT}::jsonb, '{{completion,sidebar,0}}', $1)"
    site.sql(f"update completions c set receipt = {stored}", row)
    results = ada.results(ada.play(puzzle).id)
    assert (results.headline, results.placings, results.streak) == (Row("Score", "400"), [], 0)
    assert "This week" not in panel(site, ada, puzzle)
    profile = site.http.get("/profile", headers={"Cookie": f"puzzlery={ada.token}"})
    assert "Score <b>400" in profile.text
    assert "This week" not in profile.text


def test_only_its_player_reads_a_plays_results_and_only_once_it_is_complete(start_site):
    site = start_site(CONFIG)
    ada = site.player()
    play = ada.play(site.puzzle())
    with pytest.raises(ApiError) as unfinished:
        ada.results(play.id)
    assert unfinished.value.status == 409
    ada.complete(play.id, deeds(points=1), solved=False)
    assert ada.results(play.id).verdict == "unsolved"
    readers = (None, site.player(), site.admin)
    statuses = [site.api("GET", f"/plays/{play.id}/results", who).status_code for who in readers]
    assert statuses == [401, 404, 404]


def test_a_refereed_play_keeps_its_medal_and_leads_on_to_what_is_unfinished(start_site):
    site = start_site(files={"augmentations/slidefive.json": {}})
    [generated], puzzle, ada = site.admin.daily().puzzles, slidefive(site), site.player()
    solve(ada, puzzle)
    site.sql("delete from transient_deeds")
    results = ada.results(ada.play(puzzle).id)
    assert (results.medal, results.next.id) == ("purple", generated.id)
    assert results.share.startswith("Slidefive, 12 March 2025\n💜")


def test_an_imported_play_opens_as_its_results_and_says_why(start_site, puzzlery, tmp_path):
    table = {"completionTable": [{"title": "Score", "persistedDeedID": "points"}]}
    site = start_site(table, files={"augmentations/slidefive.json": table})
    ada, scheduled = site.player(), slidefive(site)
    site.sql("update players set outside_key = 'ada' where id = $1", ada.id)
    score = {"id": "points", "value": 73, "persist": True}
    line = {"player": "ada", "game": "slidefive", "date": "2025-03-12", "deeds": [score]}
    # The second has no scheduled puzzle, and the third is of a game that is played elsewhere.
    lines = [line | {"puzzle": str(scheduled)}, line | {"puzzle": "old"}, line | {"game": "demo"}]
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    puzzlery("import-plays", "old.jsonl", "--database-url", site.settings.database_url)

    plays = site.sql("select play_id, puzzle_id from completions")
    assert len(plays) == 3
    for play_id, puzzle in plays:
        results = ada.results(play_id)
        assert (results.imported, results.verdict) == (True, "solved")
        assert Row("Score", "73") in [results.headline, *results.details]
        words = words_of(site, ada, f"/play/{puzzle}")
        assert "This play was imported" in words
        assert "73" in words
        assert "Эта игра перенесена" in words_of(site, ada, f"/play/{puzzle}", "ru")
        review = site.api("GET", f"/plays/{play_id}/review", ada)
        assert (review.status_code, "no moves to review" in review.text) == (404, True)
