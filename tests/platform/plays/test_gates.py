"""`access` keeps the archive or a game for readers with an entitlement."""

import json
import re

import pytest

from puzzlery.client import ApiError, Client
from support.builds import toy
from support.crosswords import PETS, across
from support.furnished import bearer
from support.history import assert_all_verified
from support.identity import picture
from support.publisher import SECRET, reader
from support.sites import deeds, finish

WORDING = {
    "message": {"en": "Join the <Bugle>.", "ru": "Подпишитесь на «Горн»."},
    "link": {"en": "https://example.com/join", "ru": "https://example.com/ru/join"},
}
AS_A_PAGE = {"Accept": "text/html"}
ANSWERS = [*across(0, "CAT"), *across(1, "AGO"), *across(2, "BEE")]


@pytest.fixture
def gated(start_site):
    def start(configs, **access):
        files = {f"augmentations/{game}.json": config for game, config in configs.items()}
        files["site.json"] = {"access": access | WORDING}
        return start_site(files=files, handoff_secret=SECRET, entitlement_days=1)

    return start


def assert_locked(site, who, *routes):
    for route in routes:
        method, path = route.split()
        headers = AS_A_PAGE | (bearer(who) if who else {})
        body = {"json": {"unranked": True}} if "teams" in path and method != "GET" else {}
        reply = site.http.request(method, path, headers=headers, **body)
        assert reply.status_code == 403, route
        if path.startswith("/api/"):
            assert reply.json()["code"] == "entitlement", route
        else:
            assert "Join the &lt;Bugle&gt;." in reply.text, route
            assert 'href="https://example.com/join"' in reply.text, route


def test_a_gated_game_is_shut_on_every_route_but_a_begun_play_goes_on(gated):
    site = gated({"crossword": {"refereed": True}, "demo": {}}, games={"crossword": "games"})
    header = {"help": "All about pets", "look": {"light": {"paper": "#ffffff"}}}
    puzzle = site.admin.add_puzzle(
        "crossword", f"---\n{json.dumps(header)}\n---\n{PETS}", "today"
    ).id
    free = site.puzzle()
    ada, bo = (reader(site, sub, entitlements=["games"]) for sub in ("ada", "bo"))
    play = ada.play(puzzle)
    team = bo.start_team(puzzle, unranked=True)

    for who in (None, site.player(), reader(site, "cy", entitlements=["print"])):
        assert_locked(
            site,
            who,
            f"GET /play/{puzzle}",
            f"GET /play/{puzzle}/together",
            f"GET /join/{team.invitation}",
            "GET /practice/crossword",
            f"GET /api/v1/puzzles/{puzzle}/look.css",
            f"GET /api/v1/puzzles/{puzzle}/assets/a.png",
            f"GET /api/v1/invitations/teams/{team.invitation}",
        )
        client = who or site.client()
        card = client.puzzle(puzzle)
        assert (card.needs, card.thumbnail, card.help, card.look) == ("games", (), None, None)
        listed = {each.id: each.needs for each in client.daily().puzzles}
        assert (listed[puzzle], listed[free]) == ("games", None)
    assert_locked(
        site,
        who,
        f"POST /api/v1/puzzles/{puzzle}/play",
        f"POST /api/v1/puzzles/{puzzle}/teams",
        f"PUT /api/v1/me/teams/{team.invitation}",
        "POST /api/v1/games/crossword/practice",
    )
    for path in (f"/puzzles/{team.id}", f"/plays/{play.id}", f"/plays/{play.id}/results"):
        assert site.api("GET", path, who).status_code == 404
    today = site.http.get("/").text
    assert f'class="button locked" href="/play/{puzzle}"' in today
    assert "/together" not in today
    assert who.my_plays().plays == []
    finish(who, free, points=1)

    with pytest.raises(ApiError) as refused, Client(site.url, who.token, language="ru") as ru:
        ru.play(puzzle)
    assert (refused.value.message, refused.value.link) == tuple(w["ru"] for w in WORDING.values())
    site.admin.set_roles(who.id, ["designer"])
    assert who.play(puzzle).view

    site.clock.advance(days=1)
    assert ada.me().entitlements == []
    assert_locked(site, ada, "POST /api/v1/games/crossword/practice")
    card = ada.puzzle(puzzle)
    assert (card.needs, bool(card.thumbnail), card.help) == (None, True, "All about pets")
    assert site.http.get(f"/play/{puzzle}", headers=bearer(ada)).status_code == 200
    assert ada.look_css(puzzle)
    assert ada.move(ada.play(puzzle).id, 0, {"letters": ANSWERS}).completion
    assert bo.join_team(team.invitation).id == bo.start_team(puzzle).id == team.id
    assert bo.move(bo.play(team.id).id, 0, {"letters": ANSWERS}).completion
    assert_all_verified(site)


