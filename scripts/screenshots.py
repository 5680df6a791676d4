"""Takes the README's screenshots, of a real site with simulated players.

.venv/bin/python scripts/screenshots.py
"""

import base64
import datetime as dt
import sys
from pathlib import Path
from random import Random

CHECKOUT = Path(__file__).parents[1]
sys.path.insert(0, str(CHECKOUT / "tests"))

from puzzlery._base.db.private import private_postgres  # noqa: E402
from puzzlery._base.settings import Settings  # noqa: E402
from support.browser import begin, chromium, results, sign_in  # noqa: E402
from support.puzzles import play_out  # noqa: E402
from support.served import scratch_data  # noqa: E402
from support.sites import ADMIN_TOKEN, Clock, running  # noqa: E402

IMAGES = CHECKOUT / "docs/images"
PHONE = {"width": 360, "height": 700}
# Each is a game, how many moves have been made (None for all), and a theme.
SCENES = [("crossword", 5, "light"), ("pile-up-poker", 3, "dark"), ("slidefive", None, "candy")]
APRIL_SCENES = [("wardle", 3, "dark"), ("really-bad-chess", 0, "light")]


def main():
    random = Random(1)
    with scratch_data() as data, private_postgres(data) as url, chromium() as browser:
        settings = Settings(database_url=url, admin_token=ADMIN_TOKEN, rate_limits=False)
        with running(settings, Clock()) as site:
            me = site.player()
            for _ in range(5):
                play_out(
                    site, me, todays(site, "slidefive"), random, seconds=random.uniform(70, 200)
                )
                site.clock.advance(days=1)
            for _ in range(60):
                seconds = random.lognormvariate(4.7, 0.7)
                play_out(site, site.player(), todays(site, "slidefive"), random, seconds=seconds)
            phones = [photograph(browser, site, me, random, *scene) for scene in SCENES]
            page = browser.new_page(viewport={"width": 1100, "height": 720})
            sign_in(page, site, me)
            page.goto(site.url)
            page.screenshot(path=IMAGES / "today.png", full_page=True)
            site.clock.now = dt.datetime(2025, 4, 1, 12, tzinfo=dt.UTC)
            page = browser.new_page(viewport=PHONE)
            page.goto(site.url)
            april = [page.screenshot()]
            april += [photograph(browser, site, me, random, *scene) for scene in APRIL_SCENES]
        side_by_side(browser, april, IMAGES / "april-fools.png")
        side_by_side(browser, phones, IMAGES / "phones.png")


def todays(site, game):
    return next(puzzle for puzzle in site.admin.daily().puzzles if puzzle.game == game)


def photograph(browser, site, me, random, game, moves, theme):
    player, puzzle = me if moves is None else site.player(), todays(site, game)
    if moves != 0:
        play_out(site, player, puzzle, random, seconds=58, moves=moves)
    page = browser.new_page(viewport=PHONE, reduced_motion="reduce", has_touch=True)
    page.context.add_cookies([{"name": "puzzlery-theme", "value": theme, "url": site.url}])
    sign_in(page, site, player)
    begin(page, site, puzzle.id)
    if moves is None:
        results(page).wait_for()
    page.wait_for_load_state("networkidle")
    return page.screenshot()


def side_by_side(browser, images, path):
    style = "border: 3px solid #261c3d; border-radius: 20px; margin: 6px"
    sources = (f"data:image/png;base64,{base64.b64encode(image).decode()}" for image in images)
    page = browser.new_page()
    tags = "".join(f'<img style="{style}" src="{source}">' for source in sources)
    page.set_content(f'<div style="display: flex; width: max-content">{tags}</div>')
    page.locator("div").screenshot(path=path, omit_background=True)


if __name__ == "__main__":
    main()
