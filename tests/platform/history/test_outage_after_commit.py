"""A merge and a void cannot be sent again, so once they have committed they must be answered."""

from puzzlery._base.errors import DatabaseUnavailableError
from puzzlery._history import kept_values, merging, recomputing
from support.history import assert_all_verified, settle
from support.sites import board, finish


def test_the_reply_is_sent_and_the_rest_is_left_to_the_background(start_site, monkeypatch, caplog):
    site = start_site({"leaderboards": [board()]})
    ada, guest, puzzle = site.player("Ada"), site.player(), site.puzzle()
    finish(guest, puzzle, points=5)

    async def away(*_):
        raise DatabaseUnavailableError("the test says so.")

    with monkeypatch.context() as outage:
        outage.setattr(recomputing, "work_through", away)
        outage.setattr(merging, "latest_merge", away)
        outage.setattr(kept_values, "kept_by", away)
        assert guest.use_code(ada.device_code().code).id == guest.me().id == ada.id
        assert site.admin.void_play(ada.play(puzzle).id).pending
    assert [record.message for record in caplog.records if record.exc_info] == []
    settle(site)
    assert site.admin.leaderboard("game-demo:points").entries == []
    assert_all_verified(site)
