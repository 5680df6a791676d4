import pytest

from puzzlery._features.operations import day_change
from puzzlery._features.social.feed import read_feed
from puzzlery.client import ApiError
from support.sites import board, finish

TOP = {"stableID": "top", "displayName": "Top", "deedID": "points", "formatString": "%@ for %TD"}
CONFIG = {
    "news": [TOP, {**TOP, "stableID": "secret", "deedID": "frogs", "spoiler": True}],
    "leaderboards": [
        board("weekly", rotation="Weekly"),
        board("unseen", hidden=True),
        board(formatString="%@ for %TD"),
    ],
}


def score(player, puzzle, points, **more):
    finish(player, puzzle, {"id": "points", "value": points, "textRepresentation": "OWL"}, **more)


def heard(reader):
    return [(item.player.name, item.value) for item in reader.news().items]


def test_an_item_spoils_nothing_until_its_reader_has_finished(start_site):
    site = start_site(CONFIG)
    ada, bo, puzzle = site.player("Ada"), site.player("Bo"), site.puzzle()
    bo.follow(ada.id)
    score(ada, puzzle, 7, frogs=31)
    bo.play(puzzle)

    def items():
        return {i.stable_id: (i.title, i.text, i.value, i.guarded) for i in bo.news().items}

    assert items() == {"top": ("Top", "7 for •••", 7, True), "secret": (None, None, None, True)}
    page = site.http.get("/friends", headers={"Authorization": f"Bearer {bo.token}"}).text
    assert "7 for •••" in page
    assert '<a href="/day/2025-03-12">Play it to see' in page
    assert "OWL" not in page
    assert "31 for" not in page
    score(bo, puzzle, 1)
    assert items()["top"] == ("Top", "7 for OWL", 7, False)
    assert items()["secret"][2:] == (31, False)
    assert ada.news().items == []


def test_pages_join_up_and_whoever_should_vanish_does(start_site, monkeypatch):
    site = start_site(CONFIG)
    me = site.player("Me")
    cast = [site.player(name) for name in "abcdef"]
    a, b, c, d, e, f = cast
    puzzles = [site.puzzle(), site.puzzle()]
    for number, puzzle in enumerate(puzzles):
        for player in cast:
            me.follow(player.id)
            score(player, puzzle, number)
    site.sql(
        "update news set created_at = date_trunc('day', created_at) where player_id > $1", c.id
    )
    whole = me.news().items
    assert len(whole) == 12
    for limit in (1, 5, 6):
        pages = [me.news(limit=limit)]
        while pages[-1].next:
            pages.append(me.news(limit=limit, cursor=pages[-1].next))
        assert [item for page in pages for item in page.items] == whole
        assert [bool(page.site) for page in pages] == [True] + [False] * (11 // limit)
    with pytest.raises(ApiError, match="400: cursor"):
        me.news(cursor="nonsense")

    site.admin.void_puzzle(puzzles[1])
    site.admin.void_play(a.play(puzzles[0]).id)
    site.admin.set_hidden(b.id, True)
    c.delete_me()
    d.block(me.id)
    e.set_private(True)
    assert heard(me) == [("f", 0)]
    assert me.news(limit=1).next is None
    assert site.sql("select count(*) from news") == [(4,)]

    async def as_a_club(running):
        async with running.database.snapshot() as connection:
            return await read_feed(connection, running, me.id, [each.id for each in cast])

    assert [item.player.id for item in site.run(as_a_club).items] == [f.id, e.id]
    e.follow(me.id)
    assert heard(me) == [("f", 0), ("e", 0)]

    monkeypatch.setattr(day_change, "_WIPE_ROWS_A_STEP", 3)
    for days, left in ((14, 4), (14, 4), (1, 4), (2, 0)):
        site.clock.advance(days=days)
        site.run(day_change.catch_up)
        assert site.sql("select count(*) from news") == [(left,)]


def test_the_site_tells_of_todays_puzzles_and_of_winners_once_the_day_has_closed(start_site):
    site = start_site(CONFIG)
    me, first, second = site.player("Me"), site.puzzle(), site.puzzle(date="2025-03-13")
    cast = [site.player(name) for name in "abcde"]
    for player in cast:
        score(player, first, 9)
    score(site.player("Runner-up"), first, 8)

    def told():
        return [(item.kind, item.puzzle.id) for item in me.news().site]

    def winners():
        item = me.news().site[-1]
        return [each.player.name for each in item.winners], item.more_winners, item.text

    assert told() == [("puzzle", first)]
    site.clock.advance(hours=13)
    assert told() == [("puzzle", second)]
    site.clock.advance(hours=1)
    assert told() == [("puzzle", second), ("winners", first)]
    assert me.news().site[-1].stable_id == "game-demo:points"
    assert winners() == (["a", "b", "c"], 2, "9 for •••")
    score(me, first, 100)
    cast[0].block(me.id)
    site.admin.set_hidden(cast[1].id, True)
    assert winners() == (["c", "d", "e"], 0, "9 for OWL")
    for player in cast[2:]:
        me.block(player.id)
    assert told() == [("puzzle", second)]


def test_a_merge_carries_it_all_an_export_has_it_and_a_deletion_removes_it(start_site):
    site = start_site(CONFIG)
    ada, guest, fan, foe, pest = map(site.player, ("Ada", "Guest", "Fan", "Foe", "Pest"))
    ada.create_account("ada", "a long password")
    both, one = site.puzzle(), site.puzzle()
    for player, puzzle, points in ((guest, both, 1), (ada, both, 2), (guest, one, 3)):
        score(player, puzzle, points)
    for follower, followed in ((fan, guest), (guest, fan), (ada, foe), (pest, ada), (ada, guest)):
        follower.follow(followed.id)
    foe.block(guest.id)
    guest.block(pest.id)
    guest.report_name("player", pest.id)
    guest.set_private(True)
    guest.sign_in("ada", "a long password")

    assert heard(fan) == [("Ada", 3), ("Ada", 1)]
    assert [each.name for each in foe.blocked()] == ["Ada"]
    data = ada.export_data()
    assert data["player"]["private"] is True
    assert data["following"] == data["followers"] == [{"id": fan.id, "name": "Fan"}]
    assert data["blocked"] == [{"id": pest.id, "name": "Pest"}]
    assert [each["id"] for each in data["reports"]] == [pest.id]
    assert [each["text"] for each in data["news"]] == ["1 for OWL", "3 for OWL"]
    ada.delete_me("a long password")
    for table in ("follows", "blocks", "name_reports", "news"):
        assert site.sql(f"select * from {table}") == []
