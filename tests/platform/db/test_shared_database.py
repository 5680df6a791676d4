"""A database that somebody else set up."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.sites import board, deeds, sql

TABLES = "select tablename from pg_tables where schemaname = 'public'"


def refusal(puzzlery, url):
    result = puzzlery("pull", "content", "--database-url", url)
    assert result.exit_code == 1
    [line] = result.output.splitlines()
    return line


@pytest.mark.parametrize(
    ("theirs", "cause"),
    [
        ("create schema analytics", 'schema "analytics" already exists'),
        ("create schema expr", 'schema "expr" already exists'),
        ("create table players ()", 'relation "players" already exists'),
        ("create table migrations (id serial, batch integer)", "table named migrations"),
        ("drop schema public", "nowhere to go"),
    ],
)
def test_a_name_that_is_taken_is_explained_and_nothing_changes(
    theirs, cause, database_url, puzzlery
):
    sql(database_url, theirs)
    before = sql(database_url, TABLES)
    assert cause in refusal(puzzlery, database_url)
    assert sql(database_url, TABLES) == before


def test_a_role_that_lacks_a_privilege_is_told_which(database_url, puzzlery):
    [(name,)] = sql(database_url, "select current_database()::text")
    role = f"role_of_{name}"
    url = database_url.replace("puzzlery@", f"{role}@")
    sql(database_url, f"create role {role} login")
    assert "permission denied for schema public" in refusal(puzzlery, url)
    sql(database_url, f"grant create on schema public to {role}")
    line = refusal(puzzlery, url)
    assert f"permission denied for database {name}" in line
    assert "ALTER DATABASE" in line
    assert sql(database_url, TABLES) == []
    sql(database_url, f"revoke create on schema public from {role}")
    sql(database_url, f"alter database {name} owner to {role}")
    assert puzzlery("pull", "content", "--database-url", url).exit_code == 0


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_completions_at_one_moment_succeed_whatever_the_default_isolation(
    level, start_site, database_url
):
    [(name,)] = sql(database_url, "select current_database()::text")
    sql(database_url, f"alter database {name} set default_transaction_isolation = '{level}'")
    site = start_site({"leaderboards": [board()]})
    puzzle, players = site.puzzle(), [site.player() for _ in range(40)]
    plays = [(player, f"/plays/{player.play(puzzle).id}/complete") for player in players]

    def complete(play):
        return site.api("POST", play[1], play[0], json={"deeds": deeds(points=1)}).status_code

    with ThreadPoolExecutor(40) as threads:
        assert list(threads.map(complete, plays)) == [200] * 40
    assert site.admin.leaderboard("game-demo:points").total == 40
