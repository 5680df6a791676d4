import datetime as dt

import pytest

from puzzlery._rules.boards.results import Period
from puzzlery.client import ApiError, Deed
from support.sites import board, finish, standings, write_content

POINTS = "game-demo:points"


def fill(site, puzzle, results):
    players = {name: site.player(name) for name in results}
    for name, values in results.items():
        finish(
            players[name], puzzle, **(values if isinstance(values, dict) else {"points": values})
        )
    return players


def test_equal_results_share_a_rank_and_the_earlier_finisher_is_first(start_site):
    site = start_site({"leaderboards": [board()]})
    puzzle = site.puzzle()
    players = {name: site.player(name) for name in "abcd"}
    for name, points in (("c", 5), ("d", -0.5), ("b", 5), ("a", 9.25)):
        finish(players[name], puzzle, points=points)
    page = players["b"].leaderboard(POINTS)
    assert standings(page) == [(1, "a", 9.25), (2, "c", 5), (2, "b", 5), (4, "d", -0.5)]
    assert (page.total, page.me, page.next, page.previous) == (4, page.entries[2], None, None)


@pytest.mark.parametrize(("order", "names"), [("Higher=better", "dbac"), ("Lower=better", "abcd")])
def test_a_subscore_breaks_ties_in_the_same_direction_and_a_missing_one_is_last(
    start_site, order, names
):
    site = start_site({"leaderboards": [board(order=order, subscoreExp="moves")]})
    results = {"c": 1, "a": {"points": 1, "moves": -2}, "b": {"points": 1, "moves": 3}, "d": 2}
    fill(site, site.puzzle(), results)
    listed = standings(site.admin.leaderboard(POINTS))
    assert [(rank, name) for rank, name, _ in listed] == list(enumerate(names, 1))


def test_a_result_that_is_no_better_changes_nothing(start_site):
    site = start_site({"leaderboards": [board()]})
    players = fill(site, site.puzzle(), {"a": 5, "b": 5})
    for points in (5, 1):
        result = finish(players["a"], site.puzzle(), points=points).leaderboards[0]
        assert (result.value, result.rank, result.total) == (points, 1, 2)
    assert standings(site.admin.leaderboard(POINTS)) == [(1, "a", 5), (1, "b", 5)]


@pytest.mark.parametrize(
    ("technique", "order", "total"),
    [
        (None, "Higher=better", 0.7),
        ("AggregateOfBest", "Higher=better", 0.9),
        ("AggregateOfBest", "Lower=better", 0.3),
        ("AggregateOfAll", "Lower=better", 1.4),
    ],
)
def test_score_techniques_sum_as_decimals_do(start_site, technique, order, total):
    config = board(rotation="Weekly", scoreTechnique=technique, order=order)
    site = start_site({"leaderboards": [config]})
    ada = site.player("ada")
    for day in ([0.4, 0.7, 0.1], [0.2]):
        for points in day:
            finish(ada, site.puzzle(), points=points)
        site.clock.advance(days=1)
    assert standings(ada.leaderboard(POINTS)) == [(1, "ada", total)]


def test_a_sum_that_would_overflow_skips_the_board_and_not_the_play(start_site):
    site = start_site({"leaderboards": [board(scoreTechnique="AggregateOfAll")]})
    ada = site.player("ada")
    finish(ada, site.puzzle(), points=1.5e308)
    assert finish(ada, site.puzzle(), points=1.5e308).leaderboards == []
    assert standings(ada.leaderboard(POINTS)) == [(1, "ada", 1.5e308)]
    assert "finite" in site.admin.skips("demo")[0].reason


@pytest.mark.parametrize(
    ("rotation", "date", "starts"),
    [
        (None, "2025-03-16", "2025-03-16"),
        ("Weekly", "2025-03-16", "2025-03-10"),
        ("Weekly", "2025-03-17", "2025-03-17"),
        ("Weekly", "2027-01-03", "2026-12-28"),
        ("Monthly", "2024-02-29", "2024-02-01"),
    ],
)
def test_a_period_is_a_date_an_iso_week_or_a_month(rotation, date, starts):
    assert Period.of(rotation, dt.date.fromisoformat(date)).starts.isoformat() == starts


def test_a_new_period_starts_empty_and_past_ones_stay_readable(start_site):
    site = start_site({"leaderboards": [board(), board("ever", rotation="AllTime")]})
    fill(site, site.puzzle(), {"a": 5})
    site.clock.advance(days=400)
    assert site.admin.leaderboard(POINTS).total == 0
    assert standings(site.admin.leaderboard(POINTS, "2025-03-12")) == [(1, "a", 5)]
    assert standings(site.admin.leaderboard("game-demo:ever")) == [(1, "a", 5)]


