"""A site whose every connection goes through PgBouncer."""

import io
import itertools
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlery._base.settings import Settings
from support.cluster import lone_postgres
from support.crosswords import PETS
from support.pgbouncer import PGBOUNCER, pooler_for
from support.puzzles import slidefive
from support.served import PUZZLERY
from support.sites import ADMIN_TOKEN, Clock, board, finish, running, sql, write_content

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="needs PgBouncer")

CONTENT = {
    "augmentations/demo.json": {"leaderboards": [board()]},
    "augmentations/crossword.json": {"refereed": True},
    "augmentations/slidefive.json": {},
}
# Fewer server connections than the site has, so that transactions really do share them.
MODES = [("session", 20, ""), ("transaction", 2, "?pgbouncer=true")]
_numbers = itertools.count()


@pytest.fixture(scope="module")
def server():
    with lone_postgres() as node:
        yield node


def new_database(server):
    name = f"site_{next(_numbers)}"
    server.sql(f"create database {name}")
    return server.url.removesuffix("postgres") + name


def share_a_grid(site, members):
    """More members wait for news than the pooler has server connections."""
    team = members[0].start_team(
        site.admin.add_puzzle("crossword", PETS, "today").id, unranked=True
    )
    play_id = members[0].play(team.id).id
    for member in members:
        member.join_team(team.invitation, unranked=True)
        member.show_cursor(play_id, {"cell": [0, 0]})
    with ThreadPoolExecutor(3) as threads:
        waiting = [
            threads.submit(each.team_news, play_id, after=each.team_news(play_id).version)
            for each in members[1:]
        ]
        members[0].move(play_id, 0, {"letters": [[0, 0, "C"]]})
    assert [news.result().view["grid"][0][0]["letter"] for news in waiting] == ["C"] * 3


@pytest.mark.parametrize(("mode", "pool_size", "setting"), MODES)
def test_a_site_is_played_queried_verified_and_restored(
    server, mode, pool_size, setting, tmp_path, puzzlery
):
    content = write_content(tmp_path / "content", CONTENT)
    with pooler_for(new_database(server), mode, pool_size) as pooled:
        url = pooled + setting
        settings = Settings(
            database_url=url, content=content, admin_token=ADMIN_TOKEN, rate_limits=False
        )
        with running(settings, Clock()) as site:
            puzzle, players = site.puzzle(), [site.player() for _ in range(20)]
            with ThreadPoolExecutor(20) as threads:
                list(threads.map(lambda each: finish(each, puzzle, points=each.id), players))
            ada = players[-1]
            assert ada.leaderboard("game-demo:points").me.rank == 1
            assert ada.move(ada.play(slidefive(site)).id, 0, {"word": "sloth"}).status == "playing"
            share_a_grid(site, players[:4])
            for path in ("/", "/profile", "/leaderboards", "/friends", "/studio", "/analytics"):
                headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
                assert site.http.get(path, headers=headers, follow_redirects=True).is_success, path
            site.admin.export_completions(file := io.BytesIO(), "demo", "today", "today")
            assert len(file.getvalue().splitlines()) == 21
            # Each new process gives its cursors the same names.
            for _ in range(2):
                command = [*PUZZLERY, "verify", "--database-url", url]
                verified = subprocess.run(command, capture_output=True, text=True, check=False)
                assert verified.returncode == 0, verified.stdout + verified.stderr
            assert (
                "This run changed 2"
                in puzzlery("export", "--lake", "lake", "--database-url", url).output
            )
            assert "Saved" in puzzlery("backup", "site.zip", "--database-url", url).output
        # No setting of ours has stayed on a server connection, for the pooler's next client.
        assert (
            sql(
                pooled,
                "select name from pg_settings where source = 'session'"
                " and name not in ('application_name', 'client_encoding', 'jit')",
            )
            == []
        )

    with pooler_for(direct := new_database(server), mode, pool_size) as pooled:
        assert (
            "Restored" in puzzlery("restore", "site.zip", "--database-url", pooled + setting).output
        )
    assert sql(direct, "select count(*) from completions") == [(20,)]
    assert sql(direct, "select count(*), count(cursor) from team_members") == [(4, 4)]


def test_transaction_mode_names_the_defaults_that_must_change(server, puzzlery):
    url = new_database(server)
    name = url.rpartition("/")[2]
    server.sql(f"alter database {name} set default_transaction_isolation = serializable")
    server.sql(f"alter database {name} set synchronous_commit = off")
    with pooler_for(url, "transaction", 2) as pooled:
        output = puzzlery("pull", "content", "--database-url", f"{pooled}?pgbouncer=true").output
    assert "ALTER ROLE puzzlery SET default_transaction_isolation = 'read committed'" in output
    assert "ALTER ROLE puzzlery SET synchronous_commit = 'on'" in output


def test_transaction_mode_without_the_setting_names_it(server):
    with pooler_for(new_database(server), "transaction", 1) as pooled:
        command = [*PUZZLERY, "token", "1", "--database-url", pooled]
        runs = [subprocess.run(command, capture_output=True, text=True, check=False) for _ in "12"]
    assert "add pgbouncer=true" in runs[-1].stderr
