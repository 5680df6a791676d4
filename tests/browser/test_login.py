"""A reader meets a gate, signs in through the publisher, and plays."""

from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.crosswords import PETS
from support.provider import running_provider
from support.publisher import SECRET, handoff_token
from support.sites import finish

FILES = {
    "augmentations/crossword.json": {"refereed": True},
    "augmentations/demo.json": {},
    "site.json": {
        "access": {
            "archive": "subscriber",
            "message": "Every puzzle since 1921.",
            "link": "https://example.com/join",
            "linkText": "Join the Bugle",
        }
    },
}


def test_a_guest_meets_the_gate_and_comes_back_through_the_provider(start_site, open_page):
    with running_provider() as provider:
        site = start_site(files=FILES, passwords=False, **provider.settings)
        provider.set_user("u17", name="Ada", entitlements=["subscriber"])
        puzzle, guest = site.admin.add_puzzle("crossword", PETS, "today").id, site.player()
        finish(guest, site.puzzle(), points=1)
        page = open_page(site, phone=True)
        # The provider's page names a stylesheet on the internet.
        page.route("https://**", lambda route: route.fulfill(body="", content_type="text/css"))
        sign_in(page, site, guest)

        # Midnight passes while the help is open.
        page.goto(f"/play/{puzzle}")
        expect(page.locator("#help[open]")).to_be_visible()
        site.clock.advance(days=1)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("The archive is for subscribers")
        expect(page.get_by_text("Every puzzle since 1921.")).to_be_visible()
        link = page.get_by_role("link", name="Join the Bugle")
        expect(link).to_have_attribute("href", "https://example.com/join")
        expect(link).to_be_in_viewport()
        assert_fits(page, down=False)
        assert_accessible(page)

        page.get_by_role("link", name="Sign in").click()
        page.get_by_placeholder("sub").fill("u17")
        page.keyboard.press("Enter")
        expect(page.locator("#game > *").first).to_be_attached()
        expect(page).to_have_url(f"{site.url}/play/{puzzle}")
        assert page.request.get("/api/v1/me").json()["name"] == "Ada"
        assert page.request.get("/api/v1/me/stats/demo").json()["played"] == 1


def test_a_plain_link_hands_a_reader_off_and_no_request_has_the_token(start_site, open_page):
    site = start_site({}, handoff_secret=SECRET)
    guest, page, asked = site.player("Wren"), open_page(site), []
    finish(guest, site.puzzle(), points=1)
    page.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    sign_in(page, site, guest)

    page.goto(f"/sign-in/handoff#jwt={handoff_token(site, seconds=-1)}")
    expect(page.get_by_role("alert")).to_have_text("This sign-in link is out of date.")

    token = handoff_token(site, name="<b>Ada</b>")
    page.goto(f"/sign-in/handoff#jwt={token}&back=/profile")
    expect(page.locator("h1")).to_have_text("Sign in as <b>Ada</b>?")
    expect(page).to_have_url(f"{site.url}/sign-in/handoff")
    assert guest.me().name == "Wren"
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(f"{site.url}/profile")
    expect(page.get_by_text("Signed in as a reader")).to_be_visible()
    assert page.request.get("/api/v1/me/stats/demo").json()["played"] == 1

    # The same reader is not asked again, and `back` cannot lead to another site.
    page.goto(f"/sign-in/handoff#jwt={token}&back=//localhost")
    expect(page.get_by_text("You are signed in.")).to_be_visible()
    assert [each for each in asked if token in each] == []
