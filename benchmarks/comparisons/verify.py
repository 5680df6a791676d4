"""The time that `puzzlery verify` takes, from the command's start to its exit.

The release plays 16 simulated days of its six games through its own rules and commit, and wipes the
transient deeds of all but the last. Five of the games are refereed, and have four plays in five.
The checkout upgrades a copy, and each then verifies its own and must find no difference.
VERIFY_PLAYERS and VERIFY_DAYS set the size. The target is for a large site, so it is judged only
from 50,000 plays, where starting up matters little: try VERIFY_PLAYERS=8000, for about 100,000.
"""

import json
import os
import resource
import subprocess
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, NamedTuple

import asyncpg
from load import processor_seconds
from versions import Figure, Pair, Version

from puzzlery._base.settings import Settings
from puzzlery._features.operations.prepare import prepare_site

PLAYERS = os.environ.get("VERIFY_PLAYERS", "800")
DAYS = os.environ.get("VERIFY_DAYS", "16")
LEAST_SPEED_UP = 4
FEWEST_PLAYS_TO_JUDGE = 50_000
_HISTORY = Path(__file__).parents[1] / "played_history.py"


class Verified(NamedTuple):
    findings: dict[str, Any]
    seconds: float
    processor_seconds: float


async def _execute(url: str, *statements: str) -> None:
    connection = await asyncpg.connect(url)
    for statement in statements:
        await connection.execute(statement)
    await connection.close()


def _play_history(pair: Pair) -> None:
    url = pair.database_url(pair.release)
    subprocess.run([pair.release.python, _HISTORY, url, PLAYERS, DAYS], check=True)


def _verify(pair: Pair, version: Version) -> Verified:
    def spent() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return children.ru_utime + children.ru_stime + processor_seconds(pair.postgres_pid)

    command = [version.python, "-m", "puzzlery", "verify", "--json"]
    command += ["--database-url", pair.database_url(version)]
    before, began = spent(), time.perf_counter()
    run = subprocess.run(command, cwd=pair.scratch, stdout=subprocess.PIPE, text=True, check=False)
    seconds = time.perf_counter() - began
    if run.returncode:
        raise SystemExit(f"The {version.name} did not verify its site.\n{run.stdout[:2000]}")
    return Verified(json.loads(run.stdout), seconds, spent() - before)


def _refuse_less_checking(then: dict[str, Any], now: dict[str, Any]) -> None:
    for kind, count in then["checked"].items():
        if (checked := now["checked"].get(kind, 0)) < count:
            raise SystemExit(f"The checkout checked {checked:,} {kind}, and the release {count:,}.")


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    _play_history(pair)
    copy = "drop database checkout", "create database checkout template release"
    await _execute(pair.postgres_url, *copy)
    await prepare_site(Settings(database_url=pair.database_url(pair.checkout)))
    for version in pair.both:
        await _execute(pair.database_url(version), "vacuum analyze", "checkpoint")
    then, now = (_verify(pair, version) for version in pair.both)
    _refuse_less_checking(then.findings, now.findings)
    plays = now.findings["checked"]["plays"]
    wall = Figure(f"verify of {plays:,} simulated plays", then.seconds, now.seconds, "s")
    if plays >= FEWEST_PLAYS_TO_JUDGE:
        is_met = now.seconds * LEAST_SPEED_UP <= then.seconds
        wall = wall._replace(target=f"at most {1 / LEAST_SPEED_UP}", is_met=is_met)
    yield wall
    name = "verify, processor time with PostgreSQL's"
    yield Figure(name, then.processor_seconds, now.processor_seconds, "s")
