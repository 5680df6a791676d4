from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._features.clubs import membership, moderation
from puzzlery.client import ApiError, ClubBoardRules
from support.sites import board, finish, standings

POINTS = ClubBoardRules(name="Points", value_exp="demo.points")


def status(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except ApiError as error:
        return error.status
    return 200


def names(club):
    return [member.name for member in club.members]


def test_a_club_is_for_its_members_and_run_by_its_owner(start_site):
    news = [{"stableID": "top", "deedID": "points", "formatString": "scored %@"}]
    site = start_site({"leaderboards": [board()], "news": news})
    ada, bo, cy = map(site.player, ("Ada", "Bo", "Cy"))
    club = ada.create_club("  Early   birds ")
    assert site.http.get(f"/clubs/join/{club.invitation}").status_code == 200
    assert bo.join_club(club.invitation) == bo.join_club(club.invitation)
    assert [(each.name, each.size) for each in bo.clubs()] == [("Early birds", 2)]
    saved = ada.add_club_board(club.id, POINTS)

    for read in (cy.club, cy.club_day, cy.club_news):
        assert status(read, club.id) == 404
    assert status(cy.leaderboard, "game-demo:points", club=club.id) == 404
    assert status(site.client().leaderboard, "game-demo:points", club=club.id) == 401
    assert status(ada.club, 2**40) == 404
    for page in ("", "/members", "/boards/new"):
        assert site.http.get(f"/clubs/{club.id}{page}").status_code == 404
    for player, refusal in ((bo, 403), (cy, 404)):
        assert {
            status(player.change_club, club.id, name="Mine"),
            status(player.delete_club, club.id),
            status(player.replace_club_invitation, club.id),
            status(player.remove_from_club, club.id, ada.id),
            status(player.add_club_board, club.id, POINTS),
            status(player.replace_club_board, club.id, saved.id, POINTS),
            status(player.delete_club_board, club.id, saved.id),
        } == {refusal}
    other = cy.create_club("Other")
    assert status(cy.replace_club_board, other.id, saved.id, POINTS) == 404
    cy.delete_club_board(other.id, saved.id)
    assert len(ada.club(club.id).boards) == 1

    puzzle = site.puzzle()
    for player, points in ((ada, 1), (cy, 3), (bo, 2)):
        finish(player, puzzle, points=points)
    among = ada.leaderboard("game-demo:points", club=club.id)
    assert standings(among) == [(1, "Bo", 2), (2, "Ada", 1)]
    assert [item.text for item in ada.club_news(club.id).items] == ["scored 2", "scored 1"]

    ada.remove_from_club(club.id, bo.id)
    assert (status(bo.club, club.id), status(bo.join_club, club.invitation)) == (404, 404)
    assert site.http.get(f"/clubs/join/{club.invitation}").status_code == 404
    assert status(ada.change_club, club.id, name="Lost", owner_id=bo.id) == 422
    assert cy.join_club(ada.replace_club_invitation(club.id).invitation).name == "Early birds"
    assert ada.change_club(club.id, name="Owls", owner_id=cy.id).owner_id == cy.id
    cy.delete_club(club.id)
    assert ada.clubs() == []


def test_a_club_always_has_an_owner_who_can_be_seen(start_site):
    site = start_site({})
    ada, bo, cy, di = map(site.player, ("Ada", "Bo", "Cy", "Di"))
    club = ada.create_club("Owls")
    ada.add_club_board(club.id, POINTS)
    puzzle = site.puzzle()
    for player in (ada, bo, cy, di):
        player.join_club(club.invitation)
        finish(player, puzzle, points=1)

    def seen():
        now, [day] = di.club(club.id), di.club_day(club.id).boards
        assert [entry.player for entry in day.entries] == now.members
        return now.owner_id, names(now)

    site.admin.set_hidden(ada.id)
    assert seen() == (bo.id, ["Bo", "Cy", "Di"])
    assert status(ada.delete_club, club.id) == 403
    bo.change_club(club.id, name="Larks")
    site.admin.set_hidden(ada.id, hidden=False)
    assert seen() == (ada.id, ["Ada", "Bo", "Cy", "Di"])
    ada.remove_from_club(club.id, ada.id)
    assert seen() == (bo.id, ["Bo", "Cy", "Di"])
    bo.delete_me()
    assert seen() == (cy.id, ["Cy", "Di"])
    cy.remove_from_club(club.id, cy.id)
    di.delete_me()
    assert site.sql("select from clubs union all select from club_boards") == []


def test_clubs_survive_a_merge_and_are_exported_and_moderated(start_site):
    site = start_site({})
    account, guest = site.player("Ada"), site.player("Guest")
    account.create_account("ada", "a long password")
    shared, own = guest.create_club("Shared"), guest.create_club("Own")
    account.join_club(shared.invitation)
    for text in ("%@ rude", "[time]"):
        rules = ClubBoardRules(name="Rude", value_exp="demo.points", format_string=text)
        guest.add_club_board(own.id, rules)
    guest.sign_in("ada", "a long password")
    for club in (shared, own):
        assert (account.club(club.id).owner_id, names(account.club(club.id))) == (
            account.id,
            ["Ada"],
        )
    exported = account.export_data()["clubs"]
    assert [(each["name"], len(each["boards"])) for each in exported] == [("Shared", 0), ("Own", 2)]

    async def moderate(inner):
        async with inner.database.transaction() as connection:
            before = await moderation.names_of(connection, [own.id, 999])
            await moderation.reset_names(connection, own.id)
            return before, await moderation.names_of(connection, [own.id])

    assert site.run(moderate) == (
        {own.id: "Own · Rude (%@ rude) · Rude"},
        {own.id: "Club 2 · Board 1 · Board 2"},
    )


@pytest.mark.parametrize("limit", ["members", "clubs", "boards"])
def test_limits_hold_when_two_servers_race(start_site, monkeypatch, limit):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 11)
    monkeypatch.setattr(membership, "MAX_CLUBS_A_PLAYER", 11)
    sites = start_site({}), start_site({})
    owner = sites[0].player()
    club = owner.create_club("Owls")

    def attempt(number):
        site = sites[number % 2]
        if limit == "members":
            return status(site.player().join_club, club.invitation)
        if limit == "clubs":
            return status(site.client(owner.token).create_club, "Another")
        return status(site.client(owner.token).add_club_board, club.id, POINTS)

    with ThreadPoolExecutor(16) as pool:
        assert sorted(pool.map(attempt, range(16))) == [200] * 10 + [422] * 6
