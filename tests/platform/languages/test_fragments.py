"""A cached part of a page is never shown to a reader for whom it would differ."""

import json

from puzzlery._base.web import fragments
from support.sites import board, finish


def config(russian):
    return {"game": {"displayName": {"en": "Frogs", "ru": russian}}, "leaderboards": [board()]}


def test_a_card_follows_its_reader_s_language_result_and_each_deploy(start_site):
    def today(player, language="en"):
        headers = {"Authorization": f"Bearer {player.token}", "Accept-Language": language}
        return site.http.get("/", headers=headers).text

    site = start_site(config("Лягушки"))
    puzzle, ada, bob = site.puzzle(), site.player(), site.player()
    assert "Лягушки" not in today(ada)
    assert "Лягушки" in today(ada, "ru")
    finish(ada, puzzle, points=701)
    finish(bob, puzzle, points=702)
    assert "<dd>701</dd>" in today(ada)
    assert "<dd>702</dd>" in today(bob)
    assert "<dd>701</dd>" not in today(bob)
    site.admin.save_file("augmentations/demo.json", json.dumps(config("Жабы")))
    site.admin.deploy()
    assert "Жабы" in today(ada, "ru")


def test_made_up_addresses_cannot_grow_the_cache(start_site, monkeypatch):
    monkeypatch.setattr(fragments, "MAX_CACHED_BYTES", 20_000)
    site = start_site({})
    for number in range(20):
        assert f'value="/?n={number}"' in site.http.get(f"/?n={number}").text
    cache = fragments._caches[site.app.state.site.revisions.last_production.identity]
    assert 0 < sum(map(len, cache.values())) < 20_000
