import pytest

from puzzlery.client import ApiError
from support.sites import finish

PASSWORD = "correct horse"
AS_A_PAGE = {"Accept": "text/html"}


def test_a_name_that_was_chosen_survives_signing_in(start_site):
    site = start_site({})
    guest = site.player()
    with pytest.raises(ApiError, match="422: name: the name is blank"):
        guest.create_account("ada", PASSWORD, name=" ")
    assert guest.create_account("ada", PASSWORD, name=" Ada  L ").name == "Ada L"
    assert site.player().sign_in("ada", PASSWORD).name == "Ada L"
    assert site.player("Stray").sign_in("ada", PASSWORD).name == "Ada L"

    site.player().create_account("otter", PASSWORD, name="Plucky Otter")
    assert site.player("Stray").sign_in("otter", PASSWORD).name == "Plucky Otter"

    # An account from release 0.1 was never asked for a name.
    made_up = site.player().create_account("bo", PASSWORD).name
    pest = site.player("Pest")
    site.admin.set_hidden(pest.id, True)
    assert pest.sign_in("bo", PASSWORD).name == made_up
    assert site.player().sign_in("bo", PASSWORD).name == made_up
    assert site.player("Bo").sign_in("bo", PASSWORD).name == "Bo"
    assert site.player("Stray").sign_in("bo", PASSWORD).name == "Bo"


def test_pages_offer_sign_in_and_it_leads_back_only_to_this_site(start_site):
    site = start_site(files={"augmentations/balda.json": {}, "augmentations/demo.json": {}})
    ada, guest = site.player("Ada"), site.player()
    ada.create_account("ada", PASSWORD)
    club, match = ada.create_club("Owls"), ada.start_match("balda")

    def page(path, who=None, **query):
        token = {"Authorization": f"Bearer {who.token}"} if who else {}
        return site.http.get(path, params=query, headers=AS_A_PAGE | token)

    invitations = (f"/clubs/join/{club.invitation}", f"/join/{match.invitation}")
    for path in (*invitations, "/clubs", f"/clubs/{club.id}", f"/clubs/{club.id}/members"):
        link = f'href="/account?back={path.replace("/", "%2F")}"'
        assert [link in page(path, who).text for who in (None, guest, ada)] == [True, True, False]
        reply = page("/account", ada, done="signIn", back=path)
        assert (reply.status_code, reply.headers["location"]) == (303, path)

    for elsewhere in ("//a.invalid", "/\\a.invalid", "/\t/a.invalid", "https://a.invalid", "js:1"):
        reply = page("/account", ada, done="signIn", back=elsewhere)
        assert (reply.status_code, "Continue</a>" in reply.text) == (200, False)

    # A merge that had to choose between two plays says so first.
    puzzle = site.puzzle()
    for player in (ada, guest):
        finish(player, puzzle, points=1)
    guest.sign_in("ada", PASSWORD)
    told = page("/account", guest, done="signIn", back="/clubs").text
    assert "Only one play of it can count" in told
    assert 'href="/clubs">Continue</a>' in told
