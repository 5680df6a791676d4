"""Games in another site's article, in a browser that gives the frame no cookies and no storage."""

import re

import pytest
from playwright.sync_api import expect

from puzzlery._base.public_url import parse_public_url
from support.browser import assert_accessible, assert_fits, sign_in
from support.builds import toy
from support.paper import ARTICLE, publishing
from support.publisher import SECRET, handoff_token
from support.sites import finish

BODY = "1\nDSTAHBE\nAOLWIRP\nELIONAZ\nADIECFG\nYKNTDRE\nDINGY\n"
NO_STORAGE = """if (window.origin !== "null" && window !== top)
  Object.defineProperty(window, "localStorage", { get() { throw new Error("Refused."); } });"""
FILES = {"augmentations/slidefive.json": {}, "site.json": {"access": {"archive": "subscriber"}}}
OWNERS = "select outside_key from plays join players p on p.id = player_id"
TAKES_A_COOKIE = "() => (document.cookie = 'a=1; SameSite=None; Secure', document.cookie !== '')"
HOSTED = """<p>Toy</p><script>
const say = (type, json) => parent.postMessage({ type, json }, "*");
addEventListener("message", ({ data }) => data.type === "READY_DATA" && say("READY_GAME_LOADED"));
say("READY", {});
</script>"""


@pytest.fixture
def paper():
    with publishing() as paper:
        yield paper


@pytest.fixture
def site(start_site, paper):
    return start_site(files=FILES, origins=(paper.origin,), handoff_secret=SECRET)


@pytest.fixture
def reader(open_page):
    page = open_page(phone=True, reduced_motion="reduce")
    browser = page.context.new_cdp_session(page)
    browser.send("Network.enable")
    strictest = {
        "enableThirdPartyCookieRestriction": True,
        "disableThirdPartyCookieMetadata": True,
        "disableThirdPartyCookieHeuristics": True,
    }
    browser.send("Network.setCookieControls", strictest)
    page.add_init_script(NO_STORAGE)
    return page


def frame(page, number=0):
    return page.frame_locator("iframe.puzzlery").nth(number)


def heard(page, count):
    page.wait_for_function("(count) => heard.length >= count", arg=count)
    return page.evaluate("heard")


def expect_no_scrolling_inside(page):
    page.frames[1].wait_for_function(
        "() => Math.abs(innerHeight - document.body.getBoundingClientRect().height) < 1"
    )


def test_a_guest_plays_reloads_signs_in_through_the_paper_and_finishes(site, paper, reader):
    puzzle = site.admin.add_puzzle("slidefive", BODY, "today").id
    paper.embed(site.url, 'data-game="slidefive"')
    reader.goto(paper.origin)
    game = frame(reader)
    play = game.locator(f'[data-puzzle="{puzzle}"]')
    expect(play).to_be_enabled()
    assert reader.frames[1].evaluate(TAKES_A_COOKIE) is False
    assert site.sql("select id from players where id > 0") == [], "Looking makes no guest."
    expect_no_scrolling_inside(reader)
    assert_accessible(reader.frames[1])

    play.click()
    game.locator("#help .primary").click()
    expect(game.locator(".column").first).to_be_visible()
    reader.keyboard.type("slick\n")
    expect(game.locator(".guesses li")).to_have_count(1)
    [started] = heard(reader, 1)
    about = {"game": "slidefive", "date": "2025-03-12", "puzzleID": puzzle}
    about["playID"] = started["playID"]
    assert started == {"type": "start", **about, "resumed": False}
    expect_no_scrolling_inside(reader)
    assert_fits(reader, down=False)

    reader.reload()
    expect(play).to_have_text("Resume")
    expect(play).to_be_enabled()
    with reader.expect_event("framenavigated"):
        reader.evaluate("(jwt) => Puzzlery.signIn(jwt)", handoff_token(site, "u1", name="Ada"))
    play.click()
    expect(game.locator(".guesses li")).to_have_count(1)
    reader.keyboard.type("dingy\n")
    resumed, finished = heard(reader, 2)
    assert resumed == {"type": "start", **about, "resumed": True}
    assert finished.items() >= {"type": "finish", **about, "solved": True, "streak": 1}.items()
    assert site.sql(
        "select outside_key from completions c join players p on p.id = c.player_id"
    ) == [("u1",)]
    expect(game.locator("#share")).to_be_in_viewport()
    expect_no_scrolling_inside(reader)
    assert reader.context.cookies() == []

    # The reader has signed out of the paper, so the next person at this computer starts afresh.
    paper.embed(site.url, 'data-game="slidefive" data-handoff="" data-lang="ru"')
    reader.reload()
    expect(play).to_be_enabled()
    expect(play).to_have_text("Играть")


