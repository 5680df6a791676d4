"""Takes the manual's screenshots, on a demo site whose players are simulated.

.venv/bin/python scripts/demo_screenshots.py
"""

import re
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
sys.path.insert(0, str(CHECKOUT / "tests"))

from support.browser import chromium  # noqa: E402
from support.served import launched  # noqa: E402

IMAGES = CHECKOUT / "docs/images"


def main():
    with launched("--days", "14", verb="demo") as site, chromium() as browser:
        site.wait_for(lambda: "/internal/demo/" in site.output)
        page = browser.new_page(base_url=site.url, viewport={"width": 1240, "height": 860})
        page.goto(re.search(r"http\S+/internal/demo/\S+", site.output)[0])
        analytics(page)
        studio(page)
        new_variant(page)


def analytics(page):
    page.goto("/analytics/query")
    page.get_by_role("link", name="Did the variant make it harder?").click()
    page.get_by_role("cell", name="wardle").first.wait_for()
    page.get_by_label("Game", exact=True).select_option("typeshift")
    page.get_by_role("button", name="Remove this group").first.click()
    page.get_by_role("button", name="Ask").click()
    page.get_by_role("img", name="Bars of seconds by variant").wait_for()
    page.wait_for_load_state("networkidle")
    # The answer lies below the fold.
    page.locator("main").screenshot(path=IMAGES / "analytics-query.png")


def studio(page):
    page.goto("/studio?file=augmentations/spelltower.json")
    page.get_by_role("button", name="Add a leaderboard").click()
    form = page.get_by_role("region", name="Form")
    form.get_by_role("textbox", name="Name", exact=True).fill("Most words")
    form.get_by_role("textbox", name="Filter").fill("longestWord >= 5")
    form.get_by_role("textbox", name="Deed", exact=True).fill("words-fuond")
    fix = form.get_by_role("button", name="Use words-found")
    fix.wait_for()
    photograph(page, "studio-edit", page.locator(".editor-panes"))
    fix.click()
    page.get_by_text("No problems.").wait_for()
    page.get_by_label("Describe the change").fill("Reward finding many words")
    page.get_by_role("button", name="Save to staging").click()
    page.get_by_role("link", name="Backtest this change").click()
    photograph(page, "studio-backtest", page.get_by_role("button", name="Run the backtest"))
    page.goto("/studio/deploy")
    photograph(page, "studio-deploy", page.locator("h1"))


def new_variant(page):
    page.goto("/studio/new-variant")
    page.get_by_role("radio", name="Wardle").check(force=True)
    page.get_by_role("textbox", name="Name", exact=True).first.fill("Four, and no E")
    page.get_by_role("combobox", name="Word length").select_option("4")
    page.get_by_role("textbox", name="Word filter").fill("!includes(word, 'e')")
    page.get_by_role("radio", name="Lagoon").check(force=True)
    with page.expect_response(lambda reply: "backward" in (reply.request.post_data or "")):
        page.get_by_role("combobox", name="Twist").select_option(label="Backward letters")
    page.get_by_text("Word length: 4").wait_for()
    photograph(page, "studio-new-variant", page.get_by_role("region", name="Bend the rules"))


def photograph(page, name, top):
    page.wait_for_load_state("networkidle")
    top.evaluate("(top) => scrollBy(0, top.getBoundingClientRect().top - 90)")
    page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
