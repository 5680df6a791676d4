import pytest

from puzzlery._features.social import following
from puzzlery.client import ApiError
from support.sites import board, finish

CONFIG = {
    "leaderboards": [board(formatString="%@ for %TD")],
    "userAggregateStats": [{"stableID": "total", "deedID": "points"}],
    "userStatDisplays": [
        {
            "displayID": 1,
            "order": 1,
            "userAggregateStatStableID": "total",
            "formatString": "%@ in all",
        }
    ],
}


def names(people):
    return [person.name for person in people]


def refusal(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status, caught.value.field


def test_search_finds_public_names_by_their_start_or_last_word_and_never_by_handle(start_site):
    site = start_site({})
    me = site.player("Ada Me")
    cast = ("Adam", "Ada Ada", "Zoë Adair", "Nevada", "Ёжик Туманов", "100%_", "Ada Shy", "Ada Bad")
    adam, *_, shy, bad = (site.player(name) for name in cast)
    adam.create_account("secret-handle", "a long password")
    shy.set_private(True)
    site.admin.set_hidden(bad.id, True)
    me.follow(adam.id)
    assert [(p.name, p.following) for p in me.find_players(" ADA ")] == [
        ("Ada Ada", False),
        ("Adam", True),
        ("Zoë Adair", False),
    ]
    for typed, found in [
        ("zoe  a", cast[2]),
        ("ежик", cast[4]),
        ("ТУМ", cast[4]),
        ("100%", cast[5]),
    ]:
        assert names(site.client().find_players(typed)) == [found]
    for typed in ("secret", "%", "_", " ", "\u0301", "Autom"):
        assert me.find_players(typed) == []
    assert refusal(me.find_players, "a" * 41) == (400, "name")
    site.sql("insert into players (name) select 'Twin' from generate_series(1, 30)")
    assert len(me.find_players("twin")) == following.MOST_FOUND


def test_a_block_ends_and_prevents_following_both_ways(start_site, monkeypatch):
    monkeypatch.setattr(following, "PLAYERS_A_PAGE", 1)
    site = start_site({})
    ada, bo, cy = (site.player(name) for name in ("Ada", "Bo", "Cy"))
    for follower, followed in ((ada, bo), (bo, ada), (cy, ada)):
        follower.follow(followed.id)
    assert [(p.name, p.following) for p in ada.followers()] == [("Bo", True), ("Cy", False)]
    ada.remove_follower(cy.id)
    assert cy.following() == []
    for _ in range(2):
        ada.block(bo.id)
    assert (ada.following(), ada.followers(), names(ada.blocked())) == ([], [], ["Bo"])
    assert refusal(bo.follow, ada.id) == refusal(ada.follow, bo.id) == (403, "id")
    assert ada.find_players("Bo") == bo.find_players("Ada") == bo.blocked() == []
    assert (bo.profile(ada.id).private, bo.profile(ada.id).blocked) == (True, False)
    bo.unblock(ada.id)
    assert ada.profile(bo.id).blocked
    ada.unblock(bo.id)
    bo.follow(ada.id)
    assert names(ada.followers()) == ["Bo"]
    site.admin.set_hidden(bo.id, True)
    assert ada.followers() == []

    assert refusal(ada.block, ada.id) == (422, "id")
    assert refusal(ada.block, 2**40) == (404, "id")
    ada.remove_follower(2**40)
    assert site.api("GET", "/me/followers?cursor=9999999999", ada).json()["field"] == "cursor"
    monkeypatch.setattr(following, "MAX_FOLLOWED", 1)
    for _ in range(2):
        cy.follow(ada.id)
    assert refusal(cy.follow, site.player().id) == (422, "id")


def test_a_profile_has_no_spoiler_or_handle_and_a_private_one_has_only_a_name(start_site):
    site = start_site(CONFIG)
    ada, bo = site.player("Ada"), site.player("Bo")
    ada.create_account("secret-handle", "a long password")
    finish(ada, site.puzzle(), {"id": "points", "value": 7, "textRepresentation": "QUARTZ"})
    [game] = bo.profile(ada.id).games
    assert (game.played, game.streak, game.displays[0].formatted) == (1, 1, "7 in all")
    for path in (f"/players/{ada.id}", f"/api/v1/players/{ada.id}"):
        text = site.http.get(path).text
        assert "7 in all" in text
        assert "QUARTZ" not in text
        assert "secret-handle" not in text
    ada.set_private(True)
    assert ada.is_private()
    assert (bo.profile(ada.id).name, bo.profile(ada.id).games) == ("Ada", [])
    assert "7 in all" not in site.http.get(f"/players/{ada.id}").text
    site.admin.set_hidden(ada.id, True)
    assert refusal(bo.profile, ada.id) == refusal(bo.profile, 0) == (404, "id")
    assert ada.profile(ada.id).name == "Ada"


def test_reports_reach_admins_once_each_and_are_dismissed_or_reset(start_site):
    site = start_site({}, rate_limits=True)
    ada, bo, rude = site.player("Ada"), site.player("Bo"), site.player("Rude")

    def waiting():
        return [(each.name, each.reports) for each in site.admin.reported_names()]

    assert refusal(site.player, "sh1t") == refusal(rude.rename, "f u c k") == (422, "name")
    for reporter, subject in ((rude, ada), (ada, rude), (ada, rude), (bo, rude)):
        reporter.report_name("player", subject.id)
    assert waiting() == [("Rude", 2), ("Ada", 1)]
    assert refusal(ada.reported_names)[0] == refusal(ada.reset_name, "player", rude.id)[0] == 403
    site.admin.dismiss_reports("player", ada.id)
    rude.report_name("player", ada.id)
    site.admin.reset_name("player", rude.id)
    assert waiting() == []
    assert rude.me().name != "Rude"
    for player, name, reporter in ((rude, "Rude", bo), (ada, "Ada 2", rude)):
        player.rename(name)
        reporter.report_name("player", player.id)
    assert waiting() == [("Rude", 1), ("Ada 2", 1)]
    rude.delete_me()
    assert site.sql("select * from name_reports") == []

    club = ada.create_club("Rude club")
    bo.report_name("club", club.id)
    assert waiting() == [("Rude club", 1)]
    site.admin.reset_name("club", club.id)
    assert waiting() == []
    assert site.sql("select name from clubs") != [("Rude club",)]
    assert refusal(ada.report_name, "player", ada.id) == (422, "id")
    statuses = [refusal(ada.report_name, "club", 999)[0] for _ in range(19)]
    assert statuses == [404] * 18 + [429]
