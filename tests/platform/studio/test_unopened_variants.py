"""A variant is a surprise until its first puzzle opens."""

import pytest

from puzzlery.client import ApiError
from support.puzzles import SLIDEFIVE
from support.sites import board

BOARD = "game-slidefive:secret"
VARIANT = {
    "displayName": "April Fool",
    "augmentations": {
        "leaderboards": [board(stableID=BOARD, displayName="Silliest")],
        "completionNotables": [{"notableName": "fooled", "title": "Fooled", "valueExp": "true"}],
    },
}
FILES = {
    "augmentations/slidefive.json": {},
    "variants/slidefive/fool.json": VARIANT,
    "variants/slidefive/fool/worse.json": {"displayName": "Worse Fool"},
}


def shown(site, player):
    """Which of the variant's names each page gives away."""
    headers = {"Cookie": f"puzzlery={player.token}"}
    paths = ("/practice", "/leaderboards", f"/leaderboards/{BOARD}", "/profile")
    texts = {path: site.http.get(path, headers=headers).text for path in paths}
    names = ("April Fool", "Worse Fool", "Silliest", "Fooled")
    found = [[name for name in names if name in text] for text in texts.values()]
    # The API lists the variants that the practice page does, and no slug of any other.
    for path in ("/games", "/games/slidefive"):
        text = site.api("GET", path, player).text
        assert [name for name in names if name in text] == found[0]
        assert ("fool" in text, "worse" in text) == (bool(found[0]), False)
    return found


def test_no_page_names_a_variant_until_its_first_puzzle_opens(start_site):
    site = start_site(files=FILES)
    ada = site.player()
    assert shown(site, ada) == [[], [], [], []]
    site.admin.add_puzzle(
        "slidefive", "---\nvariant: {slug: fool}\n---\n" + SLIDEFIVE, "2025-03-13"
    )
    assert shown(site, ada) == [[], [], [], []]
    site.clock.advance(days=1)
    opened = [["April Fool"], ["Silliest"], ["Silliest"], ["Fooled"]]
    assert shown(site, ada) == opened
    site.clock.advance(days=3)
    assert shown(site, ada) == opened


def test_a_variant_can_be_listed_from_the_start(start_site):
    listed = {"variants/slidefive/fool.json": {**VARIANT, "alwaysListed": True}}
    site = start_site(files=FILES | listed)
    assert shown(site, site.player()) == [["April Fool"], ["Silliest"], ["Silliest"], ["Fooled"]]


def test_a_program_that_knows_the_slug_can_practise_it_without_revealing_it(start_site):
    site = start_site(files=FILES)
    ada = site.player()
    assert ada.practice("slidefive", variant="fool").display_name == "April Fool"
    assert shown(site, site.player()) == [[], [], [], []]


def test_a_variant_that_asks_for_it_is_refused_like_an_unknown_one_until_it_opens(start_site):
    secret = {"variants/slidefive/fool.json": {**VARIANT, "alwaysListed": False}}
    site = start_site(files=FILES | secret)
    ada = site.player()

    def refusal(slug):
        with pytest.raises(ApiError) as refused:
            ada.practice("slidefive", variant=slug)
        return str(refused.value).replace(slug, "")

    assert refusal("fool") == refusal("fool/worse") == refusal("unknown")
    site.admin.add_puzzle(
        "slidefive", "---\nvariant: {slug: fool}\n---\n" + SLIDEFIVE, "2025-03-12"
    )
    assert ada.practice("slidefive", variant="fool").display_name == "April Fool"
    assert refusal("fool/worse") == refusal("unknown")
