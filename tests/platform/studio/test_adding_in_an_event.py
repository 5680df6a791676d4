"""A body is checked against the settings that an event gives its day."""

import pytest

from puzzlery.client import ApiError

LONG_WORDS = {
    "displayName": "Long words",
    "from": "2025-03-13",
    "to": "2025-03-14",
    "games": [{"game": "wardle", "forceGameSettings": {"wordLength": 6}}],
}


def body(word):
    return f"1\n{word}\n2\n1729\n"


def test_a_body_may_fit_its_days_event_and_is_warned_of_if_it_does_not(start_site):
    site = start_site(files={"augmentations/wardle.json": {}, "events/long.json": LONG_WORDS})
    site.admin.daily()
    # The next free day is the event's first.
    fitting = site.admin.add_puzzle("wardle", body("PLANET"))
    assert (str(fitting.date), fitting.warnings) == ("2025-03-13", [])
    [warning] = site.admin.add_puzzle("wardle", body("CRANE"), "2025-03-14").warnings
    assert "warning: An event changes this game's settings on 2025-03-14." in warning
    plain = site.admin.add_puzzle("wardle", body("SLOTH"), "2025-03-15")
    assert plain.warnings == []
    moving = site.api(
        "PUT", f"/admin/puzzles/{plain.id}/date?confirmed=", site.admin, json={"date": "2025-03-14"}
    )
    assert "It does not fit the settings of that day's event" in moving.text
    for word, date in [("STREAM", "2025-03-15"), ("MOON", "2025-03-14")]:
        with pytest.raises(ApiError, match="error"):
            site.admin.add_puzzle("wardle", body(word), date)

    site.clock.advance(days=1)
    ada = site.player()
    assert ada.move(ada.play(fitting.id).id, 0, {"word": "planet"}).completion is not None
