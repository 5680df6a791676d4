"""The disk that is kept for a six-guess play of Slidefive.

Simulated players solve each day's puzzle through the API, under each version's own built-in content
and a clock that is moved on. The figure is a week's growth of the tables, with their indexes and
TOAST, after a plain vacuum, divided by that week's plays. The players join and play on the Sunday
before, so their accounts and the rows that each has only once are not counted, but their entries on
the week's boards, their news and any new badges are. Transient deeds, which are wiped as their day
closes, are left out, and so are the tables that grow by the day however many play, such as puzzles.
"""

import datetime as dt
import os
import random
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any

import asyncpg
import httpx
from load import serving
from speed import GAMES
from versions import ADMIN_TOKEN, Figure, Pair, Version

PLAYERS, AT_ONCE, DAYS = 160, 10, 7
SUNDAY = dt.datetime(2027, 2, 14, 9, tzinfo=dt.UTC)
MOST_BYTES = 1_500
BODY = GAMES["slidefive"][0]
MISSES, ANSWER = GAMES["slidefive"][1].split(), "crane"
BY_THE_DAY = {
    "puzzles",
    "blobs",
    "boards",
    "deed_names",
    "game_days",
    "site_stat_checkpoints",
    "changed_days",
    "clean_up",
    "skips",
}
PARTS = {
    "the completion": {"completions", "receipt_templates"},
    "the moves": {"moves"},
    "the play": {"plays"},
    "the boards": {"entries", "day_bests", "rank_ranges"},
}

_SIZES = "select relname, pg_total_relation_size(relid) from pg_stat_user_tables"


class Simulation:
    """One version's site, and the same players' days on it."""

    def __init__(self, pair: Pair, version: Version) -> None:
        self._version = version
        self._url = pair.database_url(version)
        self._shift = pair.scratch / "clock-shift"
        self._ahead = 0.0
        self._random = random.Random(0)
        self._tokens: list[str] = []

    async def growth(self) -> Counter[str]:
        """Bytes, by table."""
        connection = await asyncpg.connect(self._url)
        sizes = []
        with self._serving() as client:
            for day in range(1 + DAYS):
                self._set_clock(SUNDAY + dt.timedelta(days=day))
                self._play_day(client)
                # As autovacuum would, on a site that had a whole day for it.
                await connection.execute("vacuum")
                sizes.append(Counter({row[0]: row[1] for row in await connection.fetch(_SIZES)}))
        solved = await connection.fetchval(
            "select count(*) from completions"
            " where kind = 'daily' and solved and deeds -> 'moves' = '6'"
            " and (deeds -> 'time')::float8 > 30"
        )
        await connection.close()
        if solved != PLAYERS * len(sizes):
            raise SystemExit(f"The {self._version.name} has {solved} such plays, which is wrong.")
        sizes[-1].subtract(sizes[0])
        return sizes[-1]

    @contextmanager
    def _serving(self) -> Iterator[httpx.Client]:
        self._set_clock(SUNDAY)
        os.environ["CLOCK_SHIFT"] = str(self._shift)
        flags = ["--database-url", self._url, "--content", self._version.folder]
        flags += ["--rate-limits", "off", "--admin-token", ADMIN_TOKEN, "--workers", "1"]
        with (
            serving("shifted", "serve", *flags, python=self._version.python) as server,
            httpx.Client(base_url=f"{server.url}/api/v1", timeout=60, trust_env=False) as client,
        ):
            yield client

    def _set_clock(self, moment: dt.datetime) -> None:
        self._ahead = (moment - dt.datetime.now(dt.UTC)).total_seconds()
        self._wait(0)

    def _wait(self, seconds: float) -> None:
        self._ahead += seconds
        # Replaced in one step, since the server may be reading it.
        draft = self._shift.with_suffix(".new")
        draft.write_text(str(self._ahead))
        draft.replace(self._shift)

    def _play_day(self, client: httpx.Client) -> None:
        def post(path: str, token: str, **body: Any) -> Any:
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            return client.post(path, headers=headers, **body).raise_for_status().json()

        while len(self._tokens) < PLAYERS:
            self._tokens.append(post("/players", "", json={})["token"])
        puzzle = post("/admin/puzzles?game=slidefive&date=today", ADMIN_TOKEN, content=BODY)["id"]
        self._random.shuffle(self._tokens)
        for first in range(0, PLAYERS, AT_ONCE):
            tokens, pace = self._tokens[first : first + AT_ONCE], self._random.uniform(1, 6)
            plays = [post(f"/puzzles/{puzzle}/play", token)["id"] for token in tokens]
            guesses = [[*self._random.sample(MISSES, 5), ANSWER] for _ in tokens]
            for index in range(6):
                for token, play, words in zip(tokens, plays, guesses, strict=True):
                    self._wait(pace * self._random.uniform(0.5, 1.5))
                    move = {"index": index, "move": {"word": words[index]}}
                    post(f"/plays/{play}/moves", token, json=move)


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    then, now = [await Simulation(pair, version).growth() for version in pair.both]

    def a_play(tables: set[str]) -> tuple[float, float]:
        plays = PLAYERS * DAYS
        return sum(then[t] for t in tables) / plays, sum(now[t] for t in tables) / plays

    whole = a_play({*then, *now} - BY_THE_DAY - {"transient_deeds"})
    yield Figure("a play", *whole, "bytes", f"at most {MOST_BYTES:,}", whole[1] <= MOST_BYTES)
    for name, tables in PARTS.items():
        yield Figure(f"of which {name}", *a_play(tables), "bytes")
