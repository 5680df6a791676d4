"""A variant that no player has played can still be tried, kept as a case and backtested."""

import json

import pytest

from support.sites import board

PATH = "variants/wardle/solo.json"
EDITOR = "/internal/studio/editor"
SOLO = {
    "augmentations": {
        "forceGameSettings": {"computer": False, "targets": ["crane"]},
        "leaderboards": [board(stableID="game-wardle:solo", deedID="moves")],
    }
}


@pytest.fixture
def site(start_site):
    site = start_site(files={"augmentations/wardle.json": {}})
    site.admin.save_file(PATH, json.dumps(SOLO))
    return site


def designer(site):
    player = site.player()
    site.admin.set_roles(player.id, ["designer"])
    return player, {"Authorization": f"Bearer {player.token}"}


def test_a_designers_own_play_in_staging_can_be_kept_as_a_case(site):
    (ada, hers), (_, his) = designer(site), designer(site)
    wish = {"game": "wardle", "variant": "solo"}
    puzzle = site.http.post("/internal/studio/generated-plays", json=wish, headers=hers).json()
    ada.move(ada.play(puzzle["id"]).id, 0, {"word": "crane"})

    assert site.http.get(f"{EDITOR}/plays?game=wardle", headers=his).json() == []
    [play] = site.http.get(f"{EDITOR}/plays?game=wardle", headers=hers).json()
    assert play["label"] == "You in staging, 2025-03-12, solved"
    asked = {"path": PATH, "drafts": {}, "playID": play["id"], "name": "First guess"}
    assert site.http.post(f"{EDITOR}/case", json=asked, headers=his).status_code == 404
    added = site.http.post(f"{EDITOR}/case", json=asked, headers=hers).json()
    assert "game-wardle:solo: 1\n" in added["text"]
    assert "- {id: moves, value: 1, persist: true}\n" in added["text"]
    site.admin.save_file(added["path"], added["text"])
    assert site.admin.run_cases().passed == 1


def test_a_new_variant_does_not_change_the_boards_that_it_inherits(site):
    boards = site.admin.backtest("wardle", "2025-03-12", "2025-03-12").leaderboards
    changes = {each.stable_id: each.change for each in boards}
    assert changes == {"game-wardle:points": "same", "game-wardle:solo": "new"}
