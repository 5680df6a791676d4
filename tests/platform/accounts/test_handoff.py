"""A publisher signs its own readers in with a signed token."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from joserfc import jws, jwt
from joserfc.jwk import OctKey

from puzzlery._catalog.players.player import looks_made_up
from puzzlery.client import ApiError
from support.history import assert_all_verified
from support.publisher import SECRET, handoff_token, reader
from support.sites import board, deeds, finish, standings

PASSWORD = "correct horse"


def test_a_reader_keeps_a_guests_plays_and_history_imported_before_or_after(
    start_site, puzzlery, tmp_path
):
    site = start_site({"leaderboards": [board()]}, handoff_secret=SECRET, rank="accounts")

    def load(*days):
        play = {"player": 17, "game": "demo", "deeds": deeds(points=1)}
        lines = [json.dumps({**play, "date": f"2025-03-{day}"}) for day in days]
        (tmp_path / "plays.jsonl").write_text("\n".join(lines))
        url = site.settings.database_url
        assert puzzlery("import-plays", "plays.jsonl", "--database-url", url).exit_code == 0

    load(11)
    guest = site.player()
    old_token = guest.token
    finish(guest, site.puzzle(), points=5)
    session = guest.hand_off(handoff_token(site, "17", name="Ada"))
    assert (session.name, session.merge.plays, guest.my_stats("demo").streak) == ("Ada", 1, 2)
    assert standings(guest.leaderboard("game-demo:points")) == [(1, "Ada", 5)]
    with pytest.raises(ApiError, match="401"):
        site.client(old_token).me()

    load("09", 10)
    phone = reader(site, 17)
    assert (phone.id, phone.me().name, phone.my_stats("demo").streak) == (session.id, "Ada", 4)
    assert phone.token != guest.token
    assert guest.hand_off(handoff_token(site, "17")).token == session.token
    assert_all_verified(site)


def test_a_bad_token_is_refused_and_never_repeated(start_site):
    site = start_site({}, handoff_secret=SECRET)
    key, soon = OctKey.import_key(SECRET), int(site.clock.now.timestamp()) + 60
    payload = handoff_token(site).split(".")[1]

    def unsigned(header):
        return f"{base64.urlsafe_b64encode(header).decode().rstrip('=')}.{payload}."

    def signed(text):
        return jws.serialize_compact({"alg": "HS256"}, text, key)

    other_algorithm = jwt.encode({"alg": "HS512"}, {"sub": "u", "exp": soon}, key, ["HS512"])
    not_ours = "not a token signed by HS256"
    for token, cause in [
        (handoff_token(site, seconds=-1), "has expired"),
        (handoff_token(site, seconds=3700), "valid for too long"),
        (handoff_token(site, exp=soon * 1000), "valid for too long"),
        (handoff_token(site, nbf=soon + 100), "not valid yet"),
        (handoff_token(site, secret=SECRET + "x"), not_ours),
        (other_algorithm, not_ours),
        (unsigned(b'{"alg": "none"}'), not_ours),
        (unsigned(b'{"alg": "HS256"}'), not_ours),
        (unsigned(b'{"alg": ["HS256"]}'), not_ours),
        (unsigned(b'["alg"]'), not_ours),
        ("ёж.ёж.ёж", not_ours),
        (signed("[]"), not_ours),
        (signed('{"sub": "u", "exp": NaN}'), "has expired"),
        (signed('{"sub": "u"}'), "missing required field `exp`"),
        (signed(f'{{"exp": {soon}}}'), "missing required field `sub`"),
        (signed(f'{{"sub": "\\ud800", "exp": {soon}}}'), "cannot be used"),
        (handoff_token(site, ""), "$.sub"),
        (handoff_token(site, "a\0"), "$.sub"),
        (handoff_token(site, "u" * 256), "$.sub"),
        (handoff_token(site, entitlements=["x"] * 101), "$.entitlements"),
    ]:
        reply = site.api("POST", "/sessions/handoff", json={"jwt": token})
        assert (reply.status_code, reply.json()["field"]) == (403, "jwt"), cause
        assert cause in reply.json()["detail"]
        assert token not in reply.text
    assert site.sql("select count(*) from players where id > 0") == [(0,)]
    assert reader(site, seconds=3600).me().linked
    assert SECRET not in repr(site.settings)


def test_a_site_with_no_secret_takes_no_hand_off(start_site):
    site = start_site({})
    with pytest.raises(ApiError, match=r"403: .*PUZZLERY_HANDOFF_SECRET"):
        reader(site)


def test_claims_reach_no_other_account_and_grant_no_role(start_site):
    site = start_site({}, handoff_secret=SECRET)
    ada = site.player("Ada")
    ada.create_account("ada", PASSWORD)
    site.admin.set_roles(ada.id, ["admin"])
    for sub in ("ada", "Ada", ada.id, 0):
        me = reader(site, sub, name="Ada", handle="ada", roles=["admin"], role="admin").me()
        assert (me.id > ada.id, me.roles, me.handle) == (True, ["player"], None)

    # On a shared device, one reader is never merged into the next, nor into a password's account.
    first = reader(site, "one")
    finish(first, site.puzzle(), points=1)
    assert reader(site, "two", client=site.client(first.token)).my_stats("demo").played == 0
    assert site.client(first.token).sign_in("ada", PASSWORD).merge is None
    assert reader(site, "three", client=site.client(ada.token)).me().roles == ["player"]
    assert first.my_stats("demo").played == 1
    robot = site.player()
    site.admin.set_roles(robot.id, ["designer"])
    assert reader(site, "four", client=site.client(robot.token)).me().roles == ["player"]
    assert robot.me().roles == ["player", "designer"]
    with pytest.raises(ApiError, match="409: You have an account already"):
        first.create_account("one", PASSWORD)

    for name in ("", "x" * 41, "a\u202eb", "a\0", "fuck", "ada@example.com", 7, ["Ada"]):
        assert looks_made_up(reader(site, "named", name=name).me().name), name
    assert reader(site, "named", name="  Bo  Li ").me().name == "Bo Li"
    reader(site, "named").rename("Bobo")
    assert reader(site, "named", name="Bo Li").me().name == "Bobo"

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: reader(site, "twice").id, range(4)))) == 1


def test_entitlements_are_replaced_at_each_sign_in_and_lapse(start_site):
    site = start_site({}, handoff_secret=SECRET, entitlement_days=2)
    ada = reader(site, entitlements=["print", "games", "print"])
    assert (
        ada.me().entitlements == ada.export_data()["player"]["entitlements"] == ["games", "print"]
    )
    reader(site)
    assert ada.me().entitlements == []
    reader(site, entitlements="games")
    site.clock.advance(hours=47)
    assert ada.me().entitlements == ["games"]
    site.clock.advance(hours=1)
    assert (ada.me().entitlements, ada.me().entitled_until) == ([], None)

    ada.delete_me()
    kept = "select outside_key, linked, entitlements from players where id = $1"
    assert site.sql(kept, ada.id) == [(None, False, [])]
    assert reader(site).id != ada.id
