"""The host's side of the SDK protocol, with a game that the test speaks for."""

import http.server
import threading

import pytest
from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, results, sign_in
from support.builds import toy
from support.served import wait_until
from support.sites import board

PAGE = '<!doctype html><title>Toy</title><script type="module" src="/assets/toy.js"></script>'
SCRIPT = """
    window.heard = [];
    window.say = (type, json) => parent.postMessage({ type, json }, "*");
    window.last = (type) => heard.findLast((each) => each.type === type)?.data;
    addEventListener("message", ({ data }) => {
        heard.push(data);
        if (data.type === "READY_DATA") window.play = data.data.startOrFindGameplay.gamePlayed;
        if (data.type === "READY_DATA") say("READY_GAME_LOADED");
    });
    say("READY");
"""
ICON = '<svg xmlns="http://www.w3.org/2000/svg"><script>document.title = "ran"</script></svg>'


@pytest.fixture
def site(start_site):
    return start_site({})


def host(site, page=PAGE, **sections):
    files = {"dist/assets/toy.js": SCRIPT, "dist/icon.svg": ICON}
    build = site.admin.add_game(toy(page, files, **sections)).build
    site.admin.deploy()
    return site.puzzle("toy"), f"/builds/{build}"


def boot(page, puzzle):
    page.goto(f"/play/{puzzle}")
    expect(page.locator("#waiting")).to_be_hidden()
    return page.locator("iframe").element_handle().content_frame()


def hears(game, kind):
    wait_until(lambda: game.evaluate("(type) => heard.at(-1).type === type", kind))
    return game.evaluate("last", kind)


