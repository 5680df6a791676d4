"""What users stored with a release opens whole with today's code."""

import json
import re

import pytest

from puzzlery.client import Client
from support.held_site import HeldSite
from support.releases import RELEASES
from support.sites import sql


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def site(request, database_url, tmp_path):
    """The database had no tables, so `restore` has to migrate it."""
    site = HeldSite(request.param, database_url, tmp_path)
    site.run("restore", request.param / "backup.zip")
    # As on any other machine. The one that held the release would time its plays by real uptime.
    sql(database_url, "update plays set boot = -1 where boot is not null")
    return site


def test_the_first_release_is_held():
    assert "0.1" in [release.name for release in RELEASES]


def test_only_the_plays_that_were_imported_are_marked_so(site):
    marked = """
        select distinct outside_key is not distinct from 'u17', imported
        from completions join players p on p.id = player_id
    """
    assert set(sql(site.database_url, marked)) == {(True, True), (False, False)}


def expect_webhooks(site):
    """Call it before serving. A server drops old messages by PostgreSQL's clock, which is real."""
    stored = """
        select url, secret, paused_for is not null, (
            select json_agg(json_build_array('msg_' || message_id, body, status) order by d.id)
            from webhook_deliveries d where webhook_id = w.id
        ) from webhooks w order by id
    """
    assert [(*row, json.loads(messages)) for *row, messages in sql(site.database_url, stored)] == [
        (webhook["url"], webhook["secret"], True, webhook["messages"])
        for webhook in site.manifest.get("webhooks", [])
    ]


def expect_sign_ins(url, player):
    """Release 0.1 had neither recovery codes nor the hand-off."""
    with Client(url) as device:
        if "handOff" in player:
            assert device.hand_off(player["handOff"]).id == player["id"]
        if "handle" in player:
            handle, password = player["handle"], player["password"]
            assert device.sign_in(handle, password).id == player["id"]
            code = player.get("recoveryCode") or device.new_recovery_code(password)
            assert device.recover_account(handle, code, password).id == player["id"]


def expect_page(site, held_page):
    page = site.get_page("Cy", held_page["path"]).text
    assert [text for text in held_page["texts"] if text not in page] == []
    for name, text in held_page["assets"].items():
        address = re.search(rf'src="(/[^"]*{re.escape(name)}[^"]*)"', page)
        assert address, page
        assert site.http.get(address[1]).text == text


def test_everything_that_was_stored_is_there(site):
    manifest = site.manifest
    for query, rows in manifest["views"].items():
        assert [list(row) for row in sql(site.database_url, query)] == rows, query
    assert site.verify()["plays"] > 0
    expect_webhooks(site)

    with site.serving() as url, Client(url, manifest["adminToken"]) as admin:
        site.expect_replies(manifest["stored"])

        for player in manifest["players"].values():
            expect_sign_ins(url, player)

        for held_page in manifest.get("pages", []):
            expect_page(site, held_page)

        hosted = manifest["hostedGame"]
        page = site.get_page("Cy", f"/play/{hosted['puzzleID']}")
        frame = re.search(r"/builds/[\w/.-]+", page.text)
        assert frame, page.text
        assert hosted["page"] in site.http.get(frame[0], headers={"Sec-Fetch-Dest": "iframe"}).text

        edit = manifest["stagedEdit"]
        assert admin.read_file(edit["path"]).decode() == edit["text"]
        assert [file.path for file in admin.files().files if file.changed] == [edit["path"]]
        admin.deploy()
        assert not any(file.changed for file in admin.files().files)


def test_a_staged_edit_is_live_two_days_later_only_if_it_was_planned(site):
    site.set_clock(days_after_backup=2)

    with site.serving() as url, Client(url, site.manifest["adminToken"]) as admin:
        admin.daily()
        is_live = not any(file.changed for file in admin.files().files)

    assert is_live == site.manifest["stagedEdit"].get("isPlanned", False)


def test_half_played_games_finish_as_they_did_in_the_release(site):
    games = site.manifest["halfPlayed"]
    plays_before = site.verify()["plays"]

    with site.serving():
        for requests in games.values():
            site.expect_replies(requests)
        site.expect_replies(site.manifest["afterFinishing"])

    assert site.verify()["plays"] >= plays_before + len(games)


def test_half_played_games_can_still_be_finished_years_later(site):
    site.set_clock(days_after_backup=3653)

    with site.serving():
        for name, requests in site.manifest["halfPlayed"].items():
            *_, last = map(site.send, requests)
            then, now = (reply.get("completion", reply) for reply in (requests[-1]["reply"], last))
            # A daily that is finished after its day counts as an archive play.
            assert now["kind"] == ("archive" if then["kind"] == "daily" else then["kind"]), name

    assert site.verify()["plays"] > 0
