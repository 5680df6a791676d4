"""Today counts a long streak back only as far as a mark, which no change may leave out of date."""

import datetime as dt
import json
import re

from support.history import assert_all_verified, merge
from support.sites import finish

FIRST = dt.date(2025, 3, 12)


def on_today(site, player):
    page = site.http.get("/", headers={"Authorization": f"Bearer {player.token}"}).text
    tag = re.search(r"🔥</span>\D*(\d+)", page)
    return int(tag[1]) if tag else 0


def shown(site, player):
    """The stats count the whole history, and must agree with Today."""
    length = on_today(site, player)
    assert length == player.my_stats("demo").streak
    return length


def marks(site):
    rows = site.sql("select date, length from streak_marks order by length")
    return [((date - FIRST).days, length) for date, length in rows]


def play_days(site, players):
    """Each day's puzzle is finished by that day's player, if any. Gives the puzzles."""
    puzzles = []
    for player in players:
        puzzles.append(site.puzzle())
        if player:
            finish(player, puzzles[-1], points=1)
        site.clock.advance(days=1)
    site.puzzle()
    return puzzles


def test_a_mark_follows_play_a_merge_and_each_kind_of_void(start_site):
    site = start_site({})
    ada, guest = site.player(), site.player()
    puzzles = play_days(site, [ada, None, ada, guest, *[ada] * 8])
    assert (shown(site, ada), marks(site), shown(site, ada)) == (8, [(9, 6)], 8)

    merge(guest, ada)
    assert (shown(site, ada), marks(site)) == (10, [(9, 8)])
    site.admin.void_puzzle(puzzles[1])
    assert (shown(site, ada), marks(site)) == (11, [(9, 9)])
    site.admin.void_play(ada.play(puzzles[2]).id)
    assert (shown(site, ada), marks(site)) == (9, [(9, 7)])

    finish(ada, ada.daily().puzzles[0].id, points=1)
    site.sql("update streak_marks set length = 100")
    assert on_today(site, ada) == 103
    site.sql("update streak_marks set length = 7")
    assert shown(site, ada) == 10
    site.clock.advance(days=1)
    play_days(site, [None])
    assert shown(site, ada) == 0
    ada.delete_me()
    assert marks(site) == []


def test_a_finish_counts_from_the_mark_which_outlives_changes_to_later_days(start_site):
    rule = {"stableID": "run", "displayName": "Run", "valueExp": "streak", "formatString": "%@"}
    site = start_site({"news": [rule]})
    ada, guest = site.player(), site.player()
    puzzles = play_days(site, [*[ada] * 10, guest, ada])
    merge(guest, ada)
    # Without the mark that a commit made, Today makes a later one.
    site.sql("delete from streak_marks")
    assert (shown(site, ada), marks(site)) == (12, [(9, 10)])

    def finish_another():
        puzzle_id = site.puzzle()
        finish(ada, puzzle_id, points=1)
        [(told,)] = site.sql("select value from news order by id desc limit 1")
        return told, ada.results(ada.play(puzzle_id).id).streak

    assert finish_another() == (13, 13)
    site.sql("update streak_marks set length = 100")
    assert finish_another() == (103, 103)
    site.sql("update streak_marks set length = 10")

    phone = site.player()
    finish(phone, site.puzzle(), points=1)
    merge(phone, ada)
    site.admin.void_play(ada.play(puzzles[10]).id)
    assert (marks(site), shown(site, ada), finish_another()) == ([(9, 10)], 2, (2, 2))


def test_a_commit_makes_a_mark_and_counts_back_only_to_it(start_site):
    site = start_site({"news": [{"stableID": "run", "displayName": "Run", "valueExp": "streak"}]})
    ada = site.player()
    puzzles = play_days(site, [ada] * 8)
    assert marks(site) == []

    def told():
        finish(ada, ada.daily().puzzles[0].id, points=1)
        site.clock.advance(days=1)
        site.puzzle()
        return site.sql("select value from news order by id desc limit 1")[0][0]

    assert (told(), marks(site)) == (9, [(5, 6)])
    site.sql("update streak_marks set length = 100")
    assert (told(), marks(site)) == (104, [(5, 100)])
    site.admin.void_play(ada.play(puzzles[0]).id)
    assert (told(), marks(site)) == (10, [(7, 7)])
    assert_all_verified(site)


def test_a_mark_follows_an_import_and_its_correction(start_site, puzzlery, tmp_path):
    def load(days, *flags, solved=True):
        play = {"player": "ada", "game": "demo", "solved": solved, "deeds": []}
        plays = [json.dumps(play | {"date": f"2025-03-{day:02}"}) for day in days]
        (tmp_path / "plays.jsonl").write_text("\n".join(plays))
        url = site.settings.database_url
        result = puzzlery("import-plays", "plays.jsonl", *flags, "--database-url", url)
        assert result.exit_code == 0, result.output

    site = start_site({})
    site.puzzle()
    load(range(3, 12))
    [(player_id,)] = site.sql("select id from players where outside_key = 'ada'")
    site.sql("insert into tokens (hash, player_id) values (sha256('ada'), $1)", player_id)
    ada = site.client("ada")
    assert (shown(site, ada), marks(site)) == (9, [(-3, 7)])
    load([2])
    assert (shown(site, ada), marks(site)) == (10, [(-3, 8)])
    load([4], "--replace", solved=False)
    assert shown(site, ada) == 7
