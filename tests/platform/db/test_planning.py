"""Only the busy statements have planner switches, and those keep them on their indexes."""

import re
from contextlib import AsyncExitStack

from puzzlery._base.db import pool
from support.puzzles import slidefive
from support.sites import board, finish

SWITCHES = """
    select name from pg_settings
    where (name like 'enable_%' or name = 'plan_cache_mode') and setting <> boot_val
"""


def test_ordinary_statements_have_the_whole_planner(start_site):
    async def switches(inner):
        found = []
        for way in (inner.database.connection, inner.database.transaction, inner.database.snapshot):
            async with way() as connection:
                found += await connection.fetch(SWITCHES)
        return found

    site = start_site({})
    finish(site.player(), site.puzzle(), points=1)
    assert site.run(switches) == []


def test_busy_statements_that_were_planned_on_empty_tables_use_indexes(start_site):
    boards = [board(), board("day", valueExp="$today.games.demo.points + $player.streak")]
    site = start_site({"leaderboards": boards}, files={"augmentations/slidefive.json": {}})
    # Now the planner knows that the tables are empty, and would rather read them whole.
    site.sql("analyze")
    ada = site.player()
    finish(ada, site.puzzle(), points=1)
    moves = f"/plays/{ada.play(slidefive(site)).id}/moves"
    for index, word in enumerate(["sloth", "crate"]):
        move = {"index": index, "move": {"word": word}}
        assert site.api("POST", moves, ada, json=move).is_success
    for path in ("/leaderboards/game-demo:points", "/dailies/today"):
        assert site.api("GET", path, ada).is_success
    assert site.http.get("/", headers={"Authorization": f"Bearer {ada.token}"}).is_success

    async def kept_plans(inner):
        ours = """
            select name, cardinality(parameter_types) from pg_prepared_statements
            where generic_plans > 0 and statement !~ 'pg_catalog|pg_prepared|^explain'
        """
        lines = []
        async with AsyncExitStack() as stack:
            for _ in range(pool.BUSY_POOL_SIZE):
                connection = await stack.enter_async_context(inner.database.busy_connection())
                for name, count in await connection.fetch(ours):
                    arguments = f"({', '.join(['null'] * count)})" if count else ""
                    plan = await connection.fetch(f"explain execute {name}{arguments}")
                    lines += [line for (line,) in plan]
        return lines

    plans = site.run(kept_plans)
    for table in ("tokens", "plays", "moves", "puzzles", "entries"):
        assert [line for line in plans if "Index" in line and f" on {table} " in line], table
    # That index would find one play only by reading all of its player's.
    assert [line for line in plans if "plays_by_player" in line] == []
    # `$today` knows no game, so it would read through either index that has a date.
    assert [line for line in plans if re.search(r"completions_\w*date_idx", line)] == []
    read_whole = set(re.findall(r"Seq Scan on (\w+)", "\n".join(plans)))
    # These never hold more than one row.
    assert read_whole <= {"site", "planned_deploy", "clock_leap"}
