"""The main job, turning deeds into boards and stats, in real processes and each kind of install."""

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
from support.sites import ADMIN_TOKEN, board, deeds, write_content

CHECKOUT = Path(__file__).parents[2]
SETTINGS = {"PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN, "PUZZLERY_RATE_LIMITS": "off"}
# A game of darts that reports its own deeds.
DARTS = {
    "leaderboards": [
        board("points", sortValue=0),
        board("clean-sheet", filterExp="misses == 0", sortValue=1),
        board("average", valueExp="points / throws * 100", formatString="%. a dart", sortValue=2),
        board("week", rotation="Weekly", scoreTechnique="AggregateOfBest", sortValue=3),
    ],
    "persistedDeeds": [{"stableID": "bulls", "valueExp": "bulls"}],
    "completionTable": [
        {"title": "Bullseyes", "persistedDeedID": "bulls", "formatString": "%@ %p(dart|darts)"},
        {"title": "Time", "persistedDeedID": "time", "formatString": "[time]"},
    ],
    "puzzleAggregateStats": [{"stableID": "bulls", "deedID": "bulls"}],
    "userAggregateStats": [
        {"stableID": "bulls", "deedID": "bulls"},
        {"stableID": "throws", "deedID": "throws"},
    ],
}


def run(*command, cwd=None):
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=cwd, env=environment(), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module", params=["checkout", "wheel", "git"])
def command(request, tmp_path_factory):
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
def content(tmp_path):
    return write_content(tmp_path / "content", {"augmentations/demo.json": DARTS})


def test_a_play_gives_its_boards_table_and_totals_which_survive_a_restart(
    command, content, tmp_path
):
    reported = deeds(points=210, throws=8, bulls=1, misses=2, time=75)
    with scratch_data() as data:
        flags = "--data", data, "--content", content
        with (
            served(*flags, env=SETTINGS, command=command, cwd=tmp_path) as site,
            Client(site.url) as player,
        ):
            (tmp_path / "target.txt").write_text("301")
            run(*command, "add", "demo", "target.txt", "--data", data, cwd=tmp_path)
            player.join()
            daily = player.daily()
            [puzzle] = [each.id for each in daily.puzzles if each.game == "demo"]
            completion = player.complete(player.play(puzzle).id, reported)
            assert player.leaderboard("game-demo:clean-sheet").total == 0
        assert [(b.stable_id, b.formatted, b.rank) for b in completion.leaderboards] == [
            ("game-demo:points", "210", 1),
            ("game-demo:average", "26.25 a dart", 1),
            ("game-demo:week", "210", 1),
        ]
        assert [(row.title, row.formatted) for row in completion.table] == [
            ("Bullseyes", "1 dart"),
            ("Time", "1:15"),
        ]
        with (
            served(*flags, command=command, cwd=tmp_path) as site,
            Client(site.url, player.token) as player,
        ):
            assert player.my_stats("demo").stats == {"bulls": 1, "throws": 8}
            assert player.puzzle_stats(puzzle).stats == {"bulls": 1}
            [entry] = player.leaderboard("game-demo:points", daily.date).entries
            assert (entry.rank, entry.value) == (1, 210)


@from_the_checkout
def test_a_weekly_board_sums_each_days_best(command, content, database_url, tmp_path):
    monday = dt.date(2024, 7, 15)
    days = {-1: [9000], 0: [100, 1500, 700], 1: [40, 20], 6: [2], 7: [5000]}
    lines = [
        {"player": "a", "game": "demo", "date": str(monday + dt.timedelta(day))}
        | {"puzzle": leg, "deeds": deeds(points=points)}
        for day, scores in days.items()
        for leg, points in enumerate(scores)
    ]
    (tmp_path / "plays.jsonl").write_text("\n".join(map(json.dumps, lines)))
    flags = "--database-url", database_url, "--content", content
    run(*command, "import-plays", "plays.jsonl", *flags, cwd=tmp_path)
    with served(*flags, command=command, cwd=tmp_path) as site, Client(site.url) as reader:
        [entry] = reader.leaderboard("game-demo:week", monday).entries
    assert (entry.value, entry.formatted) == (1542, "1,542")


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
        puzzle = admin.add_puzzle("demo", "301", "today").id
        results = asyncio.run(storm([one.url, two.url], puzzle, players=200))
        stats = admin.puzzle_stats(puzzle)
        entries = admin.leaderboard("game-demo:points", limit=300).entries
    assert (stats.completions, stats.stats) == (200, {"bulls": 400})
    assert [(e.rank, e.value) for e in entries] == [
        (n // 2 * 2 + 1, 99 - n // 2) for n in range(200)
    ]
    assert sorted(first["puzzleStats"]["bulls"] for first, _, _ in results) == list(
        range(2, 401, 2)
    )
    for first, second, mine in results:
        assert first["puzzleStats"] == second["puzzleStats"]
        assert (mine["played"], mine["stats"]) == (1, {"bulls": 2, "throws": 3})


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
            body = {"deeds": deeds(points=number // 2, bulls=2, throws=3)}
            path = f"/plays/{play}/complete"
            replies = await asyncio.gather(*(call("POST", url, path, token, body) for url in urls))
            return *replies, await call("GET", urls[0], "/me/stats/demo", token)

        return await asyncio.gather(*(complete_twice(n, *seat) for n, seat in enumerate(seats)))
