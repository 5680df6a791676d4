import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._catalog.webhooks import outbox, store
from puzzlery._features.operations import day_change
from puzzlery._features.publishing.webhooks import posting, sending, upkeep
from puzzlery.client import ApiError
from support.receiver import receiving
from support.served import wait_until
from support.sites import board, deeds, finish, leave_out_jobs, sql

PASSWORD = "correct horse battery"
CONFIG = {
    "leaderboards": [board()],
    "completionNotables": [{"notableName": "big", "valueExp": "points >= 10", "icon": "🐘"}],
}


@pytest.fixture
def receiver():
    with receiving() as receiver:
        yield receiver


@pytest.fixture
def site(start_site, monkeypatch, receiver, puzzlery):
    """It has a webhook, and sends only when the test says so."""
    leave_out_jobs(monkeypatch, "webhooks", "webhook backlog")
    site = start_site(CONFIG)
    receiver.join(puzzlery, site)
    return site


@pytest.fixture
def command(puzzlery, database_url):
    return lambda *words: puzzlery(*words, "--database-url", database_url)


def send(site):
    while site.run(sending.step):
        pass


def skip_waits(site):
    site.sql("update webhook_deliveries set due_at = now()")
    site.sql("update webhooks set rests_until = now()")


def queued(site):
    return [json.loads(each.body) for each in reversed(site.admin.deliveries().deliveries)]


def test_a_running_site_signs_and_sends_finishes_badges_and_new_days(
    start_site, receiver, puzzlery
):
    site = start_site(CONFIG)
    ada, puzzle, tomorrow = site.player(), site.puzzle(), site.puzzle(date="2025-03-13")
    finish(site.player(), puzzle, points=1)
    assert site.sql("select * from webhook_deliveries") == []
    site.run(day_change.catch_up)
    assert set(receiver.join(puzzlery, site)) == {"id", "secret"}
    site.sql("update players set outside_key = 'reader-7' where id = $1", ada.id)
    for _ in range(2):
        finish(ada, puzzle, points=12, best_word="ёж")
    site.clock.advance(days=1)
    for _ in range(2):
        site.run(day_change.catch_up)
    wait_until(lambda: len(site.admin.deliveries(status="delivered").deliveries) == 3)

    by_type = {message["type"]: message for message in receiver.messages()}
    play = {
        "playID": ada.play(puzzle).id,
        "playerID": ada.id,
        "outsideKey": "reader-7",
        "game": "demo",
        "date": "2025-03-12",
    }
    reported = {"points": 12, "bestWord": "ёж"}
    assert by_type["play.completed"]["data"] == {**play, "solved": True, "deeds": reported}
    assert by_type["play.completed"]["timestamp"].startswith("2025-03-12T12:00:00")
    badge = {"name": "big", "title": "Big", "icon": "🐘", "description": None, "tier": None}
    assert by_type["badge.earned"]["data"] == {**play, "badge": badge}
    assert by_type["day.started"] == {
        "type": "day.started",
        "timestamp": "2025-03-13T00:00:00Z",
        "data": {"date": "2025-03-13", "puzzles": [{"id": tomorrow, "game": "demo"}]},
    }
    assert len({each.id for each in receiver.received}) == len(queued(site)) == 3


def test_a_failed_message_keeps_its_id_backs_off_and_can_be_sent_again(site, receiver):
    finish(site.player(), site.puzzle(), points=1)
    waits = "select extract(epoch from due_at - attempted_at) from webhook_deliveries"
    for receiver.status, attempts, wait in ((500, 0, 2), (307, 1, 6), (404, 19, 6 * 3600)):
        site.sql("update webhook_deliveries set attempts = $1", attempts)
        skip_waits(site)
        site.run(sending.step)
        assert site.sql(waits) == [(wait,)]
    [failed] = site.admin.deliveries(status="failed").deliveries
    assert (failed.attempts, failed.outcome) == (20, "HTTP 404")
    assert [each.failing for each in site.admin.webhooks()] == [True]
    skip_waits(site)
    assert not site.run(sending.step)

    receiver.status = 200
    for _ in range(2):
        assert site.admin.resend_delivery(failed.id).status == "pending"
    send(site)
    assert [(each.path, each.id, each.body) for each in receiver.received] == 4 * [
        ("/hook", failed.message_id, failed.body.encode())
    ]
    assert [each.status for each in site.admin.deliveries().deliveries] == ["delivered"]
    assert [(each.failing, each.pending) for each in site.admin.webhooks()] == [(False, 0)]


def test_a_receiver_that_hangs_holds_up_no_play_and_is_then_tried_gently(
    site, receiver, monkeypatch
):
    puzzle = site.puzzle()
    finish(site.player(), puzzle, points=1)
    receiver.answering.clear()
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 100)
    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(site.run, sending.step)
        wait_until(lambda: receiver.received)
        assert finish(site.player(), puzzle, points=2).leaderboards[0].rank == 1
        assert not site.run(sending.step), "Another server leaves a leased webhook alone."
        assert not turn.done()
        receiver.status = 503
        receiver.answering.set()
    receiver.answering.clear()
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.05)
    skip_waits(site)
    site.run(sending.step)
    found = site.admin.deliveries().deliveries
    assert sum(each.attempts for each in found) == 2
    assert "No answer in 0.05 seconds" in [each.outcome for each in found]


def test_servers_share_the_work_and_take_over_from_one_that_died(site, receiver):
    puzzle = site.puzzle()
    for _ in range(3):
        finish(site.player(), puzzle, points=10)
    site.sql("update webhooks set leased_until = now() + '1 hour'")
    assert not site.run(sending.step)
    site.sql("update webhooks set leased_until = now()")

    async def at_once(served):
        await asyncio.gather(*(sending.step(served) for _ in range(4)))

    site.run(at_once)
    assert len({each.id for each in receiver.received}) == len(receiver.messages()) == 6


