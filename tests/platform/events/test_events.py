import datetime as dt

from support.sites import board, finish

WORDS = {"stableID": "words", "displayName": "Words found", "deedID": "words-found"}
EVENT = {
    "displayName": "Word <b>Day</b>",
    "from": "2025-03-13",
    "to": "2025-03-13T18:00",
    "every": "week",
    "goal": {"siteStatStableID": "words", "target": 10, "formatString": "%@ words"},
    "games": [
        {
            "game": "demo",
            "leaderboards": [board("festive"), board("unlisted", hidden=True)],
            "completionNotables": [{"notableName": "festive", "valueExp": "points > 5"}],
        }
    ],
}
FILES = {"events/day.json": EVENT, "augmentations/other.json": {"siteStats": [WORDS]}}


def test_an_event_is_listed_only_while_it_runs_and_site_stats_always(start_site):
    site = start_site({"siteStats": [WORDS]}, files=FILES)
    ada = site.player()

    def is_listed():
        pages = {"/": "Word &lt;b&gt;", "/stats": "Word &lt;b&gt;", "/leaderboards": "festive"}
        seen = [text in site.http.get(path).text for path, text in pages.items()]
        [agreed] = {*seen, bool(ada.events()), bool(ada.my_badges().to_earn)}
        return agreed

    assert ada.site_stats() == []
    finish(ada, site.puzzle(), points=1, words_found=1200)
    assert not is_listed()
    site.clock.advance(days=1)
    finish(ada, site.puzzle(), points=1, words_found=4)
    assert is_listed()
    [event] = site.client().events()
    assert event.ends_at == dt.datetime(2025, 3, 13, 18, tzinfo=dt.UTC)
    assert [each.stable_id for each in event.leaderboards] == ["game-demo:festive"]
    assert (event.goal.formatted, event.goal.reached) == ("4 words", False)
    finish(ada, site.puzzle("other"), words_found=6)
    assert "Goal reached: 10 words!" in site.http.get("/").text
    site.clock.advance(hours=6)
    assert not is_listed()
    site.clock.advance(days=6, hours=12)
    assert ada.events()[0].goal.value == 0
    [total] = site.client().site_stats()
    assert (total.formatted, total.games) == ("1,210", ["demo", "other"])
    assert "<strong>1,210</strong> Words found" in site.http.get("/stats").text
