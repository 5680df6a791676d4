import asyncio
import json
import re
from pathlib import Path

import pytest

from puzzlery._base.db import pool
from puzzlery.client import ApiError, Client
from support.served import free_port
from support.sites import board, deeds, finish


def report(*items, **more):
    return json.dumps({"deeds": list(items), **more}).encode()


BAD_REPORTS = [
    (b"", 400, None),
    (b"{", 400, None),
    (b"[]", 400, None),
    (b'{"deeds": [{"id": "a", "value": "\xff"}]}', 400, None),
    (b'{"deeds": [{"id": "a", "value": "\\ud83c"}]}', 400, None),
    (b'{"deeds": [{"id": "a", "value": NaN}]}', 400, None),
    (b'{"deeds": [{"id": "a", "value": 1e999}]}', 400, "deeds[0].value"),
    (b'{"deeds": ' + b"[" * 50_000 + b"]" * 50_000 + b"}", 400, None),
    (b"{}", 400, "deeds"),
    (report(deed=[]), 400, "deed"),
    (report({"value": 1}), 400, "deeds[0].id"),
    (report({"id": "a" * 101, "value": 1}), 400, "deeds[0].id"),
    (report({"id": "a", "valeu": 1}), 400, "deeds[0].valeu"),
    (report({"id": "a", "value": 1, "persist": "true"}), 400, "deeds[0].persist"),
    (report({"id": "a", "textRepresentation": "x" * 1001}), 400, "deeds[0].textRepresentation"),
    (report({"id": "a", "value": ["x", {"k": "\0"}]}), 400, "deeds[0].value[1].k"),
    (report({"id": "a", "value": {"\0": 1}}), 400, "deeds[0].value"),
    (report(*deeds(**{f"d{n}": n for n in range(201)})), 400, "deeds"),
    (report(showLeaderboards=["x"] * 13), 400, "showLeaderboards"),
    (report({"id": "points", "value": "nan"}), 422, "deeds[0].value"),
    (report({"id": "points", "value": 10**400}), 422, "deeds[0].value"),
    (report({"id": "a", "value": "x" * 256 * 1024}), 413, None),
]
BAD_ADDRESSES = [
    ("GET", "/dailies/03-04-2025", 400, "date"),
    ("GET", "/dailies/2025-02-30", 400, "date"),
    ("GET", "/dailies/0001-01-01", 400, "date"),
    ("GET", "/leaderboards/game-demo:nothing", 404, "stableID"),
    ("GET", "/leaderboards/a%00b", 400, "stableID"),
    ("GET", "/leaderboards/game-demo:points?limit=0", 400, "limit"),
    ("GET", "/leaderboards/game-demo:points?limit=1001", 400, "limit"),
    ("GET", "/leaderboards/game-demo:points?around=you", 400, "around"),
    ("GET", "/leaderboards/game-demo:points?cursor=%C3%A9", 400, "cursor"),
    ("GET", "/leaderboards/game-demo:points?date=9999-12-31", 400, "date"),
    ("GET", "/me/stats/dmeo", 404, "game"),
    ("GET", "/me/stats/demo?variant=%00", 400, "variant"),
    ("GET", "/puzzles/99999999999/stats", 404, "id"),
    ("GET", f"/puzzles/{10**30}/stats", 400, "id"),
    ("PUT", "/me/following/99999999999", 404, "id"),
    ("POST", "/admin/puzzles", 400, "game"),
    ("POST", "/admin/puzzles?game=demo", 400, None),
    ("GET", "/nothing", 404, None),
    ("DELETE", "/players", 405, None),
]


def refusal(reply):
    assert reply.headers["content-type"] == "application/problem+json"
    problem = reply.json()
    assert problem["status"] == reply.status_code
    assert problem["title"]
    assert problem["detail"]
    return reply.status_code, problem.get("field")