def test_only_live_plays_that_count_are_told(site, command, tmp_path):
    ada, puzzle = site.player(), site.puzzle()
    line = {"player": "x", "game": "demo", "date": "2025-03-01", "deeds": deeds(points=50)}
    (tmp_path / "plays.jsonl").write_text(json.dumps(line))
    assert "imported: 1" in command("import-plays", "plays.jsonl").stdout
    assert finish(site.admin, site.admin.play_in_staging(puzzle).id, points=50).kind == "staging"
    assert queued(site) == []

    site.clock.advance(days=3)
    long = [{"id": f"note{n}", "value": "x" * 1_000} for n in range(20)]
    finish(ada, puzzle, *long, points=1, solved=False)
    site.admin.void_play(ada.play(puzzle).id)
    [told] = [each["data"] for each in queued(site) if each["type"] != "day.started"]
    assert (told["date"], told["solved"], told["deeds"]) == ("2025-03-12", False, {"points": 1})
    assert command("verify").exit_code == 0


def test_a_merge_is_told_and_a_deletion_erases_the_guests_messages_too(site):
    account, guest, other, puzzle = site.player(), site.player(), site.player(), site.puzzle()
    account.create_account("ada", PASSWORD)
    for player in (other, guest):
        finish(player, puzzle, points=1)
    guest.sign_in("ada", PASSWORD)
    _, played, merged = queued(site)
    assert played["data"]["playerID"] == guest.id
    assert merged["data"] == {"guestID": guest.id, "playerID": account.id, "outsideKey": None}
    exported = site.api("GET", "/me/export", account).json()["webhookMessages"]
    assert [each["body"] for each in exported] == [played, merged]
    site.api("POST", "/me/deletion", account, json={"password": PASSWORD}).raise_for_status()
    assert [each["data"]["playerID"] for each in queued(site)] == [other.id]


def test_the_backlog_is_bounded_in_length_and_age(site, monkeypatch, command):
    monkeypatch.setattr(outbox, "MAX_PENDING", 55)
    monkeypatch.setattr(outbox, "MAX_DONE", 1)
    site.sql(
        """
        insert into webhook_deliveries (webhook_id, type, body, status, queued_at)
        select 1, 'x', n::text, case when n <= 60 then 'pending' else 'delivered' end,
            now() - case n when 60 then interval '8 days' else '0' end
        from generate_series(1, 63) n order by n.n
        """
    )
    site.run(upkeep.trim_backlog)
    first = site.admin.deliveries()
    rest = site.admin.deliveries(before=first.next)
    kept = [int(each.body) for each in first.deliveries + rest.deliveries]
    assert (kept, rest.next) == ([63, *range(59, 4, -1)], None)
    assert [(each.pending, each.dropped) for each in site.admin.webhooks()] == [(55, 5)]

    command("webhooks", "remove", 1)
    with pytest.raises(ApiError, match="no delivery"):
        site.admin.resend_delivery(first.deliveries[0].id)
    site.run(upkeep.trim_backlog)
    assert site.sql("select * from webhook_deliveries") == []


def test_410_and_a_restore_each_pause_a_webhook_until_it_is_resumed(
    site, receiver, command, puzzlery, postgres, database_url
):
    finish(site.player(), site.puzzle(), points=1)
    command("backup", "site.zip")
    copy = database_url.replace("/test_", "/copy_")
    sql(postgres, f"create database {copy.partition('?')[0].rpartition('/')[2]}")
    assert "webhooks resume 1" in puzzlery("restore", "site.zip", "--database-url", copy).stderr
    listed = puzzlery("webhooks", "list", "--database-url", copy).stdout
    assert "1 pending, 0 dropped, paused: The site was restored" in listed

    receiver.status = 410
    send(site)
    skip_waits(site)
    assert not site.run(sending.step)
    assert "410 Gone" in site.admin.webhooks()[0].paused_for
    receiver.status = 200
    command("webhooks", "resume", 1)
    send(site)
    assert len(receiver.messages()) == 2


def test_the_command_refuses_bad_addresses_and_admins_see_no_secret(
    site, receiver, command, puzzlery, monkeypatch
):
    for url in ("localhost/hook", "ftp://127.0.0.1/", "http://", "http://127.0.0.1:99999/"):
        assert "URL: give a whole address" in command("webhooks", "add", url).stderr
    assert "Webhook 1 has that address" in command("webhooks", "add", receiver.url).stderr
    assert "There is no webhook 9" in command("webhooks", "remove", 9).stderr
    receiver.join(puzzlery, site, "?key=hunter2")
    assert "2,000 characters" in command("webhooks", "add", receiver.url.ljust(2_001, "a")).stderr
    monkeypatch.setattr(store, "MAX_WEBHOOKS", 2)
    assert "may have 2 webhooks" in command("webhooks", "add", receiver.url + "/3").stderr
    listed = command("webhooks", "list", "--json").stdout
    assert [each["url"] for each in json.loads(listed)["webhooks"]] == [
        receiver.url,
        receiver.url + "?key=hunter2",
    ]
    finish(site.player(), site.puzzle(), points=1, note="<b>")
    bearer = {"Authorization": f"Bearer {site.admin.token}"}
    page = site.http.get("/studio/webhooks", headers=bearer).text
    assert page.count("Send again") == 2
    assert "&lt;b&gt;" in page
    assert "hunter2" not in page + str(site.admin.webhooks())
    assert receiver.secret not in page + listed
