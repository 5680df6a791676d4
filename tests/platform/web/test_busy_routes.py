"""Ordinary and odd requests to the routes that every player calls."""

import json

from support.crossword_page import RUSSIAN
from support.furnished import bearer
from support.puzzles import slidefive
from support.sites import board, deeds, finish

TOP = "/api/v1/leaderboards/game-demo:points"
QUERIES = {
    "": 200,
    "?limit=1&date=today": 200,
    "?around=me": 200,
    "?date=": 200,
    "?x=1": 200,
    "?stableID=a": 200,
    "/": 200,
    "?club=7": 404,
    "?date=%00": 400,
    "%00": 400,
    "?limit=0": 400,
    "?limit=": 400,
    "?among=all": 400,
}


def test_each_request_gets_its_status(start_site):
    site = start_site({"leaderboards": [board()]}, files={"augmentations/slidefive.json": {}})
    ada, bo, puzzle = site.player(), site.player(), site.puzzle()
    finish(ada, puzzle, points=3)
    complete = f"/api/v1/plays/{ada.play(puzzle).id}/complete"
    moves = f"/api/v1/plays/{ada.play(slidefive(site)).id}/moves"
    report, move = json.dumps({"deeds": deeds(points=3)}), '{"index": 0, "move": {"word": "sloth"}}'
    cookie = {"cookie": f"puzzlery={ada.token}"}
    cases = [
        *((status, "GET", TOP + query, bearer(ada), None) for query, status in QUERIES.items()),
        (200, "GET", TOP, {}, None),
        (200, "GET", TOP, cookie | {"accept": "text/html"}, None),
        (401, "GET", "/api/v1/dailies/today", {"authorization": "Bearer unknown"}, None),
        (200, "POST", complete, cookie, report),
        (403, "POST", complete, cookie | {"sec-fetch-site": "cross-site"}, report),
        (404, "POST", complete, bearer(bo), report),
        (401, "POST", complete, {}, "{"),
        (400, "POST", complete, bearer(ada), "{"),
        (400, "POST", complete, bearer(ada), ""),
        (200, "POST", moves, bearer(ada), move),
        (422, "POST", moves, bearer(ada), move.replace("0", "1").replace("sloth", "zzzzz")),
        (413, "POST", moves, bearer(ada), " " * 20_000),
    ]
    for status, method, path, headers, body in cases:
        site.http.cookies.clear()
        reply = site.http.request(method, path, headers=headers, content=body)
        assert reply.status_code == status, (method, path, reply.text)


def test_a_large_view_is_compressed_for_a_caller_that_accepts_it(start_site):
    site = start_site(files={"augmentations/crossword.json": {"refereed": True}})
    ada, puzzle = site.player(), site.admin.add_puzzle("crossword", RUSSIAN, "today").id
    play = f"/api/v1/plays/{ada.play(puzzle).id}"
    move = {"index": 0, "move": {"letters": [[0, 0, "К"]]}}
    for method, path, body in (
        ("POST", f"{play}/moves", move),
        ("POST", f"/api/v1/puzzles/{puzzle}/play", None),
        ("GET", play, None),
    ):
        for accepted, used in (("gzip", "gzip"), ("identity", None)):
            headers = bearer(ada) | {"accept-encoding": accepted}
            reply = site.http.request(method, path, json=body, headers=headers)
            assert reply.headers.get("content-encoding") == used
            assert reply.json()["view"]["grid"][0][0]["letter"] == "К"
    team = ada.play(ada.start_team(puzzle, unranked=True).id)
    headers = bearer(ada) | {"accept-encoding": "gzip"}
    news = site.http.get(f"/api/v1/plays/{team.id}/team", headers=headers)
    assert news.headers.get("content-encoding") == "gzip"
