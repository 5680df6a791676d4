from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in


def test_the_history_lists_a_deploy_and_fits_a_phone(start_site, open_page):
    site = start_site({})
    site.admin.save_files({"augmentations/other.json": "{}"}, message="Long" * 40)
    site.admin.deploy(2)
    page = open_page(site, phone=True, dark=True)
    designer = site.player()
    site.sql("update players set roles = '{designer}' where id = $1", designer.id)
    sign_in(page, site, designer)
    page.goto("/studio/history")
    expect(page.locator(".timeline > li").first).to_contain_text("Deployed revision 2")
    assert_fits(page, down=False)
    assert_accessible(page)
