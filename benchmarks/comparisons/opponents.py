"""How much Balda's strongest computer slows another player. All players are simulated.

One player makes Slidefive moves with a pause after each, and times the replies. In every other
round, eight more play Balda at the Ultra level on 7x7 boards, each moving as soon as the computer
has. A round's slowdown is its median time divided by that of the quiet round before it, and the
figure is the median slowdown.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random
from statistics import median
from typing import Any

import httpx
from speed import GAMES
from versions import ADMIN_TOKEN, Figure, Pair, Served

from puzzlery_games import WordList
from puzzlery_games._balda.languages import LANGUAGES
from puzzlery_games._balda.search import placements

OPPONENTS, SIZE = 8, 7
ROUNDS, SECONDS, PAUSE = 3, 3, 0.02
MOST_SLOWDOWN = 3


class Crowd:
    def __init__(self, site: Served, http: httpx.AsyncClient, nouns: WordList) -> None:
        self._http = http
        self._nouns = nouns
        body, words = GAMES["slidefive"]
        self._slidefive, self._guesses = site.add_puzzle("slidefive", body), words.split()
        self.replies = 0

    async def _post(self, path: str, token: str, body: object = None) -> Any:
        reply = await self._http.post(path, json=body, headers={"Authorization": f"Bearer {token}"})
        return reply.raise_for_status().json()

    async def _new_player(self) -> str:
        return str((await self._post("/players", ADMIN_TOKEN, {}))["token"])

    async def time_moves(self) -> float:
        """The median, in milliseconds."""
        times, end = [], time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            token = await self._new_player()
            play = await self._post(f"/puzzles/{self._slidefive}/play", token)
            for index, word in enumerate(self._guesses):
                await asyncio.sleep(PAUSE)
                began, move = time.perf_counter(), {"index": index, "move": {"word": word}}
                await self._post(f"/plays/{play['id']}/moves", token, move)
                times.append(time.perf_counter() - began)
        return median(times) * 1000

    async def play_balda(self, random: Random, stop: asyncio.Event) -> None:
        token, options = await self._new_player(), {"level": "4", "size": f"{SIZE}x{SIZE}"}
        while not stop.is_set():
            puzzle = await self._post("/games/balda/practice", token, {"options": options})
            play = await self._post(f"/puzzles/{puzzle['id']}/play", token)
            view, index = play["view"], 0
            while not (view["over"] or stop.is_set()):
                move = {"index": index, "move": _any_move(view, self._nouns, random)}
                view = (await self._post(f"/plays/{play['id']}/moves", token, move))["view"]
                index += 1
                if not view["over"] and len(view["turns"]) != 2 * index:
                    raise SystemExit("The computer did not reply.")
                self.replies += 1

    async def time_moves_beside_balda(self) -> float:
        stop, under_way = asyncio.Event(), self.replies + OPPONENTS
        async with asyncio.TaskGroup() as games:
            for seed in range(OPPONENTS):
                games.create_task(self.play_balda(Random(seed), stop))
            while self.replies < under_way:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            taken = await self.time_moves()
            stop.set()
        return taken


def _any_move(view: dict[str, Any], words: WordList, random: Random) -> dict[str, Any]:
    board = "".join(view["rows"]).lower()
    played = {view["start"].lower(), *((turn.get("word") or "").lower() for turn in view["turns"])}
    moves = [m for m in placements(words, LANGUAGES["en"], board, SIZE) if m.word not in played]
    if not moves:
        return {"pass": True}
    move = random.choice(moves)
    path = [divmod(cell, SIZE) for cell in move.path]
    return {"cell": divmod(move.cell, SIZE), "letter": move.letter, "path": path}


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    slowdowns, quiet_times, busy_times = [], [], []
    for version in pair.both:
        listed = version.folder / "games/puzzlery_games/word_lists/en-nouns.txt"
        # Short words, so that finding a move does not hold up this process's own timing.
        nouns = WordList(listed.read_bytes()).keeping(lambda word: len(word) <= 4)
        with pair.serving(version, pair.release.folder) as site:
            url = f"{site.server.url}/api/v1"
            async with httpx.AsyncClient(base_url=url, timeout=120, trust_env=False) as http:
                crowd = Crowd(site, http, nouns)
                rounds = [
                    (await crowd.time_moves(), await crowd.time_moves_beside_balda())
                    for _ in range(ROUNDS)
                ]
        quiet, busy = sorted(rounds, key=lambda each: each[1] / each[0])[ROUNDS // 2]
        slowdowns.append(busy / quiet)
        quiet_times.append(quiet)
        busy_times.append(busy)
    yield Figure("A move on a quiet site", quiet_times[0], quiet_times[1], "ms")
    yield Figure("A move beside eight Balda Ultra games", busy_times[0], busy_times[1], "ms")
    then, now = slowdowns
    is_met = now <= MOST_SLOWDOWN
    yield Figure("Its slowdown", then, now, "times", f"at most {MOST_SLOWDOWN}", is_met)
