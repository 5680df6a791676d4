import pytest

from puzzlery._catalog.players.rate_limits import GUESTS, WRITES, network_of
from puzzlery.client import ApiError


def test_a_guest_needs_no_body_and_gets_a_name(start_site):
    reply = start_site({}).api("POST", "/players")
    assert reply.status_code == 201
    assert reply.json().keys() == {"id", "name", "token"}
    assert len(reply.json()["name"].split()) == 2


def test_names_are_normalised_and_otherwise_kept_as_typed(start_site):
    site = start_site({})
    assert site.player("  Zoe\u0308 \t<b>'; -- 🎉 ").me().name == "Zoë <b>'; -- 🎉"
    for name in ("", " \u200b ", "\u3164", "x" * 41, "a\x07b", "abc\u202e"):
        with pytest.raises(ApiError) as refusal:
            site.player(name)
        assert (refusal.value.status, refusal.value.field) == (422, "name")


def test_tokens_are_stored_hashed(start_site):
    site = start_site({})
    token = site.player().token
    [(stored,)] = site.sql("select hash from tokens")
    assert len(stored) == 32
    assert token.removeprefix("pzl_")[:8].encode() not in stored
    with pytest.raises(ApiError, match="401"):
        site.client(stored.hex()).me()


def test_the_command_line_prints_tokens_and_grants_roles(start_site, puzzlery):
    site = start_site({})
    database = "--database-url", site.settings.database_url
    ada = site.client(
        puzzlery("token", "--name", "Ada", "--role", "analyst", *database).stdout.strip()
    )
    me = ada.me()
    assert (me.name, me.roles) == ("Ada", ["player", "analyst"])
    puzzlery("grant", "designer", me.id, *database)
    puzzlery("grant", "analyst", me.id, "--revoke", *database)
    assert ada.me().roles == ["player", "designer"]
    fresh = puzzlery("token", me.id, "--revoke-others", *database).stdout.strip()
    assert site.client(fresh).me().id == me.id
    with pytest.raises(ApiError, match="401"):
        ada.me()
    unknown = puzzlery("grant", "admin", 999, *database)
    assert (unknown.exit_code, unknown.stderr) == (1, "Error: There is no player 999.\n")


def test_new_guests_are_limited_across_servers(start_site):
    one, two = start_site({}, rate_limits=True), start_site({}, rate_limits=True)
    statuses = {
        (one, two)[n % 2].api("POST", "/players").status_code for n in range(GUESTS.attempts)
    }
    refusal = one.api("POST", "/players")
    assert (statuses, refusal.status_code, refusal.headers["retry-after"]) == ({201}, 429, "600")
    one.clock.advance(minutes=10)
    assert two.api("POST", "/players").status_code == 201


def test_one_players_writes_are_limited_and_nobody_elses(start_site):
    site = start_site({}, rate_limits=True)
    ada, bo = site.player(), site.player()
    for _ in range(WRITES.attempts):
        ada.unfollow(bo.id)
    with pytest.raises(ApiError, match="429"):
        ada.follow(bo.id)
    assert ada.me().id == ada.id
    bo.follow(ada.id)
    site.clock.advance(minutes=1)
    ada.follow(bo.id)
    assert site.sql("select count(*) from follows") == [(2,)]


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff") != network_of("2001:db9::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"
