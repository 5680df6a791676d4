from playwright.sync_api import expect

from support.browser import assert_accessible, assert_fits, begin, results, sign_in


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_match_is_joined_resigned_and_played_again(start_site, open_page):
    config = {"game": {"oneliner": "Outscore the computer."}}
    site = start_site(files={"augmentations/balda.json": config})
    ada, bo = site.player("Ada"), site.player("Bo")
    match = ada.start_match("balda")
    ada.move(ada.play(match.id).id, 0, {"pass": True})
    first, second = (open_page(site, phone=True, reduced_motion="reduce") for _ in range(2))
    sign_in(first, site, ada)
    sign_in(second, site, bo)
    first.goto(f"/play/{match.id}")
    expect(first.locator("#help[open]")).to_contain_text("Outscore your friend")
    expect(first.locator("#help")).not_to_contain_text("computer")
    button(first, "Let’s play").tap()
    button(first, "Go to the game").tap()
    expect(first.locator("#rival")).to_contain_text("Nobody has joined yet")
    expect(first.locator(".status")).to_contain_text("once they join")

    bo.join_match(match.invitation)
    begin(second, site, match.id)
    button(second, "Resign").tap()
    button(second, "Keep playing").tap()
    expect(first.locator("#rival")).to_contain_text("Playing Bo")
    button(second, "Resign").tap()
    second.locator("#confirm-resignation").tap()
    expect(results(second)).to_contain_text("You resigned.")
    expect(results(first)).to_contain_text("You won!")
    expect(results(first)).to_contain_text("Bo resigned.")
    assert_fits(first, down=False)
    assert_accessible(first)

    button(second, "Rematch").dblclick()
    expect(second.locator("#rival")).to_contain_text("Waiting for Ada to accept")
    expect(results(first)).to_contain_text("Bo wants a rematch!")
    expect(button(first, "Accept the rematch")).to_be_in_viewport(ratio=1)
    button(first, "Accept the rematch").tap()
    expect(second.locator("#rival")).to_contain_text("Playing Ada")
    expect(first).to_have_url(second.url)
    assert site.sql("select count(*) from plays") == [(2,)]
