"""Draws the home screen's icons from static/icon.svg. Run it after changing that file.

.venv/bin/python scripts/draw_icons.py
"""

import base64
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
sys.path.insert(0, str(CHECKOUT / "tests"))

from puzzlery._base.paths import STATIC  # noqa: E402
from support.browser import chromium  # noqa: E402

LILAC = "#c9b2ff"
# Each is a name, its sizes, its background, and the drawing's share of its width. Android may crop
# a maskable icon to a circle of 80%, and Apple paints anything transparent black.
ICONS = [
    ("any", (192, 512), "transparent", 1.0),
    ("maskable", (192, 512), LILAC, 0.62),
    ("apple", (180,), LILAC, 0.76),
]


def main() -> None:
    drawing = base64.b64encode((STATIC / "icon.svg").read_bytes()).decode()
    with chromium() as browser:
        page = browser.new_page()
        for name, sizes, background, share in ICONS:
            for size in sizes:
                page.set_viewport_size({"width": size, "height": size})
                page.set_content(
                    f"""<body style="margin: 0; height: 100vh; display: grid; place-items: center;
                                     background: {background}">
                    <img src="data:image/svg+xml;base64,{drawing}" width="{size * share}">"""
                )
                page.screenshot(path=STATIC / f"icons/{name}-{size}.png", omit_background=True)


if __name__ == "__main__":
    main()
