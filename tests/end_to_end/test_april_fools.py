"""The built-in event of 1 April, on the built-in content."""

import datetime as dt
from random import Random

import pytest

from puzzlery._base.games import installed
from puzzlery._base.languages import in_language
from puzzlery._rules.content.content import Address, Content
from puzzlery._rules.content.folder import read_folder
from puzzlery.client import ApiError
from support.puzzles import play_out


@pytest.fixture(scope="module")
def content():
    return Content.load(read_folder(None))


@pytest.fixture(scope="module")
def weird(content):
    """Each game's variant on the day, by its address."""
    addresses = [
        Address(each.game, each.variant.slug, each.variant.subvariant_slug)
        for each in content.events.by_slug["april-fools"].games
    ]
    return {address: content.variants[address] for address in addresses}


def english(text):
    return in_language(text, "en")


def boards_of(variant):
    return {each.stable_id for each in variant.augmentations.leaderboards if not each.disabled}


def go_to(site, *date):
    site.clock.now = dt.datetime(*date, 12, tzinfo=dt.UTC)


def test_every_built_in_game_has_a_weird_variant_with_a_name_description_and_board(content, weird):
    assert sorted(each.game for each in weird) == sorted(content.games.keys() & installed())
    for address, variant in weird.items():
        assert variant.display_name, address
        assert in_language(variant.short_description, "ru") != english(variant.short_description)
        assert boards_of(variant), address


def test_the_weird_puzzles_are_secret_until_1_april_and_can_then_all_be_finished(start_site, weird):
    site = start_site()
    player = site.player("Fool")
    names = {address.game: english(variant.display_name) for address, variant in weird.items()}
    boards = set().union(*map(boards_of, weird.values()))

    def names_today():
        return {each.game: each.display_name for each in player.daily().puzzles}

    go_to(site, 2026, 3, 31)
    assert not names_today().items() & names.items()
    assert player.events() == []
    paths = ["/", "/practice", "/leaderboards", "/api/v1/games", "/api/v1/leaderboards"]
    paths += [f"/api/v1/games/{game}" for game in names]
    for path in paths:
        text = site.http.get(path).raise_for_status().text
        assert [each for each in (*names.values(), *boards) if each in text] == [], path
    for game, *slugs in weird:
        with pytest.raises(ApiError, match="variant"):
            player.practice(game, variant="/".join(filter(None, slugs)))

    # The event's file names 2025, so this is a repeat.
    go_to(site, 2026, 4, 1)
    assert names_today().items() >= names.items()
    assert [each.slug for each in player.events()] == ["april-fools"]
    puzzles = {each.game: each for each in player.daily().puzzles}
    for address, variant in weird.items():
        completion = play_out(site, player, puzzles[address.game], Random(1), seconds=60).completion
        assert completion.kind == "daily", address
        assert boards_of(variant) <= {each.stable_id for each in player.leaderboards(address.game)}
    assert site.sql("select * from game_faults") == []

    go_to(site, 2026, 4, 2)
    assert not names_today().items() & names.items()
    assert player.events() == []
