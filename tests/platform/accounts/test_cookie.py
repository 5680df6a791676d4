from dataclasses import replace

import httpx

from puzzlery._features.operations.prepare import prepare_site
from support.sites import in_own_thread, running, sql


def test_a_browser_becomes_a_guest_once_and_each_page_renews_its_cookie(start_site):
    site = start_site({})
    first = site.http.post("/internal/guest")
    flags = set(first.headers["set-cookie"].split("; ")[1:])
    assert flags == {"HttpOnly", "Max-Age=34560000", "Path=/", "SameSite=lax"}
    again = site.http.post("/internal/guest")
    assert again.json() == first.json() == site.api("GET", "/me").json()
    assert "set-cookie" not in again.headers
    page = site.http.get("/schema", headers={"Accept": "text/html"})
    assert page.headers["set-cookie"] == first.headers["set-cookie"]


def test_a_stale_cookie_is_no_player_and_no_error(start_site):
    site = start_site({})
    stale = {"Cookie": "puzzlery=pzl_gone"}
    assert site.http.get("/api/v1/dailies/today", headers=stale).status_code == 200
    assert site.http.get("/api/v1/me", headers=stale).status_code == 401
    assert "set-cookie" in site.http.post("/internal/guest", headers=stale).headers


def test_a_write_from_another_site_is_refused_unless_it_has_a_bearer_token(start_site):
    site = start_site({})
    bearer = {"Authorization": f"Bearer {site.player().token}"}
    for headers, status in [
        ({}, 201),
        ({"Sec-Fetch-Site": "same-origin", "Origin": "https://public.example"}, 201),
        ({"Origin": site.url}, 201),
        ({"Sec-Fetch-Site": "cross-site", **bearer}, 201),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": site.url}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert site.http.post("/api/v1/players", headers=headers).status_code == status, headers
    assert site.http.get("/health", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def visit(browser, site):
    """The id of the browser's player, after it has opened a page."""
    player = browser.post(f"{site.url}/internal/guest").json()["id"]
    browser.get(f"{site.url}/schema", headers={"Accept": "text/html"})
    return player


def test_another_site_or_a_copy_on_the_same_host_leaves_a_guest_alone(
    start_site, postgres, migrated
):
    first = start_site({})
    for _ in range(3):
        first.player()
    [(secret,)] = first.sql("select secret from site")
    with httpx.Client(trust_env=False) as browser:
        guest = visit(browser, first)
        for is_copy in (False, True):
            sql(postgres, f"create database neighbour template {migrated}")
            url = postgres.replace("/postgres?", "/neighbour?")
            settings = replace(first.settings, database_url=url)
            in_own_thread(prepare_site(settings))
            if is_copy:
                sql(url, "update site set secret = $1", secret)
            with running(settings, first.clock) as second:
                other = visit(browser, second)
                assert other != guest
                assert (visit(browser, first), visit(browser, second)) == (guest, other)
            sql(postgres, "drop database neighbour with (force)")


def test_a_guest_follows_a_site_to_another_port(start_site):
    with httpx.Client(trust_env=False) as browser:
        assert visit(browser, start_site({})) == visit(browser, start_site({}))


def test_the_cookie_of_release_0_1_still_signs_in_and_out(start_site):
    site = start_site({})
    ada = site.player()
    ada.create_account("ada", "correct horse")
    with httpx.Client(trust_env=False) as browser:
        browser.cookies.set("puzzlery", ada.token, domain="127.0.0.1")
        assert visit(browser, site) == ada.id
        # The page has moved the token to the site's own cookie.
        assert list(browser.cookies.jar)[-1].name.startswith("puzzlery-")
        assert [each.value for each in browser.cookies.jar] == [ada.token] * 2
        assert browser.delete(f"{site.url}/api/v1/me/session").is_success
        assert not browser.cookies
    assert site.api("GET", "/me", ada).status_code == 401
