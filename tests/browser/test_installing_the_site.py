import json
import struct

from playwright.sync_api import expect

from puzzlery._base.web.rendering import THEMES

BAR_AND_PAGE_COLORS = """() => {
    const meta = [...document.querySelectorAll("[name=theme-color]")]
        .find((each) => matchMedia(each.media).matches);
    meta.style.color = meta.content;
    return [meta.style.color, getComputedStyle(document.body).backgroundColor];
}"""
# A headless browser cannot open a page as an app, or hide it.
COME_BACK_TO_THE_APP = """(minutes) => {
    const now = Date.now();
    window.matchMedia = () => ({ matches: true });
    for (const hidden of [true, false]) {
        Date.now = () => (hidden ? now : now + minutes * 60_000);
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }
}"""


def test_the_site_has_what_a_home_screen_needs_and_is_fresh_on_return(start_site, open_page):
    site = start_site({})
    page = open_page(site, phone=True, dark=True)
    for theme in THEMES:
        page.context.add_cookies([{"name": "puzzlery-theme", "value": theme, "url": site.url}])
        page.goto("/")
        bar, paper = page.evaluate(BAR_AND_PAGE_COLORS)
        assert bar == paper, theme

    # The browser fetches it, so the content security policy has its say.
    parsed = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(parsed["data"])
    assert (parsed["errors"], manifest["display"]) == ([], "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    apple = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for icon in (*manifest["icons"], {"src": apple, "sizes": "180x180"}):
        width, height = struct.unpack(">II", site.http.get(icon["src"]).content[16:24])
        assert f"{width}x{height}" == icon["sizes"]
    assert all(site.http.get(each["url"]).is_success for each in manifest["shortcuts"])

    expect(page.locator(".puzzle")).to_have_count(0)
    site.puzzle()
    page.evaluate(COME_BACK_TO_THE_APP, 2)
    expect(page.locator(".puzzle")).to_have_count(1)
    assert "resuming.js" not in site.http.get("/account").text
