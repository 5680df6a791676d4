"""The five-minute walk-through of docs/designers/studio.md, across two server processes."""

import subprocess

from playwright.sync_api import expect

from puzzlery.client import Client
from support.browser import agree, results, sign_in
from support.puzzles import SLIDEFIVE, solve
from support.served import PUZZLERY, environment, served
from support.sites import ADMIN_TOKEN, standings

BOARD = "game-slidefive:fewest-moves"


def press(within, name):
    within.get_by_role("button", name=name).click()


def test_a_designer_takes_a_board_to_production_and_back(open_page, database_url, tmp_path):
    env = {"DATABASE_URL": database_url, "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN}
    with (
        served(env=env) as first,
        served(env=env) as second,
        Client(first.url, ADMIN_TOKEN) as admin,
        Client(first.url) as designer,
        Client(second.url) as early,
        Client(second.url) as late,
    ):
        puzzle = admin.add_puzzle("slidefive", SLIDEFIVE, "today").id
        admin.set_roles(designer.join("Dee").id, ["designer"])
        early.join("Early")
        late.join("Late")
        solve(early, puzzle, "sloth")
        page = open_page(first)
        sign_in(page, first, designer)

        page.goto("/studio?file=augmentations/slidefive.json")
        press(page, "Add a leaderboard")
        form = page.get_by_role("region", name="Form")
        form.get_by_role("textbox", name="Name", exact=True).fill("Fewest moves")
        form.get_by_role("textbox", name="Deed", exact=True).fill("movse")
        form.get_by_role("combobox", name="Order").select_option("Lower=better")
        press(form, "Use moves")
        expect(page.locator("#verdict")).to_have_text("No problems.")
        page.get_by_label("Describe the change").fill("Rank by moves")
        press(page, "Save to staging")

        page.get_by_role("link", name="Backtest this change").click()
        page.wait_for_load_state()
        press(page, "Run the backtest")
        expect(page.locator(".staging .top-ten").first).to_contain_text("Early")

        page.goto(f"/studio/puzzles/{puzzle}")
        press(page, "in staging")
        expect(page.locator("body")).to_contain_text("Staging")
        expect(page.locator("#help[open]")).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator("#game > *").first).to_be_attached()
        page.keyboard.type("crane\n")
        expect(results(page)).to_contain_text("Fewest moves")
        assert admin.puzzle_stats(puzzle).completions == 1

        page.goto("/studio/deploy")
        expect(page.locator(".differences").first).to_contain_text("Fewest moves")
        press(page, "Deploy revision 2 now")
        agree(page)
        expect(page.get_by_text("Players now have revision 2")).to_be_visible()
        solve(late, puzzle)
        assert standings(late.leaderboard(BOARD)) == [(1, "Late", 1)]

        page.goto("/studio/backfill")
        page.get_by_label("What to build").select_option(BOARD)
        press(page, "Start the backfill")
        agree(page)
        expect(page.locator("#jobs li")).to_contain_text("Done")
        both = [(1, "Late", 1), (2, "Early", 2)]
        assert standings(late.leaderboard(BOARD)) == both

        page.goto("/studio/deploy")
        press(page, "Roll back to revision 1")
        agree(page)
        expect(page.get_by_text("Players now have revision 1")).to_be_visible()
        assert standings(late.leaderboard(BOARD)) == both

    repository = tmp_path / "site.git"
    subprocess.run([*PUZZLERY, "history", repository], env=environment(env), check=True)
    log = subprocess.check_output(["git", "-C", repository, "log", "--format=%an: %s"], text=True)
    assert log.splitlines()[:3] == [
        "Dee: Roll back to revision 1",
        "Dee: Deploy revision 2: Rank by moves",
        "Dee: Rank by moves",
    ]
