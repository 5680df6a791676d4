import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from puzzlery._base.db import monitor
from puzzlery._base.settings import Settings
from puzzlery._features.operations import day_change
from puzzlery._server import jobs
from support.cluster import replicated_postgres
from support.served import wait_until
from support.sites import ADMIN_TOKEN, Clock, board, finish, running, sql, write_content


@contextmanager
def wire_to(port):
    """A port that forwards to another, until `silent` is set. Then it loses every byte."""
    silent = threading.Event()

    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not silent.is_set():
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near = stack.enter_context(listener.accept()[0])
                if not silent.is_set():
                    far = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                    for ends in ((near, far), (far, near)):
                        threading.Thread(target=carry, args=ends, daemon=True).start()

    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        stack.callback(listener.shutdown, socket.SHUT_RDWR)
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1], silent


def test_a_silent_primary_gives_503_until_its_replica_is_promoted(tmp_path, monkeypatch):
    content = write_content(tmp_path, {"augmentations/demo.json": {"leaderboards": [board()]}})
    with replicated_postgres() as cluster, wire_to(cluster.primary.port) as (port, silent):
        url = cluster.url.replace(f":{cluster.primary.port},", f":{port},")
        url = url.replace("=primary", "=read-write")
        settings = Settings(database_url=url, content=content, admin_token=ADMIN_TOKEN)
        with running(settings, Clock()) as site:
            ada, bo, puzzle = site.player(), site.player(), site.puzzle()
            finish(ada, puzzle, points=1)
            cluster.wait_for_replica()
            monkeypatch.setattr(monitor, "TICK_SECONDS", 0.05)
            silent.set()
            with ThreadPoolExecutor(30) as threads:
                replies = list(threads.map(lambda _: site.api("GET", "/me", ada), range(30)))
            cookie = {"Cookie": f"puzzlery={ada.token}"}
            page = site.http.get("/", headers={"Accept": "text/html", **cookie})
            assert page.headers["content-type"].startswith("text/html")
            for reply in (*replies, page, site.http.get("/health")):
                assert (reply.status_code, reply.headers["retry-after"]) == (503, "1")
            assert site.http.get("/live", headers=cookie).status_code == 200
            admin = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
            assert site.http.get("/metrics", headers=admin).status_code == 200

            monkeypatch.undo()
            cluster.replica.promote()
            wait_until(site.is_up)
            assert finish(bo, puzzle, points=2).leaderboards[0].total == 2

            async def count_as_analyst(inner):
                async with inner.analysts_database.connection() as connection:
                    return await connection.fetchval("select count(*) from completions")

            assert site.run(count_as_analyst) == 2
            assert cluster.primary.sql("select count(*) from completions") == [(1,)]


def test_a_database_that_refuses_connections_or_writes_gives_503(start_site, postgres, caplog):
    site = start_site({})
    [(name,)] = site.sql("select current_database()::text")

    def alter(how):
        sql(postgres, f"alter database {name} {how}")
        ended = "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1"
        sql(postgres, ended, name)

    def join():
        return site.api("POST", "/players", json={}).status_code

    alter("allow_connections false")
    assert [join(), join(), join()] == [503] * 3
    logged = [each.message for each in caplog.records if "getting 503" in each.message]
    assert sum("not currently accepting connections" in each for each in logged) == 1
    alter("set default_transaction_read_only = on")
    sql(postgres, f"alter database {name} allow_connections true")
    assert join() == 503
    assert "in a read-only transaction (SQLSTATE 25006)" in caplog.text
    assert site.http.get("/health").status_code == 503
    # Only a new connection sees this.
    sql(postgres, f"alter database {name} reset default_transaction_read_only")
    wait_until(lambda: join() == 201)
    assert site.is_up()


def test_a_full_disk_is_logged_and_fails_the_health_check_until_there_is_room(start_site, caplog):
    """The disk is simulated: triggers raise the error that PostgreSQL raises for a full one."""
    site = start_site({})
    ada = site.player()
    complete = f"/plays/{ada.play(site.puzzle()).id}/complete"
    fail = "$$ begin raise disk_full using message = 'No space left on device'; end $$"
    for kind in ("trigger", "event_trigger"):
        site.sql(f"create function full_{kind}() returns {kind} language plpgsql as {fail}")
    site.sql("create trigger disk before insert on completions execute function full_trigger()")
    site.sql("create event trigger disk on ddl_command_end execute function full_event_trigger()")

    refusal = site.api("POST", complete, ada, json={"deeds": []})
    assert refusal.status_code == 503
    assert "No space" not in refusal.text
    assert "No space left on device (SQLSTATE 53100)" in caplog.text
    assert [site.http.get("/health").status_code for _ in range(2)] == [503, 503]
    assert site.api("GET", "/me", ada).status_code == 200

    site.sql("drop event trigger disk")
    site.sql("drop trigger disk on completions")
    assert site.is_up()
    assert site.api("POST", complete, ada, json={"deeds": []}).status_code == 200


def test_a_job_that_fails_is_started_again(start_site, monkeypatch):
    starts = []

    async def job(site):
        starts.append(site)
        if len(starts) < 3:
            raise RuntimeError
        await asyncio.Event().wait()

    monkeypatch.setattr(day_change, "catch_up", job)
    monkeypatch.setattr(day_change, "_LOOK_EVERY_SECONDS", 0)
    monkeypatch.setattr(jobs, "RETRY_SECONDS", 0.01)
    site = start_site({})
    wait_until(lambda: len(starts) == 3)
    assert site.is_up()
