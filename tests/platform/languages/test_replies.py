"""The API and the pages give each reader their own language."""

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
