"""The main job on Puzzmo's own files, unchanged, in real processes and each kind of install."""

import asyncio
import datetime as dt
import json
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from puzzlery.client import Client
from support.served import PUZZLERY, environment, scratch_data, served
from support.sites import ADMIN_TOKEN, deeds, write_content

CHECKOUT = Path(__file__).parents[2]
SETTINGS = {"PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN, "PUZZLERY_RATE_LIMITS": "off"}


def run(*command, cwd=None):
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module", params=["checkout", "wheel", "git"])
def command(request, tmp_path_factory, shared):
    if request.param == "checkout":
        return PUZZLERY
    folder = tmp_path_factory.mktemp(request.param)
    source, python = folder / "source", folder / "venv/bin/python"
    # A copy, so that uncommitted work is what gets installed.
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=CHECKOUT).splitlines():
        if (CHECKOUT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, source / name)
    uv = sys.executable, "-m", "uv"
    run(*uv, "venv", "--python", sys.executable, folder / "venv")
    if request.param == "wheel":
        run(*uv, "build", "--out-dir", folder, source)
        [target] = folder.glob("*.whl")
    else:
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.com"
        for step in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
            run("git", *step, cwd=source)
        target = f"git+file://{source}"
    run(*uv, "pip", "install", "--python", python, "-c", CHECKOUT / "constraints.txt", target)
    shutil.rmtree(source)
    return (str(folder / "venv/bin/puzzlery"),)


# How it was installed has no bearing on these, and they are slow.
from_the_checkout = pytest.mark.parametrize("command", ["checkout"], indirect=True)


@pytest.fixture
def samples(shared):
    return shared / "samples/puzzmo"


@pytest.fixture
def content(samples, tmp_path):
    full_clear = (samples / "spelltower/full-clear-leaderboard.json").read_bytes()
    files = {
        "augmentations/ribbit.json": "ribbit/augmentations.json",
        "augmentations/pile-up-poker.json": "pile-up-poker/augmentations-2024-partial.json",
        "variants/typeshift/lock.json": "typeshift/variant-lock.json",
        "variants/typeshift/lock/center-shift.json": "typeshift/subvariant-center-shift.json",
    }
    return write_content(
        tmp_path / "content",
        {path: (samples / sample).read_bytes() for path, sample in files.items()}
        | {"augmentations/spelltower.json": b'{"leaderboards": [%s]}' % full_clear}
        | {"augmentations/typeshift.json": {}},
    )


def test_ribbit_gives_its_boards_table_and_totals_which_survive_a_restart(
    command, content, samples, tmp_path
):
    reported = json.loads((samples / "ribbit/deeds.json").read_text())
    with scratch_data() as data:
        flags = "--data", data, "--content", content
        with (
            served(*flags, env=SETTINGS, command=command, cwd=tmp_path) as site,
            Client(site.url) as player,
        ):
            (tmp_path / "pond.txt").write_text("pond")
            run(*command, "add", "ribbit", "pond.txt", "--data", data, cwd=tmp_path)
            player.join()
            [puzzle] = [each.id for each in player.daily().puzzles if each.game == "ribbit"]
            completion = player.complete(player.play(puzzle).id, reported)
            assert player.leaderboard("game-ribbit:time").total == 0
        assert [(b.stable_id, b.formatted, b.rank) for b in completion.leaderboards] == [
            ("game-ribbit:points", "187", 1),
            ("game-ribbit:instaplonks", "1.19", 1),
            ("game-ribbit:wordsToStarred", "1 word", 1),
        ]
        assert [(row.title, row.formatted) for row in completion.table] == [
            ("Words found", "4 words"),
            ("Star by", "1 word"),
        ]
        with (
            served(*flags, command=command, cwd=tmp_path) as site,
            Client(site.url, player.token) as player,
        ):
            assert player.my_stats("ribbit").stats == {"frogs": 1, "words": 4}
            assert player.puzzle_stats(puzzle).stats == {"frogs": 1}


