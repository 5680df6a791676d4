"""How long a large site of release 0.1 takes to upgrade, and that a kill midway loses nothing.

The site is simulated (see grown_site.py). `puzzlery serve` begins its upgrade, must answer `/live`
meanwhile, and gets SIGKILL halfway through the migrations. Every row must then be as it was. A
command then upgrades the site to the end, which is timed from its progress lines, and every row of
the tables that players would miss must again be as it was.
"""

import argparse
import asyncio
import json
import os
import re
import socket
import subprocess
import sys
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

import httpx
from grown_site import FEWEST_PLAYS, connected, copy_of_old_site
from simulated import scratch_postgres

from puzzlery._base.db.migrate import migration_files, tables_made_by

# An upgrade adds columns to these, but must change no value that they had.
UNCHANGED = (
    *("players", "tokens", "follows", "clubs", "club_members", "plays", "moves", "completions"),
    *("entries", "day_bests", "player_stats", "badges", "news", "transient_deeds"),
)
RENAMED = {"merged_through": "recomputed_through"}
_DATABASE = "upgrading"
_STEP = re.compile(r"Upgrade step (\d+) of \d+, at ([\d.]+) s: (.+)")
_END = re.compile(r"The database is upgraded, after ([\d.]+) s")
_ENV = {name: value for name, value in os.environ.items() if not name.startswith("PUZZLERY_")}

Columns = Mapping[str, list[str]]


async def columns_in(url: str) -> Columns:
    async with connected(url) as connection:
        rows = await connection.fetch(
            """
            select table_name, array_agg(column_name::text order by ordinal_position)
            from information_schema.columns
            join information_schema.tables using (table_schema, table_name)
            where table_schema = 'public' and table_type = 'BASE TABLE' group by 1
            """
        )
    return {row[0]: row[1] for row in rows}


async def digests(url: str, columns: Columns) -> dict[str, tuple[int, int]]:
    """Each table's number of rows, and the sum of their hashes."""
    found = {}
    async with connected(url) as connection:
        for table, names in columns.items():
            row = ", ".join(f'"{name}"' for name in names)
            query = f"select count(*), sum(hashtextextended(row({row})::text, 0)) from {table}"
            [(count, total)] = await connection.fetch(query)
            found[table] = count, total
    return found


async def queued_players(url: str) -> int:
    async with connected(url) as connection:
        return int(await connection.fetchval("select count(player_id) from recomputations"))


async def drop(server_url: str) -> None:
    async with connected(server_url) as server:
        await server.execute(f"drop database {_DATABASE} with (force)")


def puzzlery(url: str, *arguments: str) -> subprocess.Popen[str]:
    command = [sys.executable, "-m", "puzzlery", *arguments, "--database-url", url]
    return subprocess.Popen(
        command, env=_ENV, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def kill_halfway(url: str) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with (
        puzzlery(url, "serve", "--port", str(port)) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
    ):
        try:
            for line in server.stderr or ():
                if not (step := _STEP.match(json.loads(line)["message"])):
                    continue
                if [client.get(path).status_code for path in ("/live", "/health")] != [200, 503]:
                    raise SystemExit(f"The health checks were wrong during {step[3]}.")
                if int(step[1]) >= len(migration_files()) // 2:
                    print(f"Killed during {step[3]}, after {step[2]} s.", flush=True)
                    return
        finally:
            server.kill()
    raise SystemExit("The server ended before it could be killed.")


def time_upgrade(url: str) -> None:
    with puzzlery(url, "webhooks", "list") as command:
        output = command.communicate()[1]
    if command.returncode or not (end := _END.search(output)):
        raise SystemExit(f"The upgrade failed.\n{output}")
    steps = [(name, float(at)) for _, at, name in _STEP.findall(output)]
    for (name, began), (_, ended) in pairwise([*steps, ("", float(end[1]))]):
        print(f"{ended - began:7.1f} s  {name}")
    print(f"{end[1]:>7} s  in all", flush=True)


def expect_same(before: Mapping[str, object], after: Mapping[str, object], when: str) -> None:
    if changed := [table for table in after if after[table] != before[table]]:
        raise SystemExit(f"These tables differ {when}: {', '.join(changed)}.")
    print(f"All rows of {len(after)} tables are the same {when}.", flush=True)


def measure(server_url: str, plays: int) -> None:
    url = asyncio.run(copy_of_old_site(server_url, plays, _DATABASE))
    columns = asyncio.run(columns_in(url))
    before = asyncio.run(digests(url, columns))
    sizes = (
        f"{before[name][0]:,} {name}" for name in ("completions", "moves", "entries", "players")
    )
    print(f"A simulated site of release 0.1: {', '.join(sizes)}.", flush=True)

    kill_halfway(url)
    if asyncio.run(columns_in(url)) != columns or columns.keys() != tables_made_by([1]):
        raise SystemExit("The kill left other tables or columns than the release's.")
    expect_same(before, asyncio.run(digests(url, columns)), "after the kill")

    # The killed upgrade left dead rows and a warm cache, as it would for a host.
    time_upgrade(url)
    kept = {table: [RENAMED.get(name, name) for name in columns[table]] for table in UNCHANGED}
    expect_same(before, asyncio.run(digests(url, kept)), "after the upgrade")
    print(f"{asyncio.run(queued_players(url)):,} players wait to be recomputed in the background.")
    asyncio.run(drop(server_url))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=1_000_000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the site for the next run")
    options = parser.parse_args()
    if options.plays < FEWEST_PLAYS:
        parser.error(f"--plays must be at least {FEWEST_PLAYS}")
    with scratch_postgres(options.keep) as url:
        measure(url, options.plays)


if __name__ == "__main__":
    main()
