"""PUZZLERY_PASSWORDS=off, and how staff then get in."""

from puzzlery._features.accounts.accounts import new_admin_key
from support.furnished import bearer
from support.publisher import SECRET, reader

PASSWORD = "correct horse"


def test_no_route_or_page_uses_a_password_and_a_reader_can_become_the_admin(start_site):
    ada = start_site({}).player()
    code = ada.create_account("ada", PASSWORD).recovery_code
    site = start_site({}, passwords=False, handoff_secret=SECRET, login_url="https://a.test/in?x=1")
    guest, bo = site.player(), reader(site, name="Bo")
    key = site.run(lambda _: new_admin_key(site.settings))

    def send(method, path, who, **body):
        return site.http.request(method, path, json=body, headers=bearer(who))

    own, new = {"handle": "ada", "password": PASSWORD}, {"handle": "cy", "password": PASSWORD}
    recovery = {"handle": "ada", "code": code, "newPassword": PASSWORD}
    for method, path, who, body in [
        ("POST", "/api/v1/me/account", guest, new),
        ("POST", "/api/v1/sessions", guest, own),
        ("POST", "/internal/sessions", guest, own),
        ("POST", "/api/v1/sessions/recovery", guest, recovery),
        ("POST", "/internal/sessions/recovery", guest, recovery),
        ("POST", "/api/v1/me/recovery-code", ada, {"password": PASSWORD}),
        ("PUT", "/api/v1/me/password", ada, {"password": PASSWORD, "newPassword": PASSWORD}),
        ("POST", "/api/v1/admin/password-resets", site.admin, {"handle": "ada"}),
        ("POST", "/internal/first-admin", guest, {"key": key, **new}),
    ]:
        reply = send(method, path, who, **body)
        assert (reply.status_code, reply.json()["code"]) == (403, "no-passwords"), path

    def pages(who):
        headers = bearer(who) if who else {}
        texts = [site.http.get(path, headers=headers).text for path in ("/account", "/admin")]
        assert not any('type="password"' in text or 'name="handle"' in text for text in texts)
        return "".join(texts)

    assert 'href="/sign-in?back=' in pages(None)
    assert "Sign in first" in pages(guest)
    assert "Sign out" in pages(ada)
    assert "Your account, Bo, will be the admin." in pages(bo)
    login = site.http.get("/sign-in?back=/admin").headers["location"]
    assert login == "https://a.test/in?x=1&back=%2Fadmin"

    assert send("POST", "/internal/first-admin", bo, key=key).status_code == 204
    assert "no passwords to reset" in pages(bo := reader(site))
    assert "admin" in bo.me().roles
    assert site.run(lambda _: new_admin_key(site.settings)) is None
    assert site.client().use_code(bo.device_code().code).id == bo.id
    assert send("POST", "/api/v1/me/deletion", ada).status_code == 204
