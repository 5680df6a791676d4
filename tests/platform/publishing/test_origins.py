"""What the listed origins may do, and carrying an embedded player to the site."""

import pytest

from puzzlery._base.errors import InvalidError
from puzzlery._base.origins import parse_origins
from puzzlery._base.public_url import parse_public_url
from support.furnished import bearer
from support.sites import finish

PAPER = "https://paper.example"
ALLOWED = "access-control-allow-origin"
PASSWORD = "correct horse battery"


def test_origins_are_written_as_a_browser_writes_them(puzzlery):
    given = " HTTPS://Paper.Example:443/, http://localhost:8080,,https://paper.example"
    assert parse_origins(given) == (PAPER, "http://localhost:8080")
    assert parse_origins("") == ()
    for bad in ("*", "null", "paper.example", "https://*.paper.example", f"{PAPER}/a", f"{PAPER};"):
        with pytest.raises(InvalidError, match="is not an origin"):
            parse_origins(f"{PAPER},{bad}")
    with pytest.raises(InvalidError, match="at most 2,000"):
        parse_origins(PAPER.ljust(2_001))
    assert "'*' is not an origin" in puzzlery("serve", env={"PUZZLERY_ORIGINS": "*"}).stderr


def test_a_listed_origin_gets_the_api_by_token_and_nothing_by_cookie(start_site):
    site = start_site({}, origins=(PAPER,), public_url=parse_public_url(f"{PAPER}/puzzles"))
    ada = site.player()

    def send(method, path, origin=PAPER, relation="same-site", **more):
        headers = {"Origin": origin, "Sec-Fetch-Site": relation, **more}
        return site.http.request(method, f"/puzzles{path}", headers=headers)

    asking = {"Access-Control-Request-Method": "PUT"}
    preflight = send("OPTIONS", "/api/v1/me/name", **asking)
    assert (preflight.status_code, preflight.headers[ALLOWED]) == (204, PAPER)
    assert "access-control-allow-credentials" not in preflight.headers
    joined = send("POST", "/api/v1/players")
    assert (joined.status_code, joined.headers[ALLOWED]) == (201, PAPER)
    assert "Origin" in joined.headers["vary"]
    assert "set-cookie" not in joined.headers

    cookie = {"Cookie": f"puzzlery={ada.token}"}
    refused = send("POST", "/api/v1/me/code", **cookie)
    assert (refused.status_code, refused.headers[ALLOWED]) == (401, PAPER)
    assert send("POST", "/api/v1/me/code", relation="same-origin", **cookie).status_code == 201
    for other in (f"{PAPER}.example", "http://paper.example", "null"):
        assert ALLOWED not in send("OPTIONS", "/api/v1/me/name", other, **asking).headers
        assert send("POST", "/api/v1/players", other).status_code == 403
    assert send("POST", "/internal/guest").status_code == 403
    assert ALLOWED not in send("GET", "/account").headers

    for path, status in (("demo", 200), ("absent", 404), ("demo?date=soon", 400)):
        cover = send("GET", f"/embed/{path}")
        assert cover.status_code == status
        assert cover.headers["content-security-policy"].endswith(f"frame-ancestors {PAPER}")
        assert "There is no puzzle here" in cover.text
        assert '"fault": null' not in cover.text, "The article is told why."


def test_a_frame_can_put_only_a_plain_guest_in_the_cookie(start_site):
    site = start_site({})
    guest, member, designer = site.player(), site.player(), site.player()
    member.create_account("member", PASSWORD)
    site.admin.set_roles(designer.id, ["designer"])
    for who in (member, designer, guest):
        reply = site.http.post("/internal/framed-guest", headers=bearer(who))
        assert (who.token in reply.headers.get("set-cookie", "")) == (who is guest)


def test_a_site_that_lists_no_origin_is_closed_as_before(start_site):
    site = start_site({})
    assert (
        "frame-ancestors 'none'" in site.http.get("/embed/demo").headers["content-security-policy"]
    )
    refused = site.http.post("/api/v1/players", headers={"Origin": PAPER})
    assert refused.status_code == 403
    assert ALLOWED not in refused.headers


def test_carrying_asks_first_and_never_gives_the_frame_the_browsers_account(start_site):
    site = start_site({})
    puzzle = site.puzzle()

    def player(handle=None):
        made = site.player()
        finish(made, site.puzzle(), points=1)
        if handle:
            made.create_account(handle, PASSWORD)
        return made

    def carry(browser, code, agreed):
        site.http.cookies.clear()
        headers = {"Cookie": f"puzzlery={browser.token}"} if browser else {}
        return site.http.post(
            "/internal/carry", json={"code": code, "agreed": agreed}, headers=headers
        )

    def plays(who):
        return site.sql("select count(*) from plays where player_id = $1", who.id)[0][0]

    for embedded, browser, question, counts in (
        (player(), None, "become", [1]),
        (player(), player(), "become", [2, 0]),
        (player(), player("ada"), "add", [0, 2]),
        (player("bo"), player("cy"), "switch", [1, 1]),
    ):
        code = embedded.device_code().code
        assert carry(embedded, code, False).json()["question"] is None
        assert carry(browser, code, False).json()["question"] == question
        assert plays(embedded) == 1
        done = carry(browser, code, True)
        assert [plays(who) for who in (embedded, browser) if who] == counts
        if question == "add":
            assert "set-cookie" not in done.headers
            assert site.api("POST", f"/puzzles/{puzzle}/play", embedded).status_code == 401
        else:
            assert site.http.get("/api/v1/me").json()["id"] == embedded.me().id
        assert carry(None, code, True).status_code == 403
