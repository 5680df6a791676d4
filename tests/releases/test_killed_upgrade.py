"""An upgrade that is killed midway loses nothing, and the next start finishes it."""

import asyncio
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import asyncpg
import httpx

from puzzlery._base.db.migrate import migration_files, tables_made_by
from puzzlery._base.db.pool import open_database
from puzzlery._features.operations.archive import Backup
from puzzlery._features.operations.restore import load_backup
from support.held_site import SHIFTED, HeldSite
from support.releases import RELEASES
from support.served import environment, launched, wait_until
from support.sites import in_own_thread, sql

FIRST = RELEASES[0]
LOCKS = (
    "select from pg_locks join pg_database d on d.oid = database where datname = current_database()"
)
COLUMNS = """
    select table_schema, table_name, column_name from information_schema.columns
    where table_schema in ('public', 'analytics') order by 1, 2, 3
"""


async def load_as_stored(url):
    with ExitStack() as stack:
        backup = Backup(FIRST / "backup.zip", stack, sorted(migration_files()))
        async with open_database(url) as database, database.transaction() as connection:
            await load_backup(connection, backup)


def everything(url):
    digests = " union all ".join(
        f"select '{name}', md5(string_agg(t::text, '' order by t::text)) from {name} t"
        for name in tables_made_by([1])
    )
    return dict(sql(url, digests)), sql(url, COLUMNS)


@contextmanager
def holding(url, table, mode):
    """An upgrade stands still at its first statement that needs more of this table."""
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:

        def run(work):
            return thread.submit(loop.run_until_complete, work).result()

        connection = run(asyncpg.connect(url))
        try:
            run(connection.execute(f"begin; lock {table} in {mode} mode"))
            yield lambda: sql(url, f"{LOCKS} and not granted and relation = '{table}'::regclass")
        finally:
            run(connection.close())


def test_an_upgrade_that_is_killed_midway_loses_nothing(database_url, tmp_path):
    site = HeldSite(FIRST, database_url, tmp_path)
    in_own_thread(load_as_stored(database_url))
    before = everything(database_url)

    # Every command upgrades. By these points it has dropped a table, and then rewritten rows.
    for table, mode, step in (
        ("news", "access exclusive", "0004_history"),
        ("moves", "access share", "0013_teams"),
    ):
        with (
            holding(database_url, table, mode) as is_reached,
            subprocess.Popen(
                [*SHIFTED, "webhooks", "list"],
                env=environment(site.env),
                stderr=subprocess.PIPE,
                text=True,
            ) as command,
        ):
            try:
                wait_until(is_reached)
            finally:
                command.kill()
            assert command.stderr.read().endswith(f" s: {step}\n")
        wait_until(lambda: not sql(database_url, f"{LOCKS} and locktype = 'advisory'"))
        assert everything(database_url) == before

    with ExitStack() as stack:
        # Only the last step needs this lock, when every migration has run.
        with holding(database_url, "saved_queries", "share") as is_reached:
            with launched(env=site.env, command=SHIFTED) as killed:
                killed.wait_for(is_reached)
                killed.process.kill()
            assert json.loads(killed.output.splitlines()[-1])["message"].endswith(": statistics")

            # PostgreSQL has not yet noticed the kill.
            server = stack.enter_context(launched(env=site.env, command=SHIFTED))
            server.wait_for(lambda: "waiting for another upgrade to end" in server.output)
            site.http = http = stack.enter_context(
                httpx.Client(base_url=server.url, timeout=60, trust_env=False)
            )
            assert http.get("/live").text == "alive\n"
            assert http.get("/health").status_code == 503
            move = http.post("/api/v1/plays/1/moves", json={"index": 0})
            assert (move.status_code, move.headers["Retry-After"]) == (503, "5")
            assert move.json()["detail"] == "The site's database is being upgraded."
            page = http.get("/", headers={"Accept": "text/html", "Accept-Language": "ru"})
            assert page.headers["Content-Type"] == "text/html; charset=utf-8"
            assert "<main>Сайт обновляется." in page.text
            assert "width=device-width" in page.text

        server.wait_for(server.is_healthy)
        assert "The database is upgraded, after" in server.output
        for query, rows in site.manifest["views"].items():
            assert [list(row) for row in sql(database_url, query)] == rows, query
        site.expect_replies(site.manifest["stored"])

    assert site.verify()["plays"] > 0