def test_a_bad_report_names_its_field_and_writes_nothing(start_site):
    site = start_site({"leaderboards": [board()]})
    ada, puzzle = site.player(), site.puzzle()
    path = f"/plays/{ada.play(puzzle).id}/complete"
    replies = [refusal(site.api("POST", path, ada, content=body)) for body, *_ in BAD_REPORTS]
    assert replies == [(status, field) for _, status, field in BAD_REPORTS]
    assert ada.puzzle_stats(puzzle).completions == 0
    assert (
        finish(ada, puzzle, **{f"d{n}": n for n in range(199)}, points=1).leaderboards[0].rank == 1
    )


def test_a_bad_address_names_its_field(start_site):
    site = start_site({"leaderboards": [board()]})
    replies = [(m, path, *refusal(site.api(m, path, site.admin))) for m, path, *_ in BAD_ADDRESSES]
    assert replies == BAD_ADDRESSES


def test_the_reference_page_lists_every_route_and_needs_no_other_host(start_site):
    site = start_site({})
    page = site.http.get("/schema").text
    assert all(path in page for path in site.http.get("/schema/openapi.json").json()["paths"])
    links = re.findall(r'(?:href|src)="([^"#]+)"', page)
    assert links
    assert all(link[0] == "/" and site.http.get(link).is_success for link in links)


def test_a_busy_pool_gives_503_and_the_site_recovers(start_site, monkeypatch, caplog):
    monkeypatch.setattr(pool, "POOL_SIZE", 1)
    monkeypatch.setattr(pool, "WAIT_SECONDS", 0.5)
    site = start_site({})

    async def ask_while_holding_the_pool(inner):
        async with inner.database.connection():
            return await asyncio.to_thread(site.http.get, "/health")

    reply = site.run(ask_while_holding_the_pool)
    assert (refusal(reply), reply.headers["retry-after"]) == ((503, None), "1")
    assert "no connection was free" in caplog.text
    assert site.is_up()


def test_the_client_rides_out_dropped_database_connections(start_site):
    site = start_site({"leaderboards": [board()]})
    ada, puzzle = site.player(), site.puzzle()
    site.sql(
        "select pg_terminate_backend(pid) from pg_stat_activity"
        " where datname = current_database() and pid <> pg_backend_pid()"
    )
    assert finish(ada, puzzle, points=1).leaderboards[0].total == 1


def test_the_client_explains_a_site_that_is_not_there():
    with Client(f"http://127.0.0.1:{free_port()}") as client, pytest.raises(ApiError) as failure:
        client.join()
    assert failure.value.status is None
    assert "Cannot reach" in failure.value.detail


def test_the_manual_names_every_route_and_its_client_method(start_site):
    manual = (Path(__file__).parents[3] / "docs/developers/routes.md").read_text()
    documented = dict(re.findall(r"^\| `([A-Z]+ /\S+)` \| `(\w+)` \|", manual, re.MULTILINE))
    paths = start_site({}).http.get("/schema/openapi.json").json()["paths"]
    assert documented.keys() == {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, operations in paths.items()
        for method in operations
        if path.startswith("/api/v1")
    }
    assert all(callable(getattr(Client, name)) for name in documented.values())


def test_head_gives_the_headers_of_get_and_no_body(start_site):
    site = start_site({})
    asset = re.search(r'href="(/static/[^"]+)"', site.http.get("/").text)[1]
    for path in ("/", "/health", "/live", "/api/v1/dailies/today", "/api/v1/me", "/nowhere", asset):
        # Each page has its own nonce, so its compressed length varies.
        plain = {"Accept-Encoding": "identity"}
        got, head = site.http.get(path, headers=plain), site.http.head(path, headers=plain)
        assert (head.status_code, head.content) == (got.status_code, b""), path
        assert head.headers["content-type"] == got.headers["content-type"]
        if path != "/live":
            assert head.headers["content-length"] == got.headers["content-length"]
    assert site.http.head("/api/v1/sessions").status_code == 405


def test_the_countdowns_fraction_of_a_second_does_not_change_the_pages_length(start_site):
    site = start_site({})
    site.clock.advance(hours=1)
    lengths = set()
    for microsecond in range(20):
        site.clock.now = site.clock.now.replace(microsecond=microsecond)
        lengths.add(len(site.http.get("/").content))
    assert len(lengths) == 1
