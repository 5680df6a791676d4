"""Today's page for a player with three years of streaks, as a multiple of a newcomer's.

Both versions serve the release's content. The veteran's history is one real play, copied by SQL to
every game on each of 1,095 days, and their page must show streaks of that length. The two players
take turns, one request at a time, and the figure is the ratio of their median times. Figures with
no target are the first view after each has finished a play, merged a guest, or had a play voided.
"""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from statistics import median
from typing import Any

import asyncpg
import httpx
from versions import ADMIN_TOKEN, Figure, Pair, Served, Version

DAYS, VIEWS, CHANGES = 1095, 300, 9
MOST = 1.3
_GAME = "quick-sums"
_DEEDS = [{"id": "points", "value": 500}, {"id": "time", "value": 90}]

# The copies take every column of the real completion, $1, however a version stores it.
_HISTORY = f"""
    with model as (select * from completions where play_id = $1), puzzle as (
        insert into puzzles (game, date, front_matter, body)
        select game, date - ago, front_matter, body
        from generate_series({DAYS}, 1, -1) ago,
             (select distinct on (game) * from puzzles where date = (select date from model)) today
        returning id, game, date
    ), play as (
        insert into plays (started_at, player_id, puzzle_id, kind)
        select date, (select player_id from model), id, 'daily' from puzzle returning id, puzzle_id
    )
    insert into completions overriding system value
    select copy.* from play join puzzle z on z.id = puzzle_id, json_populate_record(
        (select c from completions c where play_id = $1), json_build_object(
            'id', nextval(pg_get_serial_sequence('completions', 'id')), 'play_id', play.id,
            'puzzle_id', z.id, 'game', z.game, 'date', z.date, 'finished_at', z.date
        )
    ) copy
"""


class _Site:
    def __init__(self, served: Served, http: httpx.Client) -> None:
        self.served, self._http = served, http

    def post(self, path: str, token: str | None, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        reply = self._http.post(f"/api/v1{path}", headers=headers, json=body).raise_for_status()
        return reply.json() if reply.content else None

    def join(self) -> str:
        return str(self.post("/players", None, {})["token"])

    def finish(self, token: str, puzzle_id: int) -> int:
        play_id = int(self.post(f"/puzzles/{puzzle_id}/play", token)["id"])
        self.post(f"/plays/{play_id}/complete", token, {"deeds": _DEEDS})
        return play_id

    def view(self, token: str) -> tuple[float, list[int]]:
        """Today's time in milliseconds, and the streaks that it shows."""
        began = time.perf_counter()
        page = self._http.get("/", headers={"Authorization": f"Bearer {token}"})
        elapsed = (time.perf_counter() - began) * 1e3
        tags = re.findall(r"🔥</span>\D*([\d,]+)", page.raise_for_status().text)
        return elapsed, [int(tag.replace(",", "")) for tag in tags]


def _changes(site: _Site) -> list[Callable[[str, int], object]]:
    """Each is done for a player's token, with a new puzzle of today's."""

    def merge(token: str, puzzle_id: int) -> None:
        site.finish(guest := site.join(), puzzle_id)
        site.post("/sessions/code", guest, {"code": site.post("/me/code", token)["code"]})

    def void(token: str, puzzle_id: int) -> None:
        site.post(f"/admin/plays/{site.finish(token, puzzle_id)}/void", ADMIN_TOKEN)

    return [site.finish, merge, void]


async def _ratios(site: _Site, sql: "asyncpg.Connection[Any]", is_release: bool) -> list[float]:
    veteran, newcomer = players = site.join(), site.join()
    first = site.served.add_puzzle(_GAME, "Simulated.")
    site.finish(newcomer, first)
    await sql.execute(_HISTORY, site.finish(veteran, first))
    if not is_release:
        await sql.execute(
            "update puzzles set opened = true where id in (select puzzle_id from plays);"
            "insert into game_days select game, date from completions on conflict do nothing"
        )
    await sql.execute("vacuum analyze")
    games = await sql.fetchval("select count(distinct game) from completions")

    def timed(token: str) -> float:
        elapsed, streaks = site.view(token)
        is_right = len(streaks) >= games and set(streaks) == {DAYS, DAYS + 1}
        if not (is_right if token == veteran else set(streaks) == {1}):
            raise SystemExit(f"Today shows the wrong streaks: {streaks}")
        return elapsed

    def ratio(rounds: list[list[float]]) -> float:
        long, short = zip(*rounds, strict=True)
        return median(long) / median(short)

    ratios = [ratio([[timed(token) for token in players] for _ in range(VIEWS)])]
    for change in _changes(site):
        rounds: list[list[float]] = []
        for _ in range(CHANGES):
            puzzle_id = site.served.add_puzzle(_GAME, "Simulated.")
            rounds.append([])
            for token in players:
                change(token, puzzle_id)
                while not is_release and await sql.fetchval("select true from recomputations"):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                # So that neither pays for the new puzzle, or for waking the server.
                site.view(ADMIN_TOKEN)
                rounds[-1].append(timed(token))
        ratios.append(ratio(rounds))
    return ratios


async def _measure(pair: Pair, version: Version) -> list[float]:
    with (
        pair.serving(version, pair.release.folder) as served,
        httpx.Client(base_url=served.server.url, timeout=60, trust_env=False) as http,
    ):
        sql = await asyncpg.connect(served.database_url)
        try:
            while http.get("/health").json().get("unavailable"):  # noqa: ASYNC110, ASYNC212
                await asyncio.sleep(0.2)
            return await _ratios(_Site(served, http), sql, version is pair.release)
        finally:
            await sql.close()


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    then, now = [await _measure(pair, version) for version in pair.both]
    name, unit = "Today with three years of streaks", "times a newcomer's"
    yield Figure(name, then[0], now[0], unit, f"at most {MOST}", now[0] <= MOST)
    for place, change in enumerate(("a finish", "a merge", "a void"), 1):
        yield Figure(f"{name}, first view after {change}", then[place], now[place], unit)
