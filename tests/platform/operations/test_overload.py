import http.client
from contextlib import closing

from puzzlery._operations import long_polls
from puzzlery._web import door
from support.served import wait_until
from support.sites import ADMIN_TOKEN


def test_excess_is_shed_unread_and_a_slow_body_loses_its_place(start_site, monkeypatch):
    site = start_site({})
    monkeypatch.setattr(door, "MAX_IN_FLIGHT", 1)
    monkeypatch.setattr(door, "BODY_SECONDS", 1.5)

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
    play = ada.play(ada.invite("balda").id)
    monkeypatch.setattr(long_polls, "MAX_WAITING", 0)
    assert site.api("GET", f"/plays/{play.id}?moves=0", ada).status_code == 503
    assert site.api("GET", f"/plays/{play.id}", ada).status_code == 200
