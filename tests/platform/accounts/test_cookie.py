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
