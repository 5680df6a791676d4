import json
import re
from concurrent.futures import ThreadPoolExecutor

from puzzlery.client import ApiError
from support.sites import finish

PASSWORD, NEW = "correct horse", "battery staple"


def outcome(call, *arguments):
    try:
        call(*arguments)
    except ApiError as error:
        return error.status, error.field
    return "done"


def test_a_code_gets_its_player_back_in_once_and_ends_every_other_way_in(start_site):
    site = start_site({})
    ada, phone = site.player("Ada"), site.player("Stray")
    code = ada.create_account("ada", PASSWORD).recovery_code
    assert re.fullmatch(r"\w{4}(-\w{4}){4}", code)
    bos_code = site.player().create_account("bo", PASSWORD).recovery_code
    device_code = ada.device_code().code
    finish(phone, site.puzzle(), points=1)

    assert outcome(phone.recover_account, "ada", code, "short") == (422, "newPassword")
    for handle, wrong in (("ada", bos_code), ("nobody", code), ("ada", "")):
        assert outcome(phone.recover_account, handle, wrong, NEW) == (403, "code")
    session = phone.recover_account(" ADA", code.lower().replace("-", " ") + "\n", NEW)
    assert (session.id, session.name, session.merge.plays) == (ada.id, "Ada", 1)
    assert outcome(ada.me) == (401, None)
    assert outcome(site.client().use_code, device_code) == (403, "code")
    assert outcome(site.client().sign_in, "ada", PASSWORD) == (403, "password")
    assert outcome(site.client().recover_account, "ada", code, NEW) == (403, "code")
    assert site.client().sign_in("ada", NEW).id == ada.id

    [(row, stored_hash)] = site.sql(
        "select p::text, recovery_hash from players p where id = $1", ada.id
    )
    exported = json.dumps(phone.export_data())
    for secret in (session.recovery_code, session.recovery_code.replace("-", "")):
        assert secret not in row + exported
        assert secret.encode() not in stored_hash
    assert stored_hash.hex() not in exported

    def race(device):
        return outcome(device.recover_account, "ada", session.recovery_code, NEW)

    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(race, [site.client() for _ in range(4)]))
    assert (outcomes.count("done"), outcomes.count((403, "code"))) == (1, 3)


def test_a_code_is_made_with_the_password_and_ends_with_it(start_site):
    site = start_site({})
    ada = site.player()
    assert outcome(ada.new_recovery_code, PASSWORD) == (409, None)
    first = ada.create_account("ada", PASSWORD).recovery_code

    def works(code):
        return outcome(site.client().recover_account, "ada", code, NEW) == "done"

    assert outcome(ada.new_recovery_code, "wrong") == (403, "password")
    second = ada.new_recovery_code(PASSWORD)
    assert ada.recovery_code_made_at().date() == site.clock.now.date()
    assert not works(first)

    # Whoever knew the old password could have made the code.
    ada.change_password(PASSWORD, NEW)
    assert not works(second)
    assert ada.recovery_code_made_at() is None
    page = site.http.get("/account", headers={"Authorization": f"Bearer {ada.token}"})
    assert "You have none yet." in page.text
    third = ada.new_recovery_code(NEW)
    password = site.admin.reset_password("ada")
    assert not works(third)

    ada = site.client()
    ada.sign_in("ada", password)
    ada.recover_account("ada", ada.new_recovery_code(password), NEW)
    ada.delete_me(NEW)
    assert site.sql("select from players where recovery_hash is not null") == []


def test_tries_are_throttled_but_forgotten_passwords_do_not_use_them_up(start_site):
    site = start_site({}, rate_limits=True)
    code = site.player().create_account("ada", PASSWORD).recovery_code
    phone = site.client()
    assert [outcome(phone.sign_in, "ada", "wrong")[0] for _ in range(11)][-1] == 429
    code = phone.recover_account("ada", code, NEW).recovery_code
    assert outcome(phone.sign_in, "ada", NEW) == "done"

    assert [outcome(phone.recover_account, "ada", "x", NEW)[0] for _ in range(10)] == [403] * 10
    assert outcome(phone.recover_account, "Ada", code, NEW) == (429, None)
    site.clock.advance(minutes=15)
    code = phone.recover_account("ada", code, NEW).recovery_code
    site.sql("update throttles set attempts = 100 where key like 'password tries from%'")
    assert outcome(phone.recover_account, "ada", code, NEW) == (429, None)
