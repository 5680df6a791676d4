import datetime as dt
import json
import re

import httpx
import pytest

from puzzlery._features.accounts.accounts import new_admin_key
from puzzlery.client import ApiError
from support.served import served
from support.sites import board, finish, in_own_thread, sql, standings

PASSWORD = "correct horse"
CONFIG = {"leaderboards": [board()]}
POINTS = "game-demo:points"


def refusal(call, *arguments):
    with pytest.raises(ApiError) as caught:
        call(*arguments)
    return caught.value.status, caught.value.field


def account(site, name):
    player = site.player(name)
    player.create_account(name, PASSWORD)
    return player


def test_an_account_keeps_the_guests_plays_and_signs_in_however_its_handle_is_typed(start_site):
    site = start_site(CONFIG)
    ada, phone = site.player("Ada"), site.client()
    finish(ada, site.puzzle(), points=5)
    assert ada.create_account("Straße", "café au lait").handle == "Straße"
    assert phone.sign_in(" STRASSE ", "cafe\u0301 au lait").id == ada.id
    assert phone.my_stats("demo").played == 1
    assert phone.rename(" Ada  L ").name == "Ada L"
    token = phone.token
    phone.sign_out()
    assert refusal(site.client(token).me) == (401, None)
    assert standings(ada.leaderboard(POINTS)) == [(1, "Ada L", 5)]


def test_a_bad_handle_or_password_is_refused_by_its_field(start_site):
    site = start_site({})
    ada, guest = account(site, "Ada"), site.player()
    for handle in ("", "a", "a" * 31, "a b", "<b>", "-ab", "ab\u200b", "a\u3164", "ab\ufe0f"):
        assert refusal(guest.create_account, handle, PASSWORD) == (422, "handle")
    for password in ("seven77", "x" * 257):
        assert refusal(guest.create_account, "bo", password) == (422, "password")
    assert refusal(guest.create_account, "\uff21DA", PASSWORD) == (409, "handle")
    assert refusal(ada.create_account, "again", PASSWORD) == (409, None)
    assert refusal(guest.change_password, PASSWORD, PASSWORD) == (409, None)
    assert refusal(site.admin.create_account, "robot", PASSWORD) == (403, None)
    assert refusal(site.admin.device_code) == refusal(site.admin.delete_me) == (403, None)
    assert guest.create_account("हिन्दी", PASSWORD).handle == "हिन्दी"


def test_wrong_passwords_are_throttled_across_servers_and_tell_no_handle_apart(start_site):
    site, other = start_site({}, rate_limits=True), start_site({}, rate_limits=True)
    account(site, "Ada")
    known, unknown = (
        site.api("POST", "/sessions", json={"handle": handle, "password": "wrong"})
        for handle in ("ada", "nobody")
    )
    assert (known.status_code, known.json()) == (403, unknown.json())
    for _ in range(9):
        assert refusal(site.client().sign_in, "ADA", "wrong") == (403, "password")
    assert refusal(other.client().sign_in, "Ada", PASSWORD) == (429, None)
    site.clock.advance(minutes=15)
    assert other.client().sign_in("Ada", PASSWORD).name == "Ada"
    site.sql("update throttles set attempts = 100 where key like 'password tries from%'")
    with pytest.raises(ApiError, match="429") as refused:
        site.client().sign_in("anyone", "wrong")
    assert refused.value.retry_after > 0


def test_a_new_password_ends_every_other_way_in(start_site):
    site = start_site({})
    ada, phone = account(site, "Ada"), site.client()
    phone.sign_in("ada", PASSWORD)
    code = phone.device_code().code
    assert refusal(ada.change_password, "wrong", "a new password") == (403, "password")
    assert refusal(ada.change_password, PASSWORD, "short") == (422, "newPassword")
    ada.change_password(PASSWORD, "a new password")
    assert refusal(phone.me) == (401, None)
    assert refusal(site.client().use_code, code) == (403, "code")
    assert refusal(site.client().sign_in, "ada", PASSWORD) == (403, "password")
    assert site.client().sign_in("ada", "a new password").id == ada.me().id


def test_a_code_works_once_and_briefly_and_tries_are_throttled(start_site):
    site = start_site({}, rate_limits=True)
    guest, phone = site.player(), site.client()
    replaced, code = guest.device_code().code, guest.device_code().code
    assert refusal(phone.use_code, replaced) == (403, "code")
    assert phone.use_code(code.lower().replace("-", " ")).id == guest.id
    assert refusal(site.client().use_code, code) == (403, "code")
    assert guest.use_code(guest.device_code().code).id == guest.me().id == guest.id
    late = guest.device_code()
    assert late.expires_at - site.clock.now <= dt.timedelta(minutes=10)
    site.clock.advance(minutes=10)
    statuses = [refusal(phone.use_code, late.code)[0] for _ in range(21)]
    assert statuses == [403] * 20 + [429]


