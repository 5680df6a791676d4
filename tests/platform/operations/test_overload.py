import asyncio
import http.client
import re
import runpy
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from puzzlery._base import long_polls, processes
from puzzlery._base.workers import Workers
from puzzlery._catalog.players import credentials
from puzzlery._catalog.players.store import lock_everyone
from puzzlery._catalog.referee import word_reporter
from puzzlery._play.commit import committer
from puzzlery._server import admission, server
from support.served import wait_until
from support.sites import ADMIN_TOKEN


def test_excess_is_shed_unread_and_a_slow_body_loses_its_place(start_site, monkeypatch):
    site = start_site({})
    monkeypatch.setattr(admission, "MAX_IN_FLIGHT", 1)
    monkeypatch.setattr(admission, "BODY_SECONDS", 1.5)

    def metrics():
        return site.http.get("/metrics", headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}).text

    wait_until(lambda: "puzzlery_requests_in_flight 1.0" in metrics())
    with closing(http.client.HTTPConnection(site.url.removeprefix("http://"))) as slow:
        headers = {"Content-Type": "application/json", "Content-Length": "2"}
        slow.request("POST", "/api/v1/players", b"{", headers)
        wait_until(lambda: "puzzlery_requests_in_flight 2.0" in metrics())
        call = site.api("POST", "/players", json={})
        page = site.http.get("/", headers={"Accept": "text/html"})
        assert "too busy" in call.json()["detail"]
        assert "<h1>" in page.text
        for reply in (call, page):
            assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
        assert site.http.get("/live").status_code == 200
        assert "puzzlery_requests_shed_total 2.0" in metrics()
        assert slow.getresponse().status == 408
    wait_until(site.is_up)
    assert site.sql("select from players where id > 0") == []


def test_only_so_many_may_wait_for_an_opponent(start_site, monkeypatch):
    site = start_site(files={"augmentations/balda.json": {}})
    ada = site.player()
    play = ada.play(ada.start_match("balda").id)
    monkeypatch.setattr(long_polls, "MAX_WAITING", 0)
    assert site.api("GET", f"/plays/{play.id}?moves=0", ada).status_code == 503
    assert site.api("GET", f"/plays/{play.id}", ada).status_code == 200


def test_a_completion_that_waits_too_long_is_503_and_counts_once(start_site, monkeypatch):
    site = start_site({})
    ada, puzzle = site.player(), site.puzzle()
    path = f"/plays/{ada.play(puzzle).id}/complete"
    monkeypatch.setattr(committer, "_WAIT_SECONDS", 0)

    async def ask_while_play_is_paused(inner):
        async with inner.database.transaction() as connection:
            await lock_everyone(connection)
            return await asyncio.to_thread(site.api, "POST", path, ada, json={"deeds": []})

    reply = site.run(ask_while_play_is_paused)
    assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
    monkeypatch.setattr(committer, "_WAIT_SECONDS", 15)
    assert site.api("POST", path, ada, json={"deeds": []}).status_code == 200
    assert ada.puzzle_stats(puzzle).completions == 1


@pytest.mark.parametrize("path", ["/me/password", "/plays/1/moves"])
def test_a_client_that_leaves_in_mid_body_is_no_fault_of_the_sites(start_site, path):
    site = start_site({})
    headers = {"Authorization": f"Bearer {site.player().token}", "Content-Length": "9"}
    method = "PUT" if "password" in path else "POST"

    def counted():
        metrics = site.http.get("/metrics", headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}).text
        counts = rf'requests_total.*{path.rpartition("/")[2]}",status="(\d+)"}} (\d+)'
        return Counter({status: int(count) for status, count in re.findall(counts, metrics)})

    before = counted()
    with closing(http.client.HTTPConnection(site.url.removeprefix("http://"))) as leaving:
        leaving.request(method, f"/api/v1{path}", b"{", headers)
    wait_until(lambda: counted() != before)
    assert counted() - before == {"400": 1}


def test_the_manual_has_the_codes_figures():
    manual = (Path(__file__).parents[3] / "docs/hosts/operating.md").read_text()
    section = manual.partition("## Overload")[2].partition("\n## ")[0]
    workers = Workers()
    assert [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*\b", section)] == [
        503,
        admission.MAX_IN_FLIGHT,
        admission._KEPT_FOR_METRICS,
        long_polls.MAX_WAITING,
        committer._WAIT_SECONDS,
        workers.of_game("balda")._most_waiting,
        # Read afresh, since a fixture gives the sites in this process longer.
        runpy.run_path(processes.__file__)["REQUEST_SECONDS"],
        workers.tools._most_waiting,
        credentials._MAX_WAITING,
        server._MAX_CONNECTIONS,
        admission.BODY_SECONDS,
        admission._BODY_BYTES_A_SECOND / 1_000,
        408,
        word_reporter._MAX_UNWRITTEN,
    ]