def test_a_board_keeps_the_order_it_opened_with_until_the_next_period(
    start_site, puzzlery, tmp_path
):
    site = start_site({"leaderboards": [board()]})
    puzzle = site.puzzle()
    fill(site, puzzle, {"a": 1})
    changed = {"leaderboards": [board(order="Lower=better", formatString="%@!")]}
    folder = write_content(tmp_path / "next", {"augmentations/demo.json": changed})
    for command in (["push", folder], ["deploy"]):
        assert puzzlery(*command, "--database-url", site.settings.database_url).exit_code == 0
    assert site.admin.leaderboard(POINTS).entries[0].formatted == "1!"
    fill(site, puzzle, {"b": 2})
    assert standings(site.admin.leaderboard(POINTS)) == [(1, "b", 2), (2, "a", 1)]
    site.clock.advance(days=1)
    fill(site, site.puzzle(), {"a": 1, "b": 2})
    assert standings(site.admin.leaderboard(POINTS)) == [(1, "a", 1), (2, "b", 2)]
    assert site.sql("select revision_id from completions order by id") == [(1,), (2,), (2,), (2,)]


def test_around_me_is_centred_and_stays_full_at_either_end(start_site):
    site = start_site({"leaderboards": [board()]})
    players = fill(site, site.puzzle(), {name: -n for n, name in enumerate("abcdefghi")})
    for name, window in (("a", "abcde"), ("b", "abcde"), ("e", "cdefg"), ("i", "efghi")):
        page = players[name].leaderboard(POINTS, limit=5, around_me=True)
        assert "".join(entry.player.name for entry in page.entries) == window
        assert (page.previous is None, page.next is None) == ("a" in window, "i" in window)
    absent = site.player().leaderboard(POINTS, limit=2, around_me=True)
    assert (standings(absent), absent.me) == ([(1, "a", 0), (2, "b", -1)], None)


def test_among_following_ranks_only_me_and_those_i_follow(start_site):
    site = start_site({"leaderboards": [board()]})
    players = fill(site, site.puzzle(), {"a": 9, "b": 8, "c": 7, "d": 7, "e": 1})
    me = players["e"]
    for name in "acd":
        me.follow(players[name].id)
    me.unfollow(players["a"].id)
    page = me.leaderboard(POINTS, limit=1, among_following=True)
    assert (standings(page), page.total, page.me.rank) == ([(1, "c", 7)], 3, 3)
    rest = me.leaderboard(POINTS, cursor=page.next, among_following=True)
    assert standings(rest) == [(1, "d", 7), (3, "e", 1)]


def test_hiding_takes_a_player_off_every_board_and_showing_restores_all(start_site):
    site = start_site({"leaderboards": [board(), board("ever", rotation="AllTime")]})
    players = fill(site, site.puzzle(), {"cheat": 9, "b": 2})
    cheat = players["cheat"]
    for _ in range(2):
        site.admin.set_hidden(cheat.id)
    assert finish(cheat, site.puzzle(), points=99).leaderboards[0].rank is None
    players["b"].follow(cheat.id)
    for stable_id in (POINTS, "game-demo:ever"):
        page = cheat.leaderboard(stable_id)
        assert (standings(page), page.total, page.me) == ([(1, "b", 2)], 1, None)
        assert players["b"].leaderboard(stable_id, among_following=True).total == 1
    site.admin.set_hidden(cheat.id, False)
    assert standings(cheat.leaderboard(POINTS)) == [(1, "cheat", 99), (2, "b", 2)]


def test_a_deeds_text_is_hidden_until_the_viewer_has_finished_that_puzzle(start_site):
    site = start_site({"leaderboards": [board(formatString="%TD (%@)")]})
    puzzle, bo = site.puzzle(), site.player()
    finish(site.player(), puzzle, Deed("points", 60, "QUIZ"))
    bo.play(puzzle)
    for viewer in (site.client(), bo):
        assert viewer.leaderboard(POINTS).entries[0].formatted == "••• (60)"
    finish(bo, puzzle)
    assert bo.leaderboard(POINTS).entries[0].formatted == "QUIZ (60)"


def test_a_puzzles_own_board_is_known_only_once_its_day_opens(start_site):
    site = start_site({})
    site.puzzle(date="2025-03-13", augmentations={"leaderboards": [board()]})
    with pytest.raises(ApiError, match="404"):
        site.client().leaderboard(POINTS, "2025-03-13")
    site.clock.advance(days=1)
    assert site.client().leaderboard(POINTS).total == 0
