"""What word decisions cost in memory and on disk. All players and decisions are simulated.

Each version serves the release's content. After one game of each kind, a designer accepts 15 words,
and each decision is followed by a practice game, of the five word games in turn. Memory is the
resident size of the server and all its processes, and disk is what the table of blobs gains. Then
the release opens 60 days' puzzles, each under an edition of its own, and a visitor walks through
those days on a fresh server of each version, with the same database.
"""

import datetime as dt
import itertools
import string
from collections.abc import AsyncIterator, Iterator

import asyncpg
import httpx
from load import resident_megabytes
from speed import GAMES
from versions import ADMIN_TOKEN, Figure, Pair, Served

DECISIONS, DAYS = 15, 60
WORD_GAMES = ("wardle", "slidefive", "typeshift", "spelltower", "balda")
MOST_MEGABYTES, MOST_BYTES_EACH = 30, 200
_BLOB_BYTES = "select sum(pg_column_size(data)) from blobs"


def _new_words() -> Iterator[str]:
    return ("qzx" + "".join(end) for end in itertools.product(string.ascii_lowercase, repeat=2))


def _accept(site: Served, list_name: str, word: str) -> None:
    httpx.put(
        f"{site.server.url}/api/v1/admin/words/{list_name}/{word}",
        json={"decision": "accept"},
        headers={"Authorization": f"Bearer {ADMIN_TOKEN}"},
        trust_env=False,
    ).raise_for_status()


def _play(site: Served, token: str, game: str, word: str) -> None:
    """In Wardle it guesses the word, which stops the run unless the list has it."""
    puzzle = site.post(f"/games/{game}/practice", token, "{}").json()["id"]
    play = site.post(f"/puzzles/{puzzle}/play", token).json()["id"]
    # The computer replies in these two, and so indexes the list.
    moves = {"wardle": f'{{"word": "{word}"}}', "balda": '{"pass": true}'}
    if game in moves:
        site.post(f"/plays/{play}/moves", token, f'{{"index": 0, "move": {moves[game]}}}')


async def _decide(site: Served) -> tuple[float, float]:
    """The megabytes of memory in all, and the bytes of disk for each decision."""
    token = site.post("/players", ADMIN_TOKEN, "{}").json()["token"]
    for game in WORD_GAMES:
        _play(site, token, game, "crane")
    connection = await asyncpg.connect(site.database_url)
    memory, disk = resident_megabytes(site.server.pid), await connection.fetchval(_BLOB_BYTES)
    for _, word, game in zip(range(DECISIONS), _new_words(), itertools.cycle(WORD_GAMES)):
        _accept(site, "en-nouns" if game == "balda" else "en", word)
        _play(site, token, game, word)
    disk = await connection.fetchval(_BLOB_BYTES) - disk
    await connection.close()
    return resident_megabytes(site.server.pid) - memory, disk / DECISIONS


def _fill_archive(site: Served) -> list[dt.date]:
    token = site.post("/players", ADMIN_TOKEN, "{}").json()["token"]
    days = [dt.date.today() - dt.timedelta(days=ago + 2) for ago in range(DAYS)]  # noqa: DTZ011
    for day, word in zip(days, itertools.islice(_new_words(), DECISIONS, None), strict=False):
        _accept(site, "en", word)
        site.post(f"/puzzles/{site.add_puzzle('wardle', GAMES['wardle'][0], str(day))}/play", token)
    return days


def _walk(site: Served, days: list[dt.date]) -> float:
    with httpx.Client(base_url=site.server.url, timeout=60, trust_env=False) as visitor:
        visitor.get("/").raise_for_status()
        before = resident_megabytes(site.server.pid)
        for day in days:
            if "Wardle" not in visitor.get(f"/day/{day}").raise_for_status().text:
                raise SystemExit(f"The page of {day} has no Wardle.")
    return resident_megabytes(site.server.pid) - before


async def compare(pair: Pair) -> AsyncIterator[Figure]:
    content, costs = pair.release.folder, []
    for version in pair.both:
        with pair.serving(version, content) as site:
            costs.append(await _decide(site))
            if version is pair.release:
                days = _fill_archive(site)
    memory, disk = zip(*costs, strict=True)
    name = f"Memory gained over {DECISIONS} word decisions"
    yield Figure(name, *memory, "MB", f"under {MOST_MEGABYTES} MB", memory[1] < MOST_MEGABYTES)
    yield Figure("Disk for each decision", *disk, "bytes", "a few bytes", disk[1] < MOST_BYTES_EACH)
    gained = []
    for version in pair.both:
        # The checkout upgrades the release's database, in which every edition is stored whole.
        with pair.serving(version._replace(name=pair.release.name), content) as site:
            gained.append(_walk(site, days))
    yield Figure(f"Memory gained over {DAYS} pages of the archive", gained[0], gained[1], "MB")
