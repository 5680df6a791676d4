import json

import pytest
from playwright.sync_api import expect

from puzzlery._features.accounts.accounts import new_admin_key
from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import board, finish, in_own_thread

PASSWORD = "correct horse"


@pytest.fixture
def site(start_site):
    return start_site({"leaderboards": [board()]})


def send(page, title, **fields):
    form = page.get_by_role("form", name=title, exact=True)
    for label, value in fields.items():
        form.get_by_label(label.replace("_", " "), exact=True).fill(value)
    form.get_by_role("button").click()
    return form


def keep_code(page):
    code = page.locator("[data-part=code]").inner_text()
    page.get_by_role("button", name="I have saved it").click()
    return code


def expect_notice(page, text):
    expect(page.locator("#notice")).to_contain_text(text)
    expect(page.locator("#notice")).to_be_focused()


def test_a_visitor_makes_an_account_looks_after_it_and_deletes_it(site, open_page):
    page = open_page(site, phone=True, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/account")
    form = send(page, "Make an account", Handle="ada", Password="short")
    expect(form.get_by_label("Name")).to_be_focused()
    send(page, "Make an account", Name="Ada")
    password = form.get_by_label("Password")
    expect(password).to_be_focused()
    expect(password).to_have_accessible_description(
        "Use 8 to 256 characters. This has 5. At least 8 characters."
    )
    assert_accessible(page)
    send(page, "Make an account", Password=PASSWORD)
    expect(page.get_by_role("heading", name="Save your recovery code")).to_be_focused()
    assert_fits(page, down=False)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as a file").click()
    assert keep_code(page) == copied
    assert f"Handle: ada\nRecovery code: {copied}\n" in download.value.path().read_text()
    expect_notice(page, "Your account is ready")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
    assert page.evaluate("document.cookie") == ""

    send(page, "Your name", Name="<b>Ada</b>")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Ada</b>")
    send(page, "Your password", Current_password=PASSWORD, New_password="battery staple")
    code = keep_code(page)
    expect_notice(page, "Your password is changed")
    assert_accessible(page)
    assert_fits(page, down=False)
    page.get_by_role("button", name="Sign out").click()
    expect_notice(page, "You are signed out")
    assert page.context.cookies() == []

    form = send(page, "Sign in", Handle="ADA", Password=PASSWORD)
    expect(form.get_by_role("alert").filter(has_text="does not match")).to_be_visible()
    page.get_by_role("link", name="Forgotten your password?").click()
    expect(page.get_by_label("Recovery code", exact=True)).to_be_focused()
    page.evaluate("location.hash = 'recover'")
    page.reload()
    page.locator("#recover-handle").fill("ADA")
    send(page, "Have a code?", Code=code)
    expect(page.get_by_label("Recovery code", exact=True)).to_have_value(code)
    send(page, "Use your recovery code", New_password="battery staple")
    assert keep_code(page) != code
    expect_notice(page, "You are signed in")
    send(page, "Your recovery code", Password="battery staple")
    keep_code(page)
    expect_notice(page, "Your new recovery code")
    form = send(page, "Delete everything", Password="battery staple")
    expect(form).to_contain_text("Tick this first.")
    form.get_by_role("checkbox").check()
    send(page, "Delete everything")
    expect_notice(page, "Your data is deleted")
    assert site.sql("select from players where handle is not null") == []


def test_a_guest_moves_to_a_device_where_they_have_also_played(site, open_page):
    laptop, phone = open_page(site, dark=True), open_page(site, phone=True)
    for page, name in ((laptop, "Ada"), (phone, "Stray")):
        player = site.player(name)
        finish(player, site.puzzle(), points=1)
        sign_in(page, site, player)
        page.goto("/account")
    code = send(laptop, "Move to another device").locator("code").inner_text()
    assert_accessible(laptop)
    send(phone, "Have a code?", Code=code)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ada")
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download").click()
    assert len(json.loads(download.value.path().read_text())["plays"]) == 2


def test_an_invited_player_signs_in_and_is_back_at_the_invitation(site, open_page):
    site.player().create_account("bo", PASSWORD, name="Bo")
    ada = site.player("Ada")
    club = ada.create_club("Owls")
    page = open_page(site, phone=True)
    page.goto(f"/clubs/join/{club.invitation}")
    page.get_by_role("link", name="Sign in").click()
    page.wait_for_load_state()
    send(page, "Sign in", Handle="bo", Password=PASSWORD)
    page.wait_for_url(f"**/clubs/join/{club.invitation}")
    page.get_by_role("button", name="Join the club").click()
    expect(page.locator("main")).to_contain_text("2 members")
    assert [member.name for member in ada.club(club.id).members] == ["Ada", "Bo"]


def test_the_first_link_makes_an_admin_who_resets_a_password(site, open_page):
    site.player("Bo").create_account("bo", PASSWORD)
    link = f"/admin#{in_own_thread(new_admin_key(site.settings))}"
    page, latecomer = open_page(site), open_page(site)
    latecomer.goto(link)
    page.goto(link)
    assert_accessible(page)
    send(page, "Become the admin", Name="Ada", Handle="ada", Password=PASSWORD)
    expect_notice(page, "You are the admin")
    password = send(page, "Reset a password", Their_handle="bo").locator("code").inner_text()
    assert_accessible(page)
    assert site.client().sign_in("bo", password).name == "Bo"

    form = send(latecomer, "Become the admin", Name="Cy", Handle="cy", Password=PASSWORD)
    expect(form).to_contain_text("This link has been used or replaced")
    latecomer.reload()
    expect(latecomer.get_by_role("main")).to_contain_text("This page is for admins.")
