"""The set-up of docs/hosts/scaling.md. It is one test, so that a parallel run starts it once."""

import csv
import datetime as dt
import itertools
import json
import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager

import httpx
import pytest

from puzzlery._catalog.hosted.sources import MAX_BYTES
from puzzlery._features.accounts.accounts import TRIES_AT_HANDLE
from puzzlery._features.accounts.sessions import CODE_TRIES
from support.builds import toy
from support.fleet import running_fleet
from support.nginx import NGINX, OPENSSL
from support.served import PATIENCE_SECONDS, wait_until
from support.sites import board, deeds

pytestmark = pytest.mark.skipif(not (NGINX and OPENSSL), reason="nginx or openssl is not installed")

PASSWORD = "a long enough password"
DEMO = "/studio/files/augmentations/demo.json"
TOTAL = {"stableID": "total", "deedID": "points"}


def demo(name, **sections):
    return {"game": {"displayName": name}, "integrations": {"leaderboards": [board()], **sections}}


def test_three_servers_behind_nginx_are_one_site(tmp_path):
    files = {
        "augmentations/demo.json": demo("First"),
        "augmentations/wardle.json": {"game": {"displayName": "Wardle"}},
    }
    with running_fleet(tmp_path, files) as fleet:
        assert sum("so one was started" in server.output for server in fleet.servers) == 1
        for check in (
            a_refereed_game_plays_through,
            a_deploy_reaches_all_within_a_second,
            a_secure_cookie_works_everywhere_until_its_sign_out,
            throttles_count_together_by_the_real_address,
            the_day_changes_once,
            a_large_game_is_uploaded_and_served_for_the_public_host,
            servers_restart_in_turn_and_no_request_fails,
            a_backfill_counts_each_play_once,
            analytics_and_exports_read_the_replica,
            all_follow_a_promoted_replica,
            a_crash_passes_on_a_players_write_but_not_a_designers,
        ):
            check(fleet)
        assert [server.output for server in fleet.servers if "Traceback" in server.output] == []


def logged_routes(fleet):
    """A request is logged just after its reply."""
    wait_until(lambda: len(fleet.proxy.routes()) == len(fleet.proxied))
    return fleet.proxy.routes()


@contextmanager
def meeting_each_in_turn(fleet):
    """By nginx's own log, each request inside meets neither of the last two servers."""
    before = len(logged_routes(fleet))
    yield
    met = [port for [port] in logged_routes(fleet)[before:]]
    assert len(met) >= 3
    for turn in zip(met, met[1:], met[2:], strict=False):
        assert sorted(turn) == sorted(fleet.ports)


def from_each(fleet, request):
    with meeting_each_in_turn(fleet):
        return [request() for _ in range(3)]


def demo_names(fleet):
    dailies = from_each(fleet, lambda: fleet.admin.ask("GET", "/dailies/today"))
    return [p["displayName"] for daily in dailies for p in daily["puzzles"] if p["game"] == "demo"]


def add_demo_puzzle(fleet, date):
    fleet.admin.ask("POST", f"/admin/puzzles?game=demo&date={date}", content="body\n")


def answer(fleet):
    query = "select targets[1] from puzzles where game = 'wardle' and date = $1"
    [(word,)] = fleet.database.primary.sql(query, fleet.today)
    return word.lower()


def play_wardle(player, answer, *, sends=1):
    """Guess wrong twice and then right, unless the computer gets there first."""
    play = player.start("wardle")
    for index, word in enumerate(("fjord", "glyph", answer)):
        move = {"index": index, "move": {"word": word}}
        first, *repeats = [player.ask("POST", f"{play}/moves", move) for _ in range(sends)]
        assert repeats == [first] * len(repeats)
        if first["status"] == "complete":
            return
    pytest.fail("The answer did not end the game.")


def a_refereed_game_plays_through(fleet):
    player = fleet.visitor()
    with meeting_each_in_turn(fleet):
        player.join()
        play_wardle(player, answer(fleet), sends=2)
    stats = from_each(fleet, lambda: player.ask("GET", "/me/stats/wardle"))
    assert [each["played"] for each in stats] == [1, 1, 1]


def a_deploy_reaches_all_within_a_second(fleet):
    add_demo_puzzle(fleet, fleet.today)
    fleet.admin.ask("PUT", DEMO, content=json.dumps(demo("Second")))
    # Whatever a server caches is fresh when the deploy comes.
    wait_until(lambda: demo_names(fleet) == ["First"] * 3)
    fleet.admin.ask("POST", "/studio/deploy", {})
    time.sleep(0.95)
    assert demo_names(fleet) == ["Second"] * 3


