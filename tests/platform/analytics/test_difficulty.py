from random import Random

import pytest

import puzzlery_expr as expr
from puzzlery.client import ApiError
from support.sites import finish, write_content


def test_plays_are_rated_and_the_proposed_deeds_give_their_shares(start_site, puzzlery, tmp_path):
    site, random, played = start_site({}), Random(1), []
    easy, hard = site.puzzle(date="2025-03-11"), site.puzzle()
    with pytest.raises(ApiError, match="needs 20 solved plays"):
        site.admin.difficulty("demo", "today", "today")
    # The hard one takes twice as long, and only the quicker half try it.
    for place in range(32):
        player, quick = site.player(), place % 2
        for puzzle, seconds in [(easy, 60), (hard, 120)][: 1 + quick]:
            time = seconds * (1 if quick else 4) * random.lognormvariate(0, 0.1)
            played.append({"time": time, "points": random.randrange(1000)})
            finish(player, puzzle, **played[-1])
    for odd in ({"time": 1e300}, {"time": 0}, {"points": 5}, {"time": 9, "solved": False}):
        finish(site.player(), hard, **odd)
    finish(site.admin, site.admin.play_in_staging(hard).id, time=5)

    found = site.admin.difficulty("demo", "2025-03-01", "today", percents=[50, 12.5])
    assert (found.plays, found.left_out) == (48, 4)
    first, second = found.puzzles
    assert [(each.id, each.plays) for each in found.puzzles] == [(easy, 32), (hard, 16)]
    assert second.raw / first.raw == pytest.approx(1, rel=0.1)
    assert second.adjusted.value / first.adjusted.value == pytest.approx(2, rel=0.1)

    config = {"persistedDeeds": found.persisted_deeds}
    folder = write_content(tmp_path / "proposed", {"augmentations/demo.json": config})
    checked = puzzlery("check", folder)
    assert checked.exit_code == 0
    assert "warning:" not in checked.output
    for entry, name in zip(found.persisted_deeds, ("time", "points"), strict=True):
        awarded = [expr.compile(entry["valueExp"]).evaluate(deeds) for deeds in played]
        assert (awarded.count(2), awarded.count(1)) == (6, 18)
        assert [getattr(tier, name).percent for tier in found.tiers] == [12.5, 50]

    with pytest.raises(ApiError, match="demo"):
        site.admin.difficulty("dmeo", "today", "today")
    path = "/analytics/difficulty?from=today&to=today&game="
    assert site.api("GET", path + "demo", player).status_code == 403
    assert site.api("GET", path + "a%00", site.admin).is_client_error
