"""Uploading assets, and previewing a look, in the studio."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import agree, assert_accessible, assert_fits, sign_in
from support.looks import PNG

VARIANT = "variants/wardle/odd.json"


@pytest.fixture
def site(start_site):
    look = {"dark": {"paper": "#002200"}, "stylesheet": "odd.css"}
    files = {"augmentations/wardle.json": {}, VARIANT: {"look": look}, "assets/odd.css": b" "}
    return start_site(files=files)


@pytest.fixture
def page(site, open_page):
    designer, opened = site.player(), open_page(site)
    site.admin.set_roles(designer.id, ["designer"])
    sign_in(opened, site, designer)
    opened.on("dialog", lambda dialog: dialog.accept())
    return opened


def test_assets_are_uploaded_and_deleted_unless_they_are_unfit_or_in_use(site, page):
    page.goto("/studio/assets")
    chosen = [("night sky.png", PNG), ("fake.png", b"text")]
    page.get_by_label("Files to add").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in chosen]
    )
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("#status")).to_contain_text("fake.png was not added. This is not a .png")
    expect(page.locator("#assets img")).to_have_js_property("naturalWidth", 1)
    assert site.admin.read_file("assets/night-sky.png") == PNG
    assert_accessible(page)
    assert_fits(page, down=False)
    page.get_by_label("Delete assets/odd.css").click()
    agree(page)
    expect(page.locator("#status")).to_contain_text(f"is kept. {VARIANT}: look.stylesheet")
    page.get_by_label("Delete assets/night-sky.png").click()
    agree(page)
    expect(page.locator("#assets li")).to_have_count(1)


def test_a_look_is_previewed_as_it_is_typed_and_then_played(site, page):
    site.admin.save_file("assets/sky.png", PNG)
    page.goto(f"/studio?file={VARIANT}")
    dark = page.locator(".look-sample[data-scheme=dark]")
    expect(dark).to_have_css("background-color", "rgb(0, 34, 0)")
    look = {"dark": {"paper": "#220000"}, "stylesheet": "odd.css", "background": "sky.png"}
    with page.expect_response("**/internal/studio/assets/sky.png") as picture:
        page.get_by_label("File text").fill(json.dumps({"look": look}))
    assert picture.value.ok

    page.locator("#files").get_by_title("assets/odd.css").click()
    expect(page.locator("#path")).to_have_text("assets/odd.css")
    page.get_by_label("File text").fill('[data-part="bord"] { rotate: 180deg }')
    expect(page.locator("#remarks")).to_contain_text('Did you mean [data-part="board"]?')
    page.get_by_label("File text").fill('[data-part="board"] { rotate: 180deg }')
    expect(dark.locator("[data-part=board]")).to_have_css("rotate", "180deg")
    play = page.get_by_role("button", name="Play one in this look")
    expect(play).to_be_disabled()
    assert_accessible(page)

    page.get_by_role("button", name="Save to staging").click()
    play.click()
    page.get_by_role("dialog").get_by_role("button").first.wait_for()
    page.keyboard.press("Enter")
    expect(page.locator("#game [data-part=board]")).to_have_css("rotate", "180deg")


def test_the_last_files_look_goes_as_soon_as_another_file_opens(page):
    page.goto(f"/studio?file={VARIANT}")
    expect(page.locator("#look")).to_be_visible()
    page.route("**/editor/look", lambda route: route.abort())
    page.locator("#files").get_by_title("augmentations/wardle.json").click()
    expect(page.locator("#path")).to_have_text("augmentations/wardle.json")
    expect(page.locator("#look")).to_be_hidden()


def test_a_file_without_a_look_has_no_look_pane(page):
    with page.expect_response("**/editor/look") as reply:
        page.goto("/studio?file=augmentations/wardle.json")
    assert reply.value.json() is None
    expect(page.get_by_role("region", name="What the player sees")).to_be_visible()
    expect(page.locator("#look")).to_be_hidden()


def test_the_deploy_page_shows_colours_and_plays_a_variant_that_has_no_puzzle(site, page):
    site.admin.save_file(
        VARIANT, json.dumps({"displayName": "Odd", "look": {"dark": {"paper": "#220000"}}})
    )
    page.goto("/studio/deploy")
    expect(page.locator("ins rect")).to_have_attribute("fill", "#220000")
    page.get_by_role("button", name="Generate and play Odd").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Odd")