def a_secure_cookie_works_everywhere_until_its_sign_out(fleet):
    moved = httpx.get(f"{fleet.proxy.plain_url}/account", trust_env=False, verify=False)
    assert moved.headers["location"] == "https://127.0.0.1/account"
    phone, laptop = fleet.visitor(), fleet.visitor()
    phone.join()
    phone.ask("POST", "/me/account", {"handle": "ada", "password": PASSWORD})
    token = laptop.ask("POST", "/sessions", {"handle": "ada", "password": PASSWORD})["token"]
    browser = {"Cookie": f"puzzlery={token}", "Origin": fleet.proxy.url}
    page = {**browser, "Accept": "text/html", "X-Forwarded-Proto": "http"}
    for reply in from_each(fleet, lambda: laptop.get("/", headers=page)):
        assert "Secure" in reply.headers["set-cookie"].split("; ")

    for caller, headers in ((laptop, browser), (phone, {})):

        def status(caller=caller, headers=headers):
            return caller.get("/api/v1/me", headers=headers).status_code

        assert from_each(fleet, status) == [200] * 3
        caller.ask("DELETE", "/me/session", headers=headers)
        assert from_each(fleet, status) == [401] * 3


def throttles_count_together_by_the_real_address(fleet):
    guesser, neighbour = fleet.visitor("127.0.0.2"), fleet.visitor("127.0.0.3")

    def tries(limit, path, body):
        with meeting_each_in_turn(fleet):
            statuses = [
                guesser.post(
                    path, json=body, headers={"X-Forwarded-For": f"192.0.2.{n}"}
                ).status_code
                for n in range(limit.attempts + 3)
            ]
        assert statuses == [403] * limit.attempts + [429] * 3

    code, path = {"code": "wrong"}, "/api/v1/sessions/code"
    tries(TRIES_AT_HANDLE, "/api/v1/sessions", {"handle": "ada", "password": "not the password"})
    tries(CODE_TRIES, path, code)
    assert neighbour.post(path, json=code).status_code == 403
    # Nor does a server believe the header from anyone but the proxy.
    direct = fleet.servers[0].url + path
    assert (
        guesser.post(direct, json=code, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    )


def the_day_changes_once(fleet):
    tomorrow, sql = fleet.today + dt.timedelta(days=1), fleet.database.primary.sql
    add_demo_puzzle(fleet, tomorrow)
    fleet.admin.ask("PUT", DEMO, content=json.dumps(demo("Third")))
    fleet.admin.ask("POST", "/studio/deploy", {"date": str(tomorrow), "message": "Planned"})
    assert demo_names(fleet) == ["Second"] * 3

    fleet.begin_day(tomorrow)
    with ThreadPoolExecutor(9) as crowd:
        dailies = list(crowd.map(lambda _: fleet.admin.ask("GET", "/dailies/today"), range(9)))
    assert dailies == [dailies[0]] * 9
    assert dailies[0]["date"] == str(tomorrow)
    assert sorted(puzzle["displayName"] for puzzle in dailies[0]["puzzles"]) == ["Third", "Wardle"]
    assert sql("select count(*) from puzzles where date = $1", tomorrow) == [(2,)]
    assert sql("select count(*) from deploys where message = 'Planned'") == [(1,)]
    assert sql("table planned_deploy") == []


def a_large_game_is_uploaded_and_served_for_the_public_host(fleet):
    music = random.Random(1).randbytes(5 * 1024 * 1024)
    added = fleet.admin.ask("POST", "/studio/games", content=toy(files={"dist/music.mp3": music}))
    folder = f"/builds/{added['build']}/"
    for page in from_each(fleet, lambda: fleet.admin.get(f"{folder}index.html")):
        assert f" {fleet.proxy.url}{folder} " in page.headers["content-security-policy"]
    assert fleet.admin.get(f"{folder}music.mp3").content == music
    # These are refused unread, while nginx is still sending.
    for caller, size, status in ((fleet.admin, MAX_BYTES + 1, 413), (fleet.visitor(), 2**23, 401)):
        refusal = caller.post("/api/v1/studio/games", content=bytes(size))
        assert refusal.status_code == status, fleet.proxy.errors
        assert refusal.json()["status"] == status


def servers_restart_in_turn_and_no_request_fails(fleet):
    stop, all_running = threading.Event(), threading.Event()
    addresses, word = itertools.count(), answer(fleet)

    def play_on():
        finished = []
        while not stop.is_set():
            # Each from an address of their own, as the limit on new guests is in force.
            address = "127.1.{}.{}".format(*divmod(next(addresses) + 1, 256))
            with closing(fleet.visitor(address)) as player:
                guest = player.join()
                player.ask("POST", "/clubs", {"name": "Us"})
                play_wardle(player, word)
                player.ask("POST", f"{player.start('demo')}/complete", {"deeds": deeds(points=3)})
                player.ask("GET", "/leaderboards/game-demo:points?around=me")
                assert player.get("/").status_code == 200
            finished.append(guest["id"])
            # On two cores, the full load would make a server's start take most of the test.
            all_running.wait(1.5)
        return finished

    sql = fleet.database.primary.sql
    [(last_before,)] = sql("select max(id) from players")
    with ThreadPoolExecutor(4) as crowd:
        players = [crowd.submit(play_on) for _ in range(4)]

        def wait_until_busy(port):
            since, deadline = len(fleet.proxy.routes()), time.monotonic() + PATIENCE_SECONDS
            while fleet.proxy.routes()[since:].count([port]) < 5:
                assert time.monotonic() < deadline
                # A player ends early only by failing, which `result` raises.
                for player in wait(players, 0.05).done:
                    player.result()

        try:
            all_running.set()
            wait_until_busy(fleet.ports[0])
            for place, server in enumerate(fleet.servers):
                server.process.terminate()
                assert server.exit_code() == 0
                assert "Traceback" not in server.output
                all_running.clear()
                fleet.start_again(place)
                all_running.set()
                wait_until_busy(server.port)
        finally:
            stop.set()
    finished = sorted(id for player in players for id in player.result())

    passed_over = {route[0] for route in fleet.proxy.routes() if len(route) > 1}
    assert passed_over == set(fleet.ports)
    # No write was lost, and none was made twice.
    made = """
        select id, (select count(*) from club_members where player_id = p.id),
               (select count(*) from completions where player_id = p.id)
        from players p where id > $1 order by id
    """
    assert sql(made, last_before) == [(id, 1, 2) for id in finished]


def a_backfill_counts_each_play_once(fleet):
    sql = fleet.database.primary.sql
    [(puzzle, plays)] = sql(
        "select puzzle_id, count(*) from completions where game = 'demo' group by 1"
    )
    fleet.admin.ask("PUT", DEMO, content=json.dumps(demo("Third", puzzleAggregateStats=[TOTAL])))
    fleet.admin.ask("POST", "/studio/deploy", {})
    time.sleep(1)
    request = {"game": "demo", "stableID": "total"}
    job = fleet.admin.ask("POST", "/studio/backfills", request)["id"]
    wait_until(lambda: fleet.admin.ask("GET", f"/studio/backfills/{job}")["status"] != "running")
    assert sql("select error, handled from backfills") == [(None, plays)]
    stats = from_each(fleet, lambda: fleet.admin.ask("GET", f"/puzzles/{puzzle}/stats"))
    assert [each["stats"]["total"] for each in stats] == [3 * plays] * 3


def analytics_and_exports_read_the_replica(fleet):
    database, day = fleet.database, str(fleet.today)
    query = {"game": "demo", "from": day, "to": day, "measures": {"plays": "count()"}}

    def counts():
        results = from_each(fleet, lambda: fleet.admin.ask("POST", "/analytics/query", query))
        return [row["plays"] for result in results for row in result["rows"]]

    [(plays,)] = database.primary.sql("select count(*) from completions where game = 'demo'")
    database.wait_for_replica()
    database.replica.sql("select pg_wal_replay_pause()")
    wait_until(
        lambda: database.replica.sql("select pg_get_wal_replay_pause_state()") == [("paused",)]
    )
    player = fleet.visitor()
    player.join()
    player.ask("POST", f"{player.start('demo')}/complete", {"deeds": deeds(points=3)})
    assert counts() == [plays] * 3
    database.replica.sql("select pg_wal_replay_resume()")
    database.wait_for_replica()
    assert counts() == [plays + 1] * 3

    with fleet.admin.stream("GET", "/api/v1/analytics/completions?game=demo") as export:
        assert export.headers["transfer-encoding"] == "chunked"
        rows = list(csv.DictReader(export.iter_lines()))
    assert len(rows) == plays + 1


def all_follow_a_promoted_replica(fleet):
    player = fleet.visitor()
    player.join()
    play_wardle(player, answer(fleet))
    fleet.database.fail_over()
    for server in fleet.servers:
        server.wait_for(server.is_healthy)
    stats = from_each(fleet, lambda: player.ask("GET", "/me/stats/wardle"))
    assert [each["played"] for each in stats] == [1, 1, 1]
    from_each(fleet, player.join)
    exports = from_each(fleet, lambda: fleet.admin.get("/api/v1/analytics/completions"))
    assert [export.status_code for export in exports] == [200] * 3


def a_crash_passes_on_a_players_write_but_not_a_designers(fleet):
    group, sent = fleet.servers[0].process.pid, []
    os.killpg(group, signal.SIGSTOP)
    with ThreadPoolExecutor(6) as crowd:
        try:
            for path in ("/api/v1/players", "/api/v1/studio/deploy"):
                three = [crowd.submit(fleet.admin.post, path, json={}) for _ in range(3)]
                sent.append(three)
                # The third is held by the frozen server.
                wait_until(lambda three=three: sum(each.done() for each in three) == 2)
                time.sleep(0.2)
        finally:
            os.killpg(group, signal.SIGKILL)
    statuses = [sorted(each.result().status_code for each in three) for three in sent]
    assert statuses == [[201, 201, 201], [200, 200, 502]]
