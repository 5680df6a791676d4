import json

from support.sites import finish, leave_out_jobs

CONFIG = {
    "completionNotables": [
        {"notableName": "big", "valueExp": "points >= 10", "icon": "🐘", "description": "Ten."}
    ],
    "achievements": [
        {"stableID": "two", "name": "Twice", "tier": "rare", "unlockExp": "game.player.played > 1"},
        {"stableID": "later", "name": "Later", "unlockExp": "round.won", "status": "draft"},
    ],
    "checklists": [{"stableID": "first", "items": [{"incrementExp": "points", "targetCount": 99}]}],
}


def shares(badges):
    return {badge.title: badge.share for badge in badges}


def page(site, path, reader):
    return site.http.get(path, headers={"Authorization": f"Bearer {reader.token}"}).text


def test_a_badge_has_a_rarity_and_live_words_and_outlives_its_config(start_site):
    site = start_site(CONFIG)
    ada, bob, cat, cheat, idle = (site.player() for _ in range(5))
    puzzle = site.puzzle()
    for player in (bob, cat):
        finish(player, puzzle, points=1)
    assert shares(idle.my_badges().to_earn) == {"Big": 0, "Twice": 0}
    for player in (ada, cheat):
        finish(player, puzzle, points=10)
    # The count is older than the award.
    assert shares(ada.my_badges().earned) == {"Big": 1 / 2}
    site.sql("update players set hidden = true where id = $1", cheat.id)
    site.clock.advance(minutes=2)
    mine = ada.my_badges()
    assert (shares(mine.earned), shares(mine.to_earn)) == ({"Big": 1 / 3}, {"Twice": 0})
    assert "33% of players" in page(site, f"/players/{ada.id}", bob)

    renamed = {"completionNotables": [{"notableName": "big", "valueExp": "hints", "title": "Huge"}]}
    for config, expected in ((renamed, ("Huge", None)), ({}, ("Big", "🐘"))):
        site.admin.save_files({"augmentations/demo.json": json.dumps(config)})
        site.admin.deploy()
        assert [(each.title, each.icon) for each in ada.my_badges().earned] == [expected]


def test_a_profile_keeps_badges_from_those_who_should_not_see_them(start_site):
    site = start_site(CONFIG)
    ada, bob, cat = (site.player() for _ in range(3))
    own = {"completionNotables": [{"notableName": "foundQuixote", "valueExp": "points > 5"}]}
    puzzle, path = site.puzzle(augmentations=own), f"/players/{ada.id}"
    finish(ada, puzzle, points=10)
    assert "Found Quixote" in page(site, "/profile", ada)
    assert "Ten." in page(site, path, bob)
    assert "Quixote" not in page(site, path, bob) + page(site, "/profile", bob)
    finish(bob, puzzle, points=1)
    assert "Found Quixote" in page(site, path, bob)
    ada.block(bob.id)
    assert ["Ten." in page(site, path, each) for each in (bob, cat)] == [False, True]
    ada.set_private(True)
    assert "Ten." not in page(site, path, cat)


def test_badges_and_checklists_are_merged_exported_and_deleted(start_site):
    site = start_site(CONFIG)
    ada, guest = site.player(), site.player()
    finish(guest, site.puzzle(), points=30)
    finish(guest, site.puzzle(), points=1)
    earned = [(each.name, each.awarded_at) for each in guest.my_badges().earned]
    finish(ada, site.puzzle(), points=10)
    guest.use_code(ada.device_code().code)
    assert [(each.name, each.awarded_at) for each in ada.my_badges().earned] == earned
    export = site.api("GET", "/me/export", ada).json()
    assert [each["name"] for each in export["badges"]] == ["big", "demo:two"]
    assert [each["count"] for each in export["checklists"]] == [31]
    ada.delete_me()
    assert site.sql("table badges") == site.sql("table checklist_progress") == []


def test_a_large_site_counts_ahead_of_its_readers_and_less_often(start_site, monkeypatch):
    leave_out_jobs(monkeypatch, "badge rarity")
    site = start_site(CONFIG)
    ada = site.player()
    finish(ada, site.puzzle(), points=10)

    async def count_ahead(running):
        async with running.database.connection() as connection:
            await running.rarity.count_ahead(connection)

    def add_finishers(count):
        site.sql(
            """
            with added as (
                insert into players (name) select 'Anon' from generate_series(1, $1) returning id
            )
            insert into player_stats (player_id, game, variant, played, seconds, stats, extremes)
            select id, 'demo', '', 1, 1, '{}', '{}' from added
            """,
            count,
        )

    def share_after(**time):
        site.clock.advance(**time)
        site.run(count_ahead)
        # The reader gets the job's count, which lacks this player.
        add_finishers(1)
        return shares(ada.my_badges().earned)["Big"]

    add_finishers(2999)
    assert share_after(seconds=0) == 1 / 3000
    assert share_after(minutes=2) == 1 / 3000
    assert share_after(seconds=40) == 1 / 3002
