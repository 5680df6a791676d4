"""The API and the pages give each reader their own language."""

import json
import re

from puzzlery._catalog.players.player import looks_made_up
from puzzlery._catalog.plays.packing import RECEIPT
from puzzlery.client import Client
from support.sites import board, finish

NAME = {"en": "Top score", "ru": "Лучший счёт"}
POINTS = {"en": "%@ %p(point|points)", "ru": "%@ %p(очко|очка|очков)"}
RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9"}


def test_a_board_and_a_puzzle_read_in_the_callers_language(start_site):
    site = start_site({"leaderboards": [board(displayName=NAME, formatString=POINTS)]})
    puzzle = site.puzzle(displayName={"en": "Odd|One", "ru": "Чуд|ной"})
    finish(site.player(), puzzle, points=1002)

    def read(headers):
        reply = site.http.get("/api/v1/leaderboards/game-demo:points", headers=headers)
        assert reply.headers["vary"] == "Accept-Language, Cookie"
        [daily] = site.http.get("/api/v1/dailies/today", headers=headers).json()["puzzles"]
        shown = reply.json()
        return shown["displayName"], shown["entries"][0]["formatted"], daily["displayName"]

    assert read({}) == ("Top score", "1,002 points", "Odd|One")
    assert read(RUSSIAN) == ("Лучший счёт", "1\u00a0002 очка", "Чуд|ной")
    assert read({**RUSSIAN, "Cookie": "puzzlery-language=en"}) == read({})
    assert "Чуд<wbr>ной" in site.http.get("/", headers=RUSSIAN).text
    page = site.http.get("/leaderboards/game-demo:points", headers=RUSSIAN).text
    assert "1\u00a0002 очка" in page
    assert "Top score" not in page


LEVELS = [{"en": "Hard", "ru": "Трудный"}]
RULES = {
    "deeds": [{"id": "points"}, {"id": "level", "persist": True, "text": True, "texts": LEVELS}],
    "leaderboards": [board(displayName=NAME, formatString=POINTS)],
    "completionTable": [
        {
            "title": {"en": "Level", "ru": "Уровень"},
            "persistedDeedID": "level",
            "formatString": "%TD",
        }
    ],
    "completionSidebar": [
        {"displayName": "×2", "valueExp": "points * 2", "formatString": POINTS, "sortValue": 1}
    ],
    "news": [
        {
            "stableID": "won",
            "deedID": "level",
            "formatString": {"en": "won on %TD (%@)", "ru": "побеждает: %TD (%@)"},
        }
    ],
}
HARD = {"id": "level", "value": 2, "textRepresentation": "Hard"}


def rows(completion):
    shown = [*completion.sidebar, *completion.table, *completion.personal_bests]
    return [(row.title, row.formatted) for row in shown]


def test_a_stored_result_reads_in_each_readers_language(start_site):
    site = start_site(RULES)
    ada, bo = site.player("Ada"), site.player("Bo")
    bo.follow(ada.id)
    finish(ada, site.puzzle(), HARD, points=1)
    puzzle = site.puzzle()
    with (
        Client(site.url, ada.token, language="ru") as russian,
        Client(site.url, bo.token, language="ru") as follower,
    ):
        first = finish(russian, puzzle, HARD, points=21)
        assert rows(first) == [
            ("Лучший счёт", "21 очко"),
            ("×2", "42 очка"),
            ("Уровень", "Трудный"),
            ("Лучший счёт", "21 очко"),
        ]
        assert first.personal_bests[0].previous == "1 очко"
        play = russian.play(puzzle)
        assert play.completion == finish(russian, puzzle, points=0) == first
        assert rows(ada.play(puzzle).completion)[1:3] == [("×2", "42 points"), ("Level", "Hard")]
        assert russian.results(play.id).placings[0].formatted == "21 очко"

        assert follower.news().items[0].text == "побеждает: ••• (2)"
        finish(bo, puzzle, HARD, points=1)
        assert follower.news().items[0].text == "побеждает: Трудный (2)"
        assert bo.news().items[0].text == "won on Hard (2)"


def test_a_translation_reaches_older_results_unless_their_english_has_changed(start_site):
    site = start_site({"leaderboards": [board(displayName=NAME["en"], formatString=POINTS["en"])]})
    ada, puzzle = site.player(), site.puzzle()
    finish(ada, puzzle, points=2)
    assert site.sql(f"select {RECEIPT}::json -> 'translations' from completions c") == [(None,)]
    site.clock.advance(days=2)

    def read_under(**fields):
        config = json.dumps({"leaderboards": [board(**fields)]})
        site.admin.save_file("augmentations/demo.json", config)
        site.admin.deploy()
        with Client(site.url, ada.token, language="ru") as russian:
            closed = russian.leaderboard("game-demo:points", date="2025-03-12")
            [row] = rows(russian.play(puzzle).completion)
        assert row == (closed.display_name, closed.entries[0].formatted)
        return row

    assert read_under(displayName=NAME, formatString=POINTS) == ("Лучший счёт", "2 очка")
    renamed = {"en": "Slowest", "ru": "Медленнее всех"}
    assert read_under(displayName=renamed, formatString="[time]") == ("Top score", "2 points")


def test_a_guest_is_named_in_their_language(start_site):
    with Client(start_site({}).url, language="ru") as client:
        name = client.join().name
    assert re.fullmatch("[А-Яа-яЁё]+ [А-Яа-яЁё]+", name)
    assert looks_made_up(name)