def test_the_play_page_names_a_look_that_a_frame_can_fetch_with_no_token(start_site):
    files = {"site.json": {"access": {"archive": "all"}}, "assets/sky.png": picture(4, 4)}
    files["augmentations/crossword.json"] = {"refereed": True, "look": {"background": "sky.png"}}
    site = start_site(files=files, handoff_secret=SECRET)
    old, other = (site.admin.add_puzzle("crossword", PETS, f"2025-03-0{day}").id for day in (1, 2))
    page = site.http.get(f"/play/{old}", headers=bearer(reader(site, entitlements=["all"]))).text
    [home] = re.findall(r'href="([^"]+)/look.css"', page)
    [sky] = re.findall(r'url\("(.+?)"\)', site.http.get(f"{home}/look.css").text)
    assert site.http.get(f"{home}/{sky}").content == picture(4, 4)
    for wrong in (home.replace(f"/{old}/", f"/{other}/"), f"{home}é"):
        for file in ("look.css", sky):
            assert site.http.get(f"{wrong}/{file}").status_code == 404
    assert "look.css" not in site.http.get(f"/play/{old}").text


def test_matches_rematches_and_tools_need_their_games_entitlement(gated):
    site = gated({"balda": {}, "wardle": {}}, games={"balda": "games", "wardle": "games"})
    ada, bo = reader(site, "ada", entitlements=["games"]), reader(site, "bo")
    match = ada.start_match("balda")
    assert_locked(
        site,
        bo,
        "POST /api/v1/games/balda/matches",
        f"GET /join/{match.invitation}",
        f"PUT /api/v1/me/matches/{match.invitation}",
        "GET /games/wardle/assistant",
    )
    lists = {"first": ["crane"], "second": ["sloth"]}
    with pytest.raises(ApiError, match=r"403: .*entitlement"):
        bo.ask("wardle", "compare", lists)
    assert ada.ask("wardle", "compare", lists)
    assert site.http.get("/practice").text.count("button locked") == 2
    assert site.http.get("/practice/balda", headers=bearer(ada)).status_code == 302

    reader(site, "bo", entitlements=["games"]).join_match(match.invitation)
    reader(site, "bo")
    play = bo.play(match.id)
    bo.resign(play.id)
    assert_locked(site, bo, f"POST /api/v1/plays/{play.id}/rematch")
    rematch = ada.rematch(play.id)
    assert_locked(site, bo, f"POST /api/v1/plays/{play.id}/rematch")
    reader(site, "ada")
    assert ada.rematch(play.id).id == rematch.id


def test_the_archive_locks_at_midnight_for_reported_and_hosted_games_too(gated):
    site = gated({"demo": {}}, archive="archive", games={"toy": "games"})
    site.admin.add_game(toy())
    site.admin.deploy()
    reported, hosted = site.puzzle(), site.puzzle("toy")
    early, late = site.player(), site.player()
    begun = early.play(reported)
    assert_locked(site, late, f"GET /play/{hosted}", f"POST /api/v1/puzzles/{hosted}/play")

    site.clock.advance(days=1)
    site.puzzle()
    assert_locked(site, late, f"GET /play/{reported}", f"POST /api/v1/puzzles/{reported}/play")
    assert [day.needs for day in late.archive().days] == ["archive", None]
    assert site.http.get("/archive").text.count('class="locked"') == 1
    assert [p.needs for p in early.daily("2025-03-12").puzzles] == [None, "games"]
    # The guest's play stays open to the reader whom they become.
    assert reader(site, "early", client=early).play(reported).body == "body\n"
    assert early.complete(begun.id, deeds(points=1))

    for held in (["archive"], ["games"]):
        assert_locked(site, reader(site, entitlements=held), f"POST /api/v1/puzzles/{hosted}/play")
    assert reader(site, entitlements=["archive", "games"]).play(hosted).body == "body\n"


def test_a_finish_suggests_no_puzzle_that_is_locked(gated):
    site = gated({"demo": {}, "crossword": {"refereed": True}}, games={"crossword": "games"})
    site.admin.add_puzzle("crossword", PETS, "today")
    free, subscriber = site.puzzle(), reader(site, entitlements=["games"])
    for who, suggested in ((site.player(), None), (subscriber, "crossword")):
        play = who.play(free)
        who.complete(play.id, deeds(points=1))
        following = who.results(play.id).next
        assert (following and following.game) == suggested


def test_the_checker_and_the_deploy_page_know_access(start_site):
    site = start_site({})

    def save(**access):
        return site.admin.save_file("site.json", json.dumps({"access": access}).encode())

    with pytest.raises(ApiError, match="Write a whole address"):
        save(link={"en": "https://example.com", "ru": "javascript:alert(1)"})
    [warning] = save(games={"dmeo": "games"}, **WORDING).warnings
    assert warning.endswith('This locks nothing: there is no such game. Did you mean "demo"?')
    assert "dmeo" in site.http.get("/studio/deploy", headers=bearer(site.admin)).text
