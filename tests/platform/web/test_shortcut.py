"""The short way to a busy route answers as Litestar would."""

import json

from puzzlery._server import shortcut
from support.furnished import bearer
from support.puzzles import slidefive
from support.sites import board, deeds, finish

TOP = "/api/v1/leaderboards/game-demo:points"
PLAIN_QUERIES = ["", "?limit=1&date=today", "?around=me", "?date=", "?club=7", "?x=1", "?date=%00"]
ODD_QUERIES = ["?limit=1&limit=2", "?limit=0", "?limit=", "?among=all", "?stableID=a", "/"]


def test_both_ways_give_the_same_reply_and_only_odd_requests_take_the_long_one(
    start_site, monkeypatch
):
    site = start_site({"leaderboards": [board()]}, files={"augmentations/slidefive.json": {}})
    ada, bo, puzzle = site.player(), site.player(), site.puzzle()
    finish(ada, puzzle, points=3)
    finish(bo, puzzle, points=4)
    complete = f"/api/v1/plays/{ada.play(puzzle).id}/complete"
    moves = f"/api/v1/plays/{ada.play(slidefive(site)).id}/moves"
    report, move = json.dumps({"deeds": deeds(points=3)}), '{"index": 0, "move": {"word": "sloth"}}'
    cookie = {"cookie": f"puzzlery={ada.token}"}
    plain = [
        *(("GET", TOP + query, bearer(ada), None) for query in PLAIN_QUERIES),
        ("GET", TOP, {}, None),
        ("GET", TOP, cookie | {"accept": "text/html"}, None),
        ("GET", f"{TOP}%00", {}, None),
        ("GET", "/api/v1/dailies/today", {"authorization": "Bearer unknown"}, None),
        ("POST", complete, cookie, report),
        ("POST", complete, cookie | {"sec-fetch-site": "cross-site"}, report),
        ("POST", complete, bearer(bo), report),
        ("POST", complete, {}, "{"),
        ("POST", complete, bearer(ada), "{"),
        ("POST", moves, bearer(ada), move),
        ("POST", moves, bearer(ada), move.replace("0", "1").replace("sloth", "zzzzz")),
    ]
    odd = [
        *(("GET", TOP + query, bearer(ada), None) for query in ODD_QUERIES),
        ("GET", TOP, {"host": "a/b"}, None),
        ("POST", complete, bearer(ada), ""),
        ("POST", moves, bearer(ada), " " * 20_000),
        ("POST", "/api/v1/plays/0/moves", bearer(ada), move),
    ]
    answer, taken = shortcut._Route.answer, []
    monkeypatch.setattr(shortcut._Route, "answer", lambda *a: taken.append(1) or answer(*a))

    def replies(requests):
        found = []
        for method, path, headers, body in requests:
            site.http.cookies.clear()
            reply = site.http.request(method, path, headers=headers, content=body)
            sent = {name: reply.headers[name] for name in {*reply.headers} - {"date", "connection"}}
            found.append((path, reply.status_code, sent, reply.text))
        return found

    short = replies(plain)
    assert len(taken) == len(plain)
    replies(odd)
    monkeypatch.setattr(shortcut._Route, "arguments", lambda *_: None)
    assert replies(plain) == short
    assert len(taken) == len(plain)
    assert {200, 400, 401, 403, 404, 422} == {status for _, status, *_ in short}