def test_the_links_below_a_game_fit_a_small_phone_in_russian(site, paper, reader):
    paper.embed(site.url, 'data-game="slidefive" data-lang="ru"')
    reader.set_viewport_size({"width": 320, "height": 568})
    reader.goto(paper.origin)
    frame(reader).locator("[data-puzzle]").click()
    frame(reader).locator("#help .primary").click()
    expect(frame(reader).locator("#keep")).to_be_visible()
    links = frame(reader).locator("#way-out a")
    assert links.evaluate_all("(all) => all.map((a) => a.scrollWidth - a.clientWidth)") == [0, 0]


def test_a_gate_a_hosted_game_and_the_way_to_the_site(site, paper, reader):
    site.admin.add_game(toy(HOSTED))
    site.admin.deploy()
    site.admin.add_puzzle("toy", "body", "today")
    old = site.admin.add_puzzle("slidefive", BODY, "2025-03-01").id
    archive = 'data-game="slidefive" data-date="2025-03-01"'
    paper.embed(site.url, 'data-game="toy"', archive)
    reader.goto(paper.origin)
    expect(frame(reader, 1).locator(".gate")).to_be_visible()
    assert [(each["type"], each["entitlement"]) for each in heard(reader, 1)] == [
        ("gate", "subscriber")
    ]
    frame(reader).get_by_role("button", name="Play").click()
    expect(frame(reader).locator("#pause")).to_be_enabled()
    assert heard(reader, 2)[1]["game"] == "toy"

    account = site.player("Bo")
    account.create_account("bo", "correct horse battery")
    sign_in(reader, site, account)
    with reader.context.expect_page() as opened:
        frame(reader).locator("#keep").click()
    tab = opened.value
    expect(tab.locator("#question")).to_contain_text("Add those plays to your account, Bo?")
    assert "#" not in tab.url
    tab.locator("#agree").click()
    expect(tab).to_have_url(re.compile("/account$"))
    assert site.sql("select player_id from plays") == [(account.id,)]
    tab.close()
    reader.reload()
    expect(frame(reader).locator("#moved")).to_be_visible()

    paper.embed(site.url, f'{archive} data-handoff="{handoff_token(site)}"')
    reader.reload()
    expect(frame(reader).locator(".gate")).to_be_visible()
    reader.evaluate(
        "(jwt) => Puzzlery.signIn(jwt)", handoff_token(site, entitlements=["subscriber"])
    )
    expect(frame(reader).locator(f'[data-puzzle="{old}"]')).to_be_enabled()


@pytest.mark.parametrize("fate", ["voided", "imported"])
def test_a_hosted_play_with_no_board_to_show_opens_as_its_results(site, paper, reader, fate):
    site.admin.add_game(toy(HOSTED))
    site.admin.deploy()
    puzzle, ada = site.admin.add_puzzle("toy", "body", "today").id, site.player()
    finish(ada, puzzle, points=5)
    site.sql("update players set outside_key = 'ada' where id = $1", ada.id)
    site.sql(f"update completions set {fate} = true")
    paper.embed(site.url, f'data-game="toy" data-handoff="{handoff_token(site, "ada")}"')
    reader.goto(paper.origin)
    frame(reader).get_by_role("button", name="results").click()
    expect(frame(reader).locator(".reward")).to_contain_text(f"This play was {fate}")
    expect_no_scrolling_inside(reader)
    assert_fits(reader, down=False)


def test_on_the_papers_own_domain_the_frame_plays_as_the_cookies_guest(start_site, paper, page):
    origin = paper.origin.replace("localhost", "127.0.0.1")
    site = start_site(
        files={"augmentations/slidefive.json": {}},
        origins=(origin,),
        handoff_secret=SECRET,
        public_url=parse_public_url("http://127.0.0.1/puzzles"),
    )
    puzzle, guest = site.admin.add_puzzle("slidefive", BODY, "today").id, site.player()
    guest.play(puzzle)
    sign_in(page, site, guest)
    paper.embed(f"{site.url}/puzzles", 'async data-game="slidefive"')
    page.goto(origin)
    frame(page).get_by_role("button", name="Resume").click()
    assert heard(page, 1)[0]["resumed"] is True
    signed_in = page.evaluate("(jwt) => Puzzlery.signIn(jwt)", handoff_token(site))
    assert site.sql("select player_id from plays") == [(signed_in["id"],)]


