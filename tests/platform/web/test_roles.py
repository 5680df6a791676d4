"""Who may call each route, and that nobody reaches another player's things by their ids."""

import re
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

from puzzlery._base.settings import Developing, Settings
from puzzlery._server import access
from support.furnished import FILES, address, bearer, body_of, furnish, parameters, routes_of
from support.sites import new_app

# The first match counts. An open route is named in full, so that none is opened by accident.
NEEDS = {
    "anyone": """
        GET /, GET /account, GET /admin, GET /archive, GET /day/{date}, GET /play/{id}
        GET /practice, GET /join/{invitation}, GET /games/{slug}/{tool}, GET /words, GET /stats
        GET /clubs, GET /clubs/join/{invitation}, GET /clubs/{id}, GET /clubs/{id}/members
        GET /clubs/{id}/boards/new, GET /clubs/{id}/boards/{boardID}
        GET /friends, GET /friends/{circle}, GET /players/{id}, GET /profile
        GET /manifest.webmanifest, GET /pages/{slug}, GET /identity/{version}/{name}
        GET /robots.txt, GET /sitemap.xml, GET /feed.xml
        GET /embed.js, GET /embed/{game}, GET /continue, POST /internal/carry
        POST /internal/framed-guest
        GET /leaderboards, GET /leaderboards/{stableID}
        GET /health, GET /schema, GET /schema/openapi.json, GET /schema/{path}, GET /schemas/{name}
        GET /static/{version}/{name}, GET /builds/{build}/{path}
        POST /internal/guest, POST /internal/preferences, POST /internal/first-admin
        POST /internal/sessions, POST /internal/sessions/code, GET /internal/demo/{token}
        POST /api/v1/players, POST /api/v1/sessions, POST /api/v1/sessions/code
        POST /internal/sessions/recovery, POST /api/v1/sessions/recovery
        POST /api/v1/sessions/handoff
        POST /internal/sessions/handoff, GET /sign-in, GET /sign-in/callback, GET /sign-in/handoff
        GET /practice/{game}
        GET /api/v1/players, GET /api/v1/players/{id}, GET /api/v1/dailies/{date}
        GET /api/v1/leaderboards/{stableID}, GET /api/v1/puzzles/{id}/stats
        GET /api/v1/puzzles/{id}/look.css, GET /api/v1/puzzles/{id}/assets/{path}
        GET /internal/looks/*
        GET /games/{game}, GET /api/v1/games, GET /api/v1/games/{game}
        GET /api/v1/archive, GET /api/v1/puzzles/{id}
        GET /api/v1/invitations/clubs/{invitation}, GET /api/v1/invitations/matches/{invitation}
        GET /api/v1/invitations/teams/{invitation}, GET /play/{id}/together
        GET /api/v1/leaderboards, GET /api/v1/events, GET /api/v1/stats
        POST /api/v1/games/wardle/tools/assistant, POST /api/v1/games/wardle/tools/compare
    """,
    "admin": """
        GET /metrics, GET /studio/people*, POST /api/v1/admin/password-resets
        POST /internal/studio/people/*, GET /studio/webhooks, * /api/v1/admin/webhooks*
        * /api/v1/admin/players/*, * /api/v1/admin/plays/*, * /api/v1/admin/name-reports*
        * /api/v1/admin/suspect-plays*, GET /studio/suspects, GET /studio/plays/*
    """,
    "designer": """
        GET /studio*, * /internal/studio/*, * /api/v1/studio/*, GET /words/review
        * /api/v1/admin/puzzles*, * /api/v1/admin/words*, GET /api/v1/admin/skips
    """,
    "analyst": "GET /analytics*, * /api/v1/analytics/*",
    "player": """
        GET /api/v1/me, * /api/v1/me/*, * /api/v1/plays/*, * /api/v1/clubs*
        POST /api/v1/puzzles/{id}/play, POST /api/v1/games/{game}/practice
        POST /api/v1/games/{game}/matches, POST /api/v1/puzzles/{id}/teams
        POST /api/v1/name-reports
        POST /internal/clubs/{id}/preview, GET /internal/plays/*
    """,
}
PATTERNS = {
    pattern.strip(): role
    for role, text in NEEDS.items()
    for pattern in re.split(r"[,\n]", text.strip())
}
ADMITS = {
    "anyone": {"nobody", "player", "designer", "analyst", "admin"},
    "player": {"player", "designer", "analyst", "admin"},
    "designer": {"designer", "admin"},
    "analyst": {"analyst", "admin"},
    "admin": {"admin"},
}
ONLY_WHILE_DEVELOPING = {
    "GET /internal/dev",
    "GET /internal/dev/status",
    "POST /internal/dev/reset",
    "POST /internal/dev/trial",
}


def needed(route):
    roles = [role for pattern, role in PATTERNS.items() if fnmatchcase(route, pattern)]
    assert roles, f"Say in NEEDS who may call {route}."
    return roles[0]


