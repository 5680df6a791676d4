import asyncio
import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._catalog.players.store import lock_players
from puzzlery._features.studio.puzzles.origins import trace
from puzzlery._play.commit import commit
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import read_folder
from puzzlery._rules.content.puzzle_file import read_puzzle
from puzzlery.client import ApiError
from support.served import wait_until
from support.sites import board, deeds, finish, standings

WEEKLY = {"leaderboards": [board(rotation="Weekly", scoreTechnique="AggregateOfAll")]}


def test_a_voided_puzzle_leaves_the_boards_and_costs_no_streak(start_site):
    site = start_site(WEEKLY)
    solver, absent, stuck = players = [site.player(name) for name in ("Ada", "Bo", "Cy")]

    def everyone_solves():
        puzzle = site.puzzle()
        for player in players:
            finish(player, puzzle, points=1)

    everyone_solves()
    site.clock.advance(days=1)
    broken = site.puzzle()
    finish(solver, broken, points=500)
    play = stuck.play(broken)
    assert site.admin.void_puzzle(broken).players == 1
    assert absent.daily().puzzles == []
    for attempt in (lambda: absent.play(broken), lambda: stuck.complete(play.id, deeds(points=9))):
        with pytest.raises(ApiError, match="voided"):
            attempt()
    site.clock.advance(days=1)
    everyone_solves()
    assert [player.my_stats("demo").streak for player in players] == [3, 2, 2]
    expected = [(1, "Ada", 2), (1, "Bo", 2), (1, "Cy", 2)]
    assert standings(solver.leaderboard("game-demo:points")) == expected


def test_a_completion_that_is_under_way_as_its_puzzle_is_voided_leaves_the_boards(
    start_site, monkeypatch
):
    site = start_site(WEEKLY)
    ada, puzzle = site.player(), site.puzzle()
    post_all, voidings = commit.post_all, []
    waiting = "select from pg_locks where not granted and relation = 'players'::regclass"

    async def void_first(*arguments):
        voidings.append(pool.submit(site.admin.void_puzzle, puzzle))
        await asyncio.to_thread(wait_until, lambda: voidings[0].done() or site.sql(waiting))
        return await post_all(*arguments)

    monkeypatch.setattr(commit, "post_all", void_first)
    with ThreadPoolExecutor(1) as pool:
        finish(ada, puzzle, points=5)
    assert voidings[0].result().players == 1
    assert ada.leaderboard("game-demo:points").total == 0


def test_a_voiding_gives_up_rather_than_hold_up_play_behind_a_slow_writer(start_site, monkeypatch):
    monkeypatch.setattr("puzzlery._base.db.pool.LOCK_SECONDS", 0.05)
    site = start_site(WEEKLY)
    ada, puzzle = site.player(), site.puzzle()

    async def void_meanwhile(inner):
        async with inner.database.transaction() as connection:
            await lock_players(connection, [ada.id])
            path = f"/admin/puzzles/{puzzle}/void"
            return await asyncio.to_thread(site.api, "POST", path, site.admin)

    assert site.run(void_meanwhile).status_code == 503
    assert site.admin.void_puzzle(puzzle).id == puzzle


def test_the_generator_replaces_todays_voided_puzzle_once(start_site):
    site = start_site(files={"augmentations/slidefive.json": {}})
    [broken] = site.admin.daily().puzzles
    [replacement] = site.admin.void_puzzle(broken.id).remaining
    assert site.admin.void_puzzle(broken.id).remaining == [replacement]
    assert [puzzle.id for puzzle in site.admin.daily().puzzles] == [replacement]
    assert site.sql("select count(distinct targets) from puzzles") == [(2,)]


def test_only_an_unopened_puzzle_moves_and_only_an_opened_one_is_voided(start_site):
    site = start_site({})
    puzzle = site.puzzle(date="2025-03-20")
    with pytest.raises(ApiError, match="Withdraw it"):
        site.admin.void_puzzle(puzzle)
    with pytest.raises(ApiError, match="has passed"):
        site.admin.move_puzzle(puzzle, "2025-03-11")
    site.admin.move_puzzle(puzzle, "today")
    assert [each.id for each in site.admin.daily().puzzles] == [puzzle]
    with pytest.raises(ApiError, match="frozen"):
        site.admin.move_puzzle(puzzle, "2025-03-20")


def test_each_augmentation_names_its_layer():
    content = Content.load(
        {
            "augmentations/wardle.yaml": b"leaderboards: [{stableID: a}, {stableID: b}]",
            "variants/wardle/v.yaml": b"augmentations: {leaderboards: [{stableID: b}]}",
            "variants/wardle/v/s.yaml": b"augmentations: {leaderboards: [{stableID: c}]}",
        }
    )
    header = b"""---
variant: {slug: v, subvariantSlug: s}
augmentations: {leaderboards: [{stableID: b, disabled: true}]}
---
"""
    sections = trace(
        content, {}, "wardle", read_puzzle(header, "puzzle").front_matter, dt.date(2025, 3, 12)
    )
    assert [(r.name, r.origin, r.replaces, r.disabled) for r in sections["leaderboards"]] == [
        ("game-wardle:points", "game code", [], False),
        ("a", "config", [], False),
        ("b", "the puzzle", ["config", "variant"], True),
        ("c", "subvariant", [], False),
    ]
    assert {row.origin for row in sections["deeds"]} == {"game code"}


def test_adopting_replaces_a_file_in_another_format_unless_it_has_changed(start_site):
    site = start_site(files={"augmentations/quick-sums.yaml": b"leaderboards: []"})
    path, [staged] = "augmentations/quick-sums.json", site.admin.files().files

    def adopt(etag):
        headers = {"Authorization": f"Bearer {site.admin.token}"}
        body = {"files": {path: etag}}
        return site.http.post("/internal/studio/adoptions", json=body, headers=headers).status_code

    assert (adopt('"old"'), adopt(staged.etag)) == (412, 204)
    assert [file.path for file in site.admin.files().files] == [path]
    assert site.admin.read_file(path) == read_folder(None)[path]