def test_on_a_sibling_domain_a_new_guest_and_a_sign_out_reach_the_cookie(start_site, paper, page):
    origin = paper.origin.replace("localhost", "127.0.0.1")
    site = start_site(files=FILES, origins=(origin,), handoff_secret=SECRET)
    puzzle = site.admin.add_puzzle("slidefive", BODY, "today").id
    play = frame(page).locator(f'[data-puzzle="{puzzle}"]:enabled')
    paper.embed(site.url, 'data-game="slidefive"')
    page.goto(origin)
    play.click()
    frame(page).locator("#help .primary").click()
    heard(page, 1)
    signing_in = {"jwt": handoff_token(site), "agreed": True}
    page.request.post(f"{site.url}/internal/sessions/handoff", data=signing_in)
    assert site.sql(OWNERS) == [("u17",)]

    paper.embed(site.url, f'data-game="slidefive" data-handoff="{handoff_token(site)}"')
    page.reload()
    expect(play).to_have_text("Resume")
    paper.embed(site.url, 'data-game="slidefive" data-handoff=""')
    page.reload()
    expect(play).to_have_text("Play")
    assert page.request.get(f"{site.url}/api/v1/me").status == 401

    old = site.admin.add_puzzle("slidefive", BODY, "2025-03-01").id
    paper.embed(site.url, 'data-game="slidefive" data-date="2025-03-01"')
    page.reload()
    heard(page, 1)
    signing_in["jwt"] = handoff_token(site, entitlements=["subscriber"])
    page.request.post(f"{site.url}/internal/sessions/handoff", data=signing_in)
    page.frames[1].evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(frame(page).locator(f'[data-puzzle="{old}"]')).to_be_enabled()


def test_under_the_papers_path_an_article_signs_the_whole_site_in_and_out(start_site, page):
    site = start_site({}, handoff_secret=SECRET, public_url=parse_public_url("http://a/puzzles"))
    home = f"{site.url}/puzzles"
    article = ARTICLE % f'<script src="{home}/embed.js"></script>'
    page.route("**/article", lambda route: route.fulfill(body=article, content_type="text/html"))
    page.goto(f"{site.url}/article")

    def on_the_site_after(call, key="u1"):
        page.evaluate(f"(jwt) => Puzzlery.{call}(jwt)", handoff_token(site, key, name=key))
        return page.request.get(f"{home}/api/v1/me").json().get("name")

    page.request.post(f"{home}/internal/guest")
    page.request.post(f"{home}/api/v1/puzzles/{site.puzzle()}/play")
    assert on_the_site_after("signIn", "Ada") == "Ada"
    assert site.sql(OWNERS) == [("Ada",)]
    assert on_the_site_after("signIn", "Bo") == "Bo"
    assert on_the_site_after("signOut") is None

    designer = site.player("Di")
    site.admin.set_roles(designer.id, ["designer"])
    sign_in(page, site, designer)
    assert on_the_site_after("signIn", "Ada") == "Di"
    assert on_the_site_after("signOut") == "Di"


def test_other_origins_can_neither_frame_a_game_nor_call_the_api(start_site, paper, browser):
    site = start_site({}, origins=(paper.origin,))
    join = """(url) => fetch(url + "/api/v1/players", {method: "POST"})
        .then((reply) => reply.status, () => "refused")"""
    paths = ("/embed/demo", "/account", "/studio", "/continue", "/")
    paper.tags = "".join(f'<iframe src="{site.url}{path}"></iframe>' for path in paths)
    with browser.new_context() as context:
        page = context.new_page()
        for origin, shown, joined in (
            (paper.origin, ["/embed/demo"], 201),
            (paper.origin.replace("localhost", "127.0.0.1"), [], "refused"),
        ):
            page.goto(origin)
            loaded = [each.evaluate("location.href") for each in page.frames[1:]]
            assert [each.removeprefix(site.url) for each in loaded if site.url in each] == shown
            assert page.evaluate(join, site.url) == joined
    assert len(site.sql("select id from players where id > 0")) == 1