def test_every_route_admits_just_those_that_it_should(start_site):
    site = start_site({}, simulated=True)
    routes = routes_of(site.app)
    assert [each for each in PATTERNS if not any(fnmatchcase(r, each) for r in routes)] == []

    def new_callers():
        callers = {role: site.player() for role in ADMITS["player"]}
        for role, caller in callers.items():
            site.admin.set_roles(caller.id, [role])
        return {"nobody": None, **callers}

    def status(method, path, headers):
        site.http.cookies.clear()
        return site.http.request(method, path, headers=headers).status_code

    callers, wrong = new_callers(), []
    for route in routes:
        method, template = route.split()
        # With no such thing and no body, one who is let in gets 404 or 400, and little is done.
        path = address(template, defaultdict(lambda: 999))
        for name, caller in callers.items():
            is_allowed = name in ADMITS[needed(route)]
            # Pages know a player by a cookie, and programs send a token.
            by_cookie = caller and not path.startswith("/api/")
            headers = {"Cookie": f"puzzlery-demo={caller.token}"} if by_cookie else bearer(caller)
            got = status(method, path, headers)
            # This page is open so that it can explain itself, and then refuses.
            refusal = 403 if caller or route == "GET /words/review" else 401
            if (got in (401, 403, 405) or got >= 500) if is_allowed else got != refusal:
                wrong.append((route, name, got))
            if method == "GET" and status("HEAD", path, headers) != got:
                wrong.append((route, name, "HEAD"))
        if route in ("DELETE /api/v1/me/session", "POST /api/v1/me/deletion"):
            callers = new_callers()
    assert wrong == []

    # The check runs on open routes too, where it refuses a token that it does not know.
    for route in filter(lambda route: needed(route) == "anyone", routes):
        method, template = route.split()
        path = address(template, defaultdict(lambda: 999))
        assert status(method, path, {"Authorization": "Bearer unknown"}) == 401, route
    options = site.http.options("/api/v1/admin/name-reports")
    assert (options.status_code, options.content) == (204, b"")
    documented = {
        f"{method.upper()} {path}": operation["x-role"]
        for path, operations in site.http.get("/schema/openapi.json").json()["paths"].items()
        for method, operation in operations.items()
    }
    assert documented == {route: needed(route) for route in documented}


def test_no_route_has_a_check_of_its_own_and_only_some_sites_have_the_open_extras():
    def routes(**settings):
        return routes_of(new_app(Settings(database_url="unused", **settings)))

    every = routes(simulated=True, developing=Developing(Path(), ()))
    assert {handler.resolve_before_request() for handler in every.values()} == {access.guard}
    assert every.keys() - routes().keys() == {"GET /internal/demo/{token}", *ONLY_WHILE_DEVELOPING}


def test_an_id_does_not_open_another_players_play_or_club(start_site):
    site = start_site(files=FILES)
    things = furnish(site)
    ada, bo, stranger = things.ada, things.bo, site.player("Eve")
    practice = ada.practice("wardle").id
    seat = ada.play(things.match.id).id
    plays = [things.finished, things.unfinished, things.solved, things.refereed, seat]
    plays.append(ada.play(practice).id)
    before = ada.export_data(), ada.club(things.club.id)
    routes = routes_of(site.app)

    def call(route, who, **values):
        method, template = route.split()
        path = address(template, parameters(things, route) | values)
        body = body_of(things, route, routes[route])
        return site.http.request(method, path, json=body, headers=bearer(who))

    def taking(pattern):
        found = [r for r in routes if re.search(pattern, r) and needed(r) in ("anyone", "player")]
        assert found
        return found

    # Staff see plays through the studio, and have no more right here than anyone.
    for who in (stranger, bo, site.admin):
        for route in taking(r"/plays/\{id\}"):
            assert {call(route, who, id=id).status_code for id in plays} == {404}, route
        for route in taking(r"/(puzzles|play)/\{id\}"):
            for id in (practice, things.match.id, things.future):
                assert call(route, who, id=id).status_code == 404, (route, id)
    for route in taking(r"/clubs/\{id\}"):
        for who in (stranger, site.admin):
            reply = call(route, who)
            assert (reply.status_code, "Owls" in reply.text) == (404, False), route
    ranked = f"/leaderboards/game-demo:points?club={things.club.id}"
    assert [site.api("GET", ranked, who).status_code for who in (stranger, bo)] == [404, 200]
    for route in taking(r"(PATCH|PUT|POST|DELETE) /api/v1/clubs/\{id\}"):
        if route != "POST /api/v1/clubs/{id}/boards":
            assert call(route, bo, playerID=ada.id).status_code == 403, route
    assert "secret" in ada.play(things.saved_puzzle).saved.state
    assert stranger.play(things.saved_puzzle).saved is None
    assert "secret" not in str(stranger.export_data()) + str(bo.export_data())
    for route in taking(r"GET .*/players/\{id\}"):
        reply = call(route, stranger, id=bo.id)
        assert reply.is_success
        assert bo.me().handle not in re.findall(r"\w+", reply.text)

    after = ada.export_data(), ada.club(things.club.id)
    assert (after[0]["plays"], after[1]) == (before[0]["plays"], before[1])
    assert all(ada.get_play(id).id == id for id in plays)
