from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, sign_in
from support.sites import finish

MARKUP = "<b>A</b> &amp;"
# Draws a cell for each percentage, and gives each label's contrast with the pixel behind it.
CONTRASTS = """async () => {
  const { showChart } = await import(document.querySelector("script[src*='/charts.js']").src);
  const plot = document.querySelector("main").appendChild(document.createElement("div"));
  const x = [...Array(101).keys()];
  const row = { name: "A", mark: "cells", x: x.map(String), y: x.map((n) => n / 100), blanks: [] };
  const axes = { x: { title: "", scale: "category" }, y: { title: "", unit: "share" } };
  showChart(plot, { ...axes, series: [row] });
  while (!plot.querySelector(".heatmap-label")) await new Promise(requestAnimationFrame);
  const frame = plot.querySelector(".hm image").getBoundingClientRect();
  const canvas = new OffscreenCanvas(frame.width, frame.height).getContext("2d");
  for (const each of plot.querySelectorAll(".hm image")) {
    const image = Object.assign(new Image(), { src: each.href.baseVal });
    await image.decode();
    canvas.drawImage(image, 0, 0, frame.width, frame.height);
  }
  const linear = (n) => (n <= 10 ? n / 3294.6 : ((n / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const found = [...plot.querySelectorAll(".heatmap-label text")].map((text) => {
    const { left, width } = text.getBoundingClientRect();
    const cell = canvas.getImageData(left + width / 2 - frame.left, frame.height / 2, 1, 1).data;
    const ratio = light(cell) / light(getComputedStyle(text).fill.match(/\\d+/g));
    return Math.max(ratio, 1 / ratio);
  });
  plot.remove();
  return found;
}"""


def test_charts_are_drawn_on_a_phone_and_only_their_pages_allow_styles(start_site, open_page):
    site = start_site({})
    ada, page = site.player(), open_page(site, phone=True, dark=True)
    medal = {"id": "medal", "value": 1, "textRepresentation": MARKUP, "persist": True}
    for _ in range(3):
        finish(ada, site.puzzle(), medal, points=5, time=20)
        site.clock.advance(days=7)
    site.admin.set_roles(ada.id, ["analyst"])
    sign_in(page, site, ada)

    policy = page.goto("/analytics").headers["content-security-policy"]
    assert "script-src 'self'; style-src 'self' 'unsafe-inline';" in policy
    expect(page.locator(".plot .plot-container")).to_have_count(4)
    expect(page.locator(".heatmap-label text").first).to_have_text("100%")
    assert_accessible(page)
    assert_fits(page, down=False)
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        contrasts = page.evaluate(CONTRASTS)
        assert len(contrasts) == 101
        assert min(contrasts) >= 4.5
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV: Retention").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1] == "2025-03-10,1,1.0,1.0,"
    page.get_by_role("link", name="Open as a query: Retention").click()
    expect(page.get_by_role("cell")).to_have_text(["2025-03-10", "1", "100.0%", "100.0%", "none"])

    page.goto("/analytics/games")
    medals = page.locator(".chart", has_text="Medals")
    expect(medals.locator(".xtick text")).to_have_text(MARKUP)
    ink = page.locator(".aside").first.evaluate("each => getComputedStyle(each).color")
    expect(medals.locator(".xtick text")).to_have_css("fill", ink)
    medals.get_by_text("The numbers behind it").click()
    expect(medals.get_by_role("cell")).to_have_text("100.0%")
    assert_fits(page, down=False)

    for path in ("/", "/analytics/puzzles"):
        assert "unsafe" not in page.goto(path).headers["content-security-policy"]
    page.get_by_role("link", name="Demo").first.click()
    page.wait_for_load_state()
    page.get_by_role("link", name="Ask your own question").click()
    expect(page.get_by_role("cell")).to_have_text(["2025-03-26", "1", "20"])