@from_the_checkout
def test_spelltower_gives_the_published_scope_and_center_shift_its_subvariant(
    command, content, samples, tmp_path
):
    def trial(game, *flags):
        flags = "--game", game, "--content", content, "--json", *flags
        return json.loads(run(*command, "try", *flags, cwd=tmp_path))

    tower = trial("spelltower", "--deeds", samples / "spelltower/deeds.json")
    published = json.loads((samples / "spelltower/scope-as-published.json").read_text())
    # The post that published the scope left these two out.
    assert tower["scope"] == {**published, "bonusTilesUsed": 1, "longWordCounts": [0] * 6}
    reasons = {skip["stableID"]: skip["reason"] for skip in tower["skipped"]}
    assert "completionType == 1" in reasons["game-spelltower:full-clear"]

    write_content(tmp_path, {"deeds.json": deeds(tiles_in_found_words=42, tiles_in_puzzle=26)})
    puzzle = samples / "typeshift/center-shift-puzzle-head.txt"
    shift = trial("typeshift", "--deeds", "deeds.json", "--puzzle", puzzle)
    assert shift["displayName"] == "|Center|shift"
    first = shift["leaderboards"][0]
    assert (first["stableID"], first["value"]) == ("game-typeshift:center:Repeated-letters", 16)


@from_the_checkout
def test_pile_up_pokers_weekly_board_sums_each_days_best(command, content, database_url, tmp_path):
    monday = dt.date(2024, 7, 15)
    days = {-1: [9000], 0: [100, 1500, 700], 1: [40, 20], 6: [2], 7: [5000]}
    lines = [
        {"player": "a", "game": "pile-up-poker", "date": str(monday + dt.timedelta(day))}
        | {"puzzle": deal, "deeds": deeds(points=points)}
        for day, scores in days.items()
        for deal, points in enumerate(scores)
    ]
    (tmp_path / "plays.jsonl").write_text("\n".join(map(json.dumps, lines)))
    flags = "--database-url", database_url, "--content", content
    run(*command, "import-plays", "plays.jsonl", *flags, cwd=tmp_path)
    with served(*flags, command=command, cwd=tmp_path) as site, Client(site.url) as reader:
        [entry] = reader.leaderboard("game-pile-up-poker:multiplied", monday).entries
    assert (entry.value, entry.formatted) == (1542, "$1,542")


@from_the_checkout
def test_two_hundred_completions_sent_twice_over_two_servers_count_exactly(
    command, content, database_url, tmp_path
):
    flags = "--database-url", database_url, "--content", content
    with (
        served(*flags, env=SETTINGS, command=command, cwd=tmp_path) as one,
        served(*flags, env=SETTINGS, command=command, cwd=tmp_path) as two,
        Client(one.url, ADMIN_TOKEN) as admin,
    ):
        puzzle = admin.add_puzzle("ribbit", "pond", "today").id
        results = asyncio.run(storm([one.url, two.url], puzzle, players=200))
        stats = admin.puzzle_stats(puzzle)
        entries = admin.leaderboard("game-ribbit:points", limit=300).entries
    assert (stats.completions, stats.stats) == (200, {"frogs": 400})
    assert [(e.rank, e.value) for e in entries] == [
        (n // 2 * 2 + 1, 99 - n // 2) for n in range(200)
    ]
    assert sorted(first["puzzleStats"]["frogs"] for first, _, _ in results) == list(
        range(2, 401, 2)
    )
    for first, second, mine in results:
        assert first["puzzleStats"] == second["puzzleStats"]
        assert (mine["played"], mine["stats"]) == (1, {"frogs": 2, "words": 3})


async def storm(urls, puzzle, players):
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    async with httpx.AsyncClient(timeout=120, limits=limits) as http:

        async def call(method, url, path, token=None, body=None):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            reply = await http.request(method, f"{url}/api/v1{path}", headers=headers, json=body)
            return reply.raise_for_status().json()

        seats = []
        for _ in range(players):
            token = (await call("POST", urls[0], "/players"))["token"]
            seats.append(
                (token, (await call("POST", urls[1], f"/puzzles/{puzzle}/play", token))["id"])
            )

        async def complete_twice(number, token, play):
            body = {"deeds": deeds(points=number // 2, frogs_found=2, words_found=3)}
            path = f"/plays/{play}/complete"
            replies = await asyncio.gather(*(call("POST", url, path, token, body) for url in urls))
            return *replies, await call("GET", urls[0], "/me/stats/ribbit", token)

        return await asyncio.gather(*(complete_twice(n, *seat) for n, seat in enumerate(seats)))