@pytest.fixture
def other_server():
    """Notes each request, and lets anyone read its reply."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

        do_POST = do_GET  # noqa: N815

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_a_game_reaches_neither_the_site_nor_any_other(site, browser, other_server):
    (puzzle, folder), (other, asked) = host(site), other_server
    # Not `open_page`, to which each thing that the sandbox blocks is a failure.
    page = browser.new_page(base_url=site.url)
    page.goto(f"{other}/reachable")
    sign_in(page, site, site.player())
    page.add_init_script("if (window === top) localStorage.secret = 'the site’s'")
    game = boot(page, puzzle)
    asked_before = list(asked)
    assert "/reachable" in asked_before

    def outcome(code):
        return game.evaluate(
            f"async () => {{ try {{ return {code} }} catch {{ return 'refused' }} }}"
        )

    assert outcome("(await fetch('icon.svg')).status") == 200
    assert outcome("[origin, document.cookie, localStorage.length]") == ["null", "", 0]
    assert outcome("(localStorage.setItem('a', 1), localStorage.getItem('a'))") == "1"
    for code in (
        "Object.getOwnPropertyDescriptor(Document.prototype, 'cookie').get.call(document)",
        "parent.document.cookie",
        "parent.localStorage.secret",
        "indexedDB.open('a')",
        "await fetch('/api/v1/me', { credentials: 'include', mode: 'no-cors' })",
        f"await fetch('{other}/fetch')",
        f"await import('{other}/module.js')",
        f"await Object.assign(new Image(), {{ src: '{other}/image' }}).decode()",
        f"open('{other}/window').closed",
        f"(top.location = '{other}/top')",
    ):
        assert outcome(code) == "refused", code
    game.evaluate(
        """(other) => {
            navigator.sendBeacon(`${other}/beacon`);
            document.body.innerHTML = `<form action="${other}"></form><iframe src="${other}">`;
            document.forms[0].submit();
            setTimeout(() => (location = `${other}/self`), 200);
        }""",
        other,
    )
    wait_until(lambda: page.wait_for_timeout(50) or game.url.startswith("chrome-error:"))
    assert asked == asked_before

    assert page.goto(f"{folder}/index.html").status == 403
    page.goto(f"{folder}/icon.svg")
    assert page.title() == ""
    # Over plain HTTP a browser does not say what a request is for, and the site serves the page.
    served = site.http.get(f"{folder}/index.html")
    page.route(
        "**/index.html", lambda route: route.fulfill(body=served.text, content_type="text/html")
    )
    page.goto(f"{folder}/index.html", wait_until="commit")
    page.wait_for_timeout(300)
    assert page.evaluate("[typeof heard, document.scripts.length]") == ["undefined", 1]
    page.close()


def test_nonsense_and_refused_deeds_get_a_message_and_lose_no_save(site, open_page):
    puzzle, _ = host(site, deeds=[{"id": "points", "max": 10}])
    ada, page = site.player(), open_page(site)
    sign_in(page, site, ada)
    game = boot(page, puzzle)
    send = "([type, input]) => say(type, { id: play.id, input })"
    game.evaluate(
        "say('UPLOAD_NEW_GAME_STATE', { id: play.id, input: { boardState: '\\0\\ud800' } })"
    )
    for bad, fault in (
        ({"boardState": 7}, "boardState is not text"),
        ({"boardState": "x" * 500_000}, "boardState is too large"),
        ({"boardState": "x", "elapsedTimeSecs": "soon"}, "elapsedTimeSecs is not a time"),
        (None, "it has no input"),
    ):
        game.evaluate(send, ["UPLOAD_NEW_GAME_STATE", bad])
        expect(page.locator("#toast")).to_contain_text(fault)
    game.evaluate("say('TIMER_TICK', null), say('TIMER_SYNC', 20), parent.postMessage(5, '*')")
    game.evaluate(send, ["GAME_COMPLETED", {"pointsAwarded": 11}])
    expect(page.locator("#problem")).to_contain_text("above its declared maximum")
    wait_until(lambda: page.wait_for_timeout(50) or ada.play(puzzle).saved.seconds == 20)

    page = open_page(site)
    sign_in(page, site, ada)
    game = boot(page, puzzle)
    assert game.evaluate("play.boardState === '\\0\\ud800' && play.elapsedTimeSecs") == 20
    # Only the frame is listened to.
    page.evaluate(
        "(id) => postMessage({ type: 'GAME_COMPLETED', json: { id, input: {} } })",
        ada.play(puzzle).id,
    )
    game.evaluate(send, ["GAME_COMPLETED", {"pointsAwarded": 9, "additionalTimeAddedSecs": 4.6}])
    game.evaluate("say('SHOW_GAME_COMPLETE_SCREEN', { results: [{ type: 'md', text: '<b>Hi' }] })")
    expect(results(page)).to_contain_text("<b>Hi")
    assert site.sql("select deeds from completions") == [({"points": 9, "time": 25},)]


def test_a_fault_loses_no_completion_and_a_burst_no_best_checkpoint(site, browser):
    after = board(stableID="game-toy:after", deedID="laps", postCompletion=True)
    puzzle, _ = host(site, leaderboards=[after])
    # Not `open_page`, to which a 500 is a failure.
    ada, page = site.player(), browser.new_page(base_url=site.url)
    sign_in(page, site, ada)
    page.route("**/complete", lambda route: route.fulfill(status=500), times=1)
    boot(page, puzzle).evaluate("say('GAME_COMPLETED', { id: play.id, input: {} })")
    expect(page.locator("#problem")).to_be_visible()
    game = boot(page, puzzle)
    assert ada.play(puzzle).status == "complete"
    game.evaluate(
        """for (const value of [1, 9, 2]) say('HIT_CHECKPOINT', {
            augConfig: { deeds: [{ id: 'laps', value }] },
            checkpointConfig: { process: ['leaderboards'] },
        })"""
    )

    def best():
        return [entry.value for entry in ada.leaderboard("game-toy:after").entries]

    wait_until(lambda: page.wait_for_timeout(50) or best() == [9])
    page.close()


def test_a_game_that_never_answers_is_named_with_its_error(site, browser):
    puzzle, _ = host(site, "<script>missing()</script>")
    page = browser.new_page(base_url=site.url)
    page.clock.install()
    page.goto(f"/play/{puzzle}")
    waiting = page.locator("#waiting")
    wait_until(lambda: page.clock.fast_forward(3_000) or "missing is not" in waiting.inner_text())
    expect(waiting).to_contain_text("has not answered")
    page.close()


def test_settings_pausing_the_theme_and_the_keyboard_on_a_phone(site, open_page):
    puzzle, _ = host(site, forceGameSettings={"mono": True})
    ada, page = site.player(), open_page(site, phone=True, dark=True)
    sign_in(page, site, ada)
    game = boot(page, puzzle)
    theme = game.evaluate("last('READY_DATA').theme")
    assert (theme["type"], theme["a_bg"], len(theme)) == ("dark", "#1a152b", 36)
    components = [
        {"type": "boolean", "name": "mono", "title": "Mono", "defaultValue": False},
        {"type": "split", "content": [{"type": "number", "name": "size", "defaultValue": 3}]},
        {"type": "enum", "name": "pen", "title": "Pen", "values": [1, 2], "displays": ["A", "<B>"]},
    ]
    game.evaluate("(components) => say('INITIALIZE_SETTINGS', { components })", components)
    keys = {"layout": ["ab<", None], "symbols": {"<": "bsp"}, "disabled": ["b"]}
    game.evaluate("(keys) => say('KEYBOARD_UPDATE_CONFIG', keys)", keys)
    page.get_by_role("button", name="Backspace").tap()
    assert hears(game, "KEYBOARD_KEY_PRESS") == {"key": "<"}
    expect(page.get_by_role("button", name="b", exact=True)).to_be_disabled()
    assert_fits(page)

    page.get_by_role("button", name="Settings").tap()
    hears(game, "PAUSE_GAME")
    expect(page.get_by_label("Mono")).to_be_disabled()
    with page.expect_response("**/me/settings/toy"):
        page.get_by_label("Pen").select_option(label="<B>")
    assert hears(game, "SETTINGS_UPDATE") == {"mono": True, "size": 3, "pen": 2}
    assert_accessible(page)
    page.get_by_role("button", name="Done").tap()
    hears(game, "RESUME_GAME")
    page.get_by_role("button", name="Pause").tap()
    hears(game, "PAUSE_GAME")
    page.get_by_role("button", name="Resume").tap()
    hears(game, "RESUME_GAME")
    page.emulate_media(color_scheme="light")
    assert hears(game, "SETTINGS_UPDATE")["theme"]["type"] == "light"
    assert ada.play(puzzle).settings == {"pen": 2}
    given = boot(page, puzzle).evaluate("last('READY_DATA').userState.gameSettings")
    assert given == {"toy": {"pen": 2, "mono": True}}


def test_a_time_bonus_counts_and_a_finished_clock_stands_still(site, open_page):
    puzzle, _ = host(site)
    ada, page = site.player(), open_page(site)
    sign_in(page, site, ada)
    game, clock = boot(page, puzzle), page.locator("#clock")
    send = "([type, input]) => say(type, { id: play.id, input })"
    times = {"elapsedTimeSecs": 30, "additionalTimeAddedSecs": -5}
    game.evaluate(send, ["UPLOAD_NEW_GAME_STATE", {"boardState": "a", **times}])
    game.evaluate("say('TIMER_TICK', { display: ['00:30', '59:55'] })")
    expect(clock).to_have_text("00:30 −0:05")
    game.evaluate(send, ["GAME_COMPLETED", {"boardState": "b", "pointsAwarded": 1, **times}])
    game.evaluate("say('SHOW_GAME_COMPLETE_SCREEN')")
    expect(results(page)).to_be_visible()
    assert site.sql("select deeds from completions") == [({"points": 1, "time": 25},)]

    game = boot(page, puzzle)
    game.evaluate("say('TIMER_TICK', { display: ['00:40', ''] }), say('TIMER_SYNC', 40)")
    game.evaluate(send, ["UPLOAD_NEW_GAME_STATE", {"boardState": "c", "elapsedTimeSecs": 41}])
    wait_until(lambda: page.wait_for_timeout(50) or ada.play(puzzle).saved.state == '"c"')
    saved = ada.play(puzzle).saved
    assert (saved.seconds, saved.penalty, clock.text_content()) == (30, -5, "0:25")


def test_the_bootstrap_has_the_shapes_that_the_sdk_declares(site, open_page):
    puzzle, folder = host(site)
    game = boot(open_page(site), puzzle)
    game.evaluate("say('READY', { runtimeContract: '1.1' })")
    wait_until(lambda: game.evaluate("'game' in last('READY_DATA')"))
    given = game.evaluate("last('READY_DATA')")
    assert given["game"]["version"]["runtime"] == {"id": folder.split("/")[2], "version": None}
    assert given["theme"]["g_unsolved"] == "#C2C2C2"


def test_choices_of_numbers_long_text_and_a_games_own_theme(site, open_page):
    puzzle, _ = host(site)
    ada, page = site.player(), open_page(site, phone=True)
    sign_in(page, site, ada)
    game = boot(page, puzzle)
    components = [
        {"type": "number", "name": "size", "title": "Size", "values": [3, 5], "defaultValue": 3},
        {"type": "text", "textarea": True, "name": "notes", "title": "Notes"},
        {"type": "textarea", "name": "motto", "title": "Motto", "defaultValue": "Go\non"},
        {"type": "enum", "name": "theme", "title": "Look", "values": ["wood", "ice"]},
    ]
    game.evaluate("(components) => say('INITIALIZE_SETTINGS', { components })", components)
    page.get_by_role("button", name="Settings").tap()
    expect(page.get_by_label("Motto")).to_have_value("Go\non")
    page.get_by_label("Size").select_option(label="5")
    page.get_by_label("Notes").fill("one\ntwo")
    page.get_by_label("Notes").blur()
    page.get_by_label("Look").select_option(label="ice")
    assert_accessible(page)
    chosen = {"size": 5, "notes": "one\ntwo", "theme": "ice"}
    wait_until(lambda: page.wait_for_timeout(50) or ada.play(puzzle).settings == chosen)
    game.evaluate("heard.length = 1")
    page.emulate_media(color_scheme="dark")
    assert hears(game, "SETTINGS_UPDATE") == {**chosen, "motto": "Go\non"}
    echo = (
        "say('UPDATE_SETTINGS_FROM_EMBED', { settings: { size: 3, theme: heard[0].data.theme } })"
    )
    game.evaluate(echo)
    wait_until(lambda: page.wait_for_timeout(50) or ada.play(puzzle).settings["size"] == 3)
    assert ada.play(puzzle).settings["theme"] == "ice"


def test_long_key_names_are_readable_and_a_space_bar_grows(site, open_page):
    puzzle, _ = host(site)
    page = open_page(site, phone=True)
    keys = {
        "layout": ["qwertyuiop", "asdfghjkl", "*zxcvbnm<", "#_."],
        "symbols": {"*": "flip-across", "<": "bsp", "#": "123", "_": "space"},
        "flexGrowSymbols": ["_"],
    }
    boot(page, puzzle).evaluate("(keys) => say('KEYBOARD_UPDATE_CONFIG', keys)", keys)
    flip = page.get_by_role("button", name="flip across")
    fits = "(key) => key.scrollWidth <= key.clientWidth && key.scrollHeight <= key.clientHeight"
    assert flip.evaluate(fits)
    space = page.get_by_role("button", name="space", exact=True).bounding_box()
    assert space["width"] > page.viewport_size["width"] / 2
    assert_fits(page)


def test_a_designer_uploads_a_zip(site, open_page):
    page = open_page(site, phone=True)
    sign_in(page, site, designer := site.player())
    site.admin.set_roles(designer.id, ["designer"])
    page.goto("/studio/games")
    for data, said in ((toy(files={"../a": ""}), "leads outside"), (toy(), "Staging has build")):
        file = {"name": "toy.zip", "mimeType": "application/zip", "buffer": data}
        page.get_by_label("A zip").set_input_files(file)
        page.get_by_role("button", name="Add to staging").click()
        expect(page.get_by_role("status")).to_contain_text(said)
    expect(page.get_by_role("row", name="toy")).to_contain_text("Staging")
    assert_accessible(page)
    assert_fits(page, down=False)