def test_an_export_holds_a_players_data_and_no_credential(start_site):
    site = start_site(CONFIG)
    ada, bo = account(site, "Ada"), site.player("Bo")
    ada.follow(bo.id)
    finish(ada, site.puzzle(), points=7, streaky=2)
    ada.play(site.puzzle())
    data = ada.export_data()
    assert data["player"]["handle"] == "Ada"
    assert [play["deeds"] for play in data["plays"]] == [{"points": 7, "streaky": 2}, None]
    assert [(e["stableID"], e["value"], e["subscore"]) for e in data["entries"]] == [
        (POINTS, 7, None)
    ]
    assert [stats["played"] for stats in data["stats"]] == [1]
    assert data["following"] == [{"id": bo.id, "name": "Bo"}]
    assert not re.search("argon|pzl_|hash|password", json.dumps(data))


def test_deleting_a_player_leaves_only_nameless_plays(start_site):
    site = start_site(CONFIG)
    ada, bo, puzzle = account(site, "Ada"), site.player("Bo"), site.puzzle()
    finish(ada, puzzle, points=9)
    finish(bo, puzzle, points=1)
    bo.follow(ada.id)
    token = ada.token
    assert refusal(ada.delete_me) == refusal(ada.delete_me, "wrong") == (403, "password")
    ada.delete_me(PASSWORD)
    assert refusal(site.client(token).me) == (401, None)
    assert refusal(bo.follow, ada.id) == (404, "id")
    left = bo.leaderboard(POINTS)
    assert (left.total, standings(left)) == (1, [(1, "Bo", 1)])
    assert bo.puzzle_stats(puzzle).completions == len(site.sql("select from completions")) == 2
    assert bo.export_data()["following"] == []
    assert site.sql("select from players p where p::text ilike '%ada%'") == []
    for table in ("plays", "completions", "entries", "player_stats"):
        assert site.sql(f"select from {table} where player_id = $1", ada.id) == []
    bo.delete_me()
    assert account(site, "Ada").leaderboard(POINTS).total == 0


def test_an_admin_or_the_command_resets_a_password(start_site, puzzlery):
    site = start_site({})
    ada = account(site, "Ada")
    assert refusal(ada.reset_password, "ada") == (403, None)
    assert refusal(site.admin.reset_password, "nobody") == (404, "handle")
    password = site.admin.reset_password("ADA")
    assert refusal(ada.me) == (401, None)
    assert site.client().sign_in("ada", password).id == ada.id
    printed = puzzlery("reset-password", "ada", "--database-url", site.settings.database_url)
    assert site.client().sign_in("ada", printed.output.strip()).id == ada.id


def test_only_the_newest_link_makes_an_admin_and_only_once(start_site):
    site = start_site({})
    account(site, "Taken")
    old, key = (in_own_thread(new_admin_key(site.settings)) for _ in range(2))

    def claim(key, handle):
        body = {"key": key, "handle": handle, "password": PASSWORD}
        return site.http.post("/internal/first-admin", json=body).status_code

    assert [claim(old, "ada"), claim("", "ada"), claim(key, "taken")] == [403, 403, 409]
    assert [claim(key, "ada"), claim(key, "bo")] == [204, 403]
    assert "admin" in site.api("GET", "/me").json()["roles"]
    assert in_own_thread(new_admin_key(site.settings)) is None


def test_the_printed_link_works_and_the_cookie_is_secure_over_https(database_url):
    flags = "--trusted-proxies", "127.0.0.1", "--rank", "accounts"
    with served(*flags, env={"DATABASE_URL": database_url}) as site:
        [key] = re.findall(rf"{site.url}/admin#(\S+)", site.output)
        reply = httpx.post(
            f"{site.url}/internal/first-admin",
            json={"key": key, "handle": "ada", "password": PASSWORD},
            headers={"X-Forwarded-For": "127.0.0.1", "X-Forwarded-Proto": "https"},
        )
    assert "Secure" in reply.headers["set-cookie"].split("; ")
    assert sql(database_url, "select ranks_guests from site") == [(False,)]


def test_ranking_accounts_only_keeps_guests_out_of_view_until_they_make_one(start_site):
    site = start_site(CONFIG)
    puzzle = site.puzzle()
    ada, bo, cy, cheat = account(site, "Ada"), *map(site.player, ("Bo", "Cy", "Cheat"))
    for player, points in ((ada, 1), (bo, 2), (cheat, 9)):
        finish(player, puzzle, points=points)
    site.admin.set_hidden(cheat.id)

    def names():
        page = ada.leaderboard(POINTS)
        assert [entry.rank for entry in page.entries] == list(range(1, page.total + 1))
        return [entry.player.name for entry in page.entries]

    start_site(CONFIG, rank="accounts")
    assert finish(cy, puzzle, points=3).leaderboards[0].rank is None
    site.admin.set_hidden(cy.id, False)
    assert names() == ["Ada"]
    bo.create_account("bo", PASSWORD)
    assert names() == ["Bo", "Ada"]
    start_site(CONFIG, rank="everyone")
    cheat.create_account("cheat", PASSWORD)
    assert names() == ["Cy", "Bo", "Ada"]
