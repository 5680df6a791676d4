import datetime as dt
import json

from puzzlery._features.studio.health.counting import health_of
from support.sites import board, finish


def counts(site, first, last):
    async def work(running):
        async with running.database.connection() as connection:
            live = (await running.revisions.production(connection)).content
        days = dt.date(2025, 3, first), dt.date(2025, 3, last)
        return await health_of(running, live, "demo", *days)

    return {
        each.name: (each.fired, each.skipped, each.never_fires)
        for each in site.run(work).augmentations
    }


def test_fired_allows_for_variants_puzzles_own_rules_deploys_and_the_archive(start_site):
    row = {"title": "Hints", "persistedDeedID": "hints"}
    config = {"leaderboards": [board(filterExp="points > 1")], "completionTable": [row]}
    variant = {"augmentations": {"leaderboards": [board("mini")]}}
    site = start_site(config, files={"variants/demo/mini.json": variant})
    plain, mini = site.puzzle(), site.puzzle(variant={"slug": "mini"})
    own = site.puzzle(augmentations={"leaderboards": [board("own")]})
    for puzzle, points in [(plain, 1), (plain, 2), (mini, 3), (own, 4)]:
        finish(site.player(), puzzle, points=points)
    config["leaderboards"].append(board("late", filterExp="points > 100"))
    site.admin.save_file("augmentations/demo.json", json.dumps(config))
    site.admin.deploy()
    finish(site.player(), plain, points=5, hints=1)
    site.clock.advance(days=1)
    finish(site.player(), plain, points=0)

    assert counts(site, 12, 12) == {
        "points": (4, 1, False),
        "mini": (1, 0, False),
        "own": (1, 0, False),
        "late": (0, 1, True),
        "Hints": (1, 4, False),
    }
    archive = counts(site, 13, 13)
    assert (archive["points"], archive["mini"]) == ((0, 1, True), (0, 0, False))


def test_the_pages_refuse_what_they_cannot_show(start_site):
    site = start_site({})
    designer = {"Authorization": f"Bearer {site.admin.token}"}
    for address, status in [
        ("/studio/health?game=dmeo", 404),
        ("/studio/health?from=2020-01-01", 422),
        ("/studio/health/plays/7", 404),
        ("/studio/backtest?game=demo&to=soon", 400),
    ]:
        assert site.http.get(address, headers=designer).status_code == status
        assert site.http.get(address).status_code == 401
