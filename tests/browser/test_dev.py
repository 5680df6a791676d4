"""`puzzlery dev`, as a maker uses it: a real process, a folder that changes, and a browser."""

import json
import shutil

from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, results
from support.builds import MANIFEST
from support.served import launched, live_processes, scratch_data, wait_until
from support.sites import sql

PAGE = """<!doctype html><html lang="en"><title>Toy</title><h1>%s</h1><p></p><script>
    window.say = (type, json) => parent.postMessage({ type, json }, "*");
    addEventListener("message", ({ data: { type, data } }) => {
        if (type !== "READY_DATA") return;
        window.play = data.startOrFindGameplay.gamePlayed;
        document.querySelector("p").textContent = `${play.puzzle.puzzle}[${play.boardState}]`;
        say("READY_GAME_LOADED");
    });
    say("READY");
</script>"""


def write(folder, path, text):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(text)


def manifest(rule):
    board = {"stableID": "game-toy:best", "displayName": "Best", "deedID": "points"}
    after = {"stableID": "game-toy:encore", "displayName": "Encore", "deedID": "laps"}
    boards = [board | {"filterExp": rule}, after | {"postCompletion": True}]
    return json.dumps({**MANIFEST, "integrations": {"leaderboards": boards}}, indent=2)


def in_game(page, script):
    expect(page.locator("#waiting")).to_be_hidden()
    page.locator("iframe").element_handle().content_frame().evaluate(script)


