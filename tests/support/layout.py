"""Checks that a page works on every phone, by resizing it and switching its colour scheme.

Controls are at least 24 px each way, text has WCAG's AA contrast, no text or control meets
another, and nothing scrolls sideways. While a modal dialog is open, only it is checked.
"""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pytest

PHONES = ((320, 568), (360, 560), (390, 844), (568, 320), (844, 390))
_MEASURE = Path(__file__).with_suffix(".js").read_text()
_MOST_SHOWN = 3


class Fault(NamedTuple):
    check: str
    screen: str
    what: str


def pytest_addoption(parser):
    parser.addoption("--pictures", type=Path, help="A folder for the layout check's screenshots.")


def layout_faults(page, *, may_scroll=None, one_screen=False, pictures=None):
    """`may_scroll` selects what is meant to scroll sideways, such as a wide table.

    With `one_screen`, the page must not scroll down either. `pictures` starts screenshots' paths.
    """
    faults, size_before = [], page.viewport_size
    schemes = ["light", "dark"]
    was_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        for scheme in schemes:
            screen = f"{width}x{height} {scheme}"
            page.emulate_media(color_scheme=scheme)
            # A scheme changes only colours, so each size's boxes are measured once.
            options = {
                "width": width,
                "mayScroll": may_scroll,
                "contrastOnly": scheme != schemes[0],
            }
            found = page.evaluate(_MEASURE, options)
            faults += [Fault(each["check"], screen, each["what"]) for each in found]
            if pictures:
                page.screenshot(path=f"{pictures} {screen}.png")
        if one_screen and page.evaluate("document.documentElement.scrollHeight") > height:
            faults.append(Fault("scroll", screen, "the page scrolls down"))
        # The next size starts in the scheme that this one ended in, which saves a restyling.
        schemes.reverse()
    page.set_viewport_size(size_before)
    page.emulate_media(color_scheme="dark" if was_dark else "light")
    return faults


@pytest.fixture
def check_layout(request):
    """Call it with a page and a name for what the page shows, and `layout_faults`'s options.

    It returns the faults as lines of text, so that a test can gather those of many states.
    """
    folder = request.config.getoption("--pictures")

    def check(page, state, **options):
        grouped = defaultdict(list)
        for fault in layout_faults(page, pictures=folder and folder / state, **options):
            grouped[fault.screen, fault.check].append(fault.what)
        return [
            f"{state}, {screen}, {kind} ({len(found)}): {'; '.join(found[:_MOST_SHOWN])}"
            for (screen, kind), found in grouped.items()
        ]

    return check