def test_a_maker_goes_from_a_broken_folder_to_a_board_and_nothing_is_left(
    browser, tmp_path, database_url
):
    write(tmp_path, "puzzmo.json", '{"game": <b>')
    with (
        scratch_data() as scratch,
        launched(
            tmp_path, verb="dev", env={"TMPDIR": scratch, "DATABASE_URL": database_url}
        ) as dev,
        browser.new_context(viewport={"width": 1280, "height": 800}) as context,
    ):
        dev.wait_for(lambda: f"{dev.url}/internal/dev " in dev.output)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(f"{dev.url}/internal/dev")
        problems, trial = page.locator("#dev-problems"), page.locator("#dev-trial")
        game = page.frame_locator("iframe").locator("body")
        for words in ("puzzmo.json:1:10", "There are no puzzles"):
            expect(problems).to_contain_text(words)
            assert words in dev.output
        expect(problems).to_contain_text('{"game": <b>')

        write(tmp_path, "puzzmo.json", manifest("points > 5"))
        write(tmp_path, "dist/index.html", PAGE % "First")
        write(tmp_path, "puzzles/2.txt", "two")
        write(tmp_path, "puzzles/10.txt", "ten")
        write(tmp_path, "fixtures/puzzles/a/b.txt", "---\ndisplayName: Deep\n---\ndeep")
        expect(game).to_contain_text("two[]", use_inner_text=True)
        names = ["puzzles/2.txt", "puzzles/10.txt", "fixtures/puzzles/a/b.txt"]
        expect(page.locator("#dev-puzzle option")).to_have_text(names)
        expect(problems).to_be_empty()
        assert "No problems now." in dev.output
        assert [(c["name"], c["expires"]) for c in context.cookies()] == [
            (f"puzzlery-dev-{dev.port}", -1)
        ]

        in_game(
            page,
            """for (let n = 0; n < 210; n++) say("SENSORY_EVENT", { n });
            for (let n = 0; n < 9; n++) say("TIMER_TICK", { display: ["0:01"] });
            say("UPLOAD_NEW_GAME_STATE", { id: play.id, input: { boardState: "half" } });
            say("UPLOAD_NEW_GAME_STATE", { id: play.id, input: { boardState: 7 } });
            say("<i>odd</i>", 1n);
            say("HIT_CHECKPOINT", { augConfig: { deeds: [{ id: "word", value: "<i>x</i>" }] } });
            setTimeout(() => { throw new Error("Oops") });
            void fetch(location.href.replace(/builds.*/, "health")).catch(() => {});""",
        )
        messages = page.locator("#dev-messages")
        expect(messages.locator(".blocked")).to_contain_text("/health")
        expect(messages.locator(".error")).to_contain_text("Oops")
        expect(messages.locator(".malformed")).to_contain_text("boardState is not text")
        expect(messages.locator(".ignored").first).to_contain_text("<i>odd</i>")
        expect(messages.locator("li")).to_have_count(200)
        expect(messages).not_to_contain_text("TIMER_TICK")
        expect(page.locator("#dev-tick-count")).to_have_text("9")
        expect(page.locator("#dev-deeds")).to_have_text('word"<i>x</i>"')
        expect(trial).to_contain_text("<i>x</i>")

        # As a bundler does it.
        shutil.rmtree(tmp_path / "dist")
        page.wait_for_timeout(600)
        write(tmp_path, "dist/index.html", PAGE % "Second")
        expect(game.locator("h1")).to_have_text("Second")
        expect(game.locator("p")).to_have_text("two[half]")
        assert "index.html" not in dev.output.partition("No problems now.")[2]

        in_game(page, 'say("GAME_COMPLETED", { id: play.id, input: { pointsAwarded: 7 } })')
        in_game(page, 'say("SHOW_GAME_COMPLETE_SCREEN")')
        expect(results(page)).to_contain_text("Best")
        expect(trial).to_contain_text("Leaderboard · counted")
        write(tmp_path, "puzzmo.json", manifest("points >"))
        expect(problems).to_contain_text("filterExp")
        expect(problems).to_contain_text("what last worked")
        page.locator("#dev").evaluate("(panel) => (panel.scrollTop = 150)")
        write(tmp_path, "puzzmo.json", manifest("points > 9"))
        expect(trial).to_contain_text("Leaderboard · not counted")
        expect(page.locator("#dev")).not_to_have_js_property("scrollTop", 0)
        in_game(page, 'say("HIT_CHECKPOINT", { augConfig: { deeds: [{ id: "laps", value: 3 }] } })')
        expect(trial).to_contain_text("This checkpoint reached no board")
        expect(trial.locator(".facts")).to_have_text("Encore3")
        page.set_viewport_size({"width": 360, "height": 560})
        assert_fits(page, down=False)
        assert_accessible(page)

        # A click straight after a scroll can land in the frame.
        page.get_by_role("button", name="Reset").press("Enter")
        expect(game.locator("p")).to_have_text("two[]")
        page.locator("#dev-puzzle").select_option(names[2])
        expect(page.locator("#play h1")).to_have_text("Deep")
        in_game(page, 'say("UPLOAD_NEW_GAME_STATE", { id: play.id, input: { boardState: "x" } })')
        write(tmp_path, names[2], "---\ndisplayName: Deep\n")
        expect(problems).to_contain_text("never closed")
        write(tmp_path, names[2], "deeper")
        expect(game.locator("p")).to_have_text("deeper[]")
        assert set(errors) == {"Oops"}

        [cluster] = scratch.glob("*/postgres/cluster")
        url = f"postgresql://puzzlery@/postgres?host={cluster}&port=5432"
        assert len(sql(url, "select from builds")) == 2
        assert sql(url, "select from blobs where data like '%First%'") == []
        dev.press_ctrl_c()
        assert dev.exit_code() == 0
        expect(page.locator("#dev-stopped")).to_be_visible()
        wait_until(lambda: not live_processes(group=dev.process.pid))
        assert list(scratch.iterdir()) == []
    assert "Traceback" not in dev.output
    assert sql(database_url, "select from pg_tables where schemaname = 'public'") == []


def test_only_a_dev_site_has_the_dev_routes(start_site):
    site = start_site({})
    for method, path in (("GET", ""), ("GET", "/status"), ("POST", "/reset"), ("POST", "/trial")):
        assert site.http.request(method, f"/internal/dev{path}").status_code == 404


def test_a_build_outside_the_games_folder_is_followed_too(browser, tmp_path):
    write(tmp_path, "toy/puzzmo.json", json.dumps({**MANIFEST, "output": {"dir": "../dist"}}))
    write(tmp_path, "toy/puzzles/1.txt", "one")
    with (
        scratch_data() as scratch,
        launched(
            tmp_path / "toy",
            "--build-dir",
            str(tmp_path / "dist"),
            verb="dev",
            env={"TMPDIR": scratch},
        ) as dev,
        browser.new_context() as context,
    ):
        dev.wait_for(lambda: f"{dev.url}/internal/dev " in dev.output)
        page = context.new_page()
        page.goto(f"{dev.url}/internal/dev")
        expect(page.locator("#dev-problems")).to_contain_text("--build-dir")
        for words in ("First", "Second"):
            write(tmp_path, "dist/index.html", PAGE % words)
            expect(page.frame_locator("iframe").locator("h1")).to_have_text(words)
