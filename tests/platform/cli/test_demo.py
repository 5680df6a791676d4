import re
import subprocess
from contextlib import contextmanager
from random import Random

import asyncpg
import httpx

from puzzlery._base.db.private import private_postgres
from puzzlery._cli.demo.deeds import draw_deeds
from puzzlery._rules.content.structs import DeedDeclaration
from puzzlery._rules.evaluation.deeds import read_deeds
from support.served import PUZZLERY, environment, scratch_data
from support.sites import board, in_own_thread, write_content

CONTENT = {
    "augmentations/slidefive.json": {
        "suspicions": [{"stableID": "fast", "displayName": "Fast", "valueExp": "time < moves / 5"}]
    },
    "augmentations/demo.json": {
        "deeds": [{"id": "points", "min": 5, "max": 9}],
        "leaderboards": [board()],
    },
}


@contextmanager
def demo(data, content):
    """A signed-in visitor, and what the command printed."""
    flags = ["--data", data, "--content", content, "--port", "0", "--days", "3", "--players", "3"]
    real_site = {"DATABASE_URL": f"postgresql:///real?host={content}", "PUZZLERY_DATA": content}
    with subprocess.Popen(
        [*PUZZLERY, "demo", *flags], env=environment(real_site), stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            output = ""
            while not (link := re.search(r"open (http://[^/]+)(\S+)", output)):
                line = process.stdout.readline()
                assert line, output
                output += line
            with httpx.Client(base_url=link[1], trust_env=False) as visitor:
                assert visitor.get(link[2]).is_redirect
                yield visitor, output
        finally:
            process.terminate()


async def joined_after_playing(url):
    connection = await asyncpg.connect(url)
    late = await connection.fetchval(
        "select bool_or(joined_at > started_at) "
        "from analytics.players join analytics.plays using (player_id)"
    )
    await connection.close()
    return late


def test_a_demo_is_played_once_labelled_and_open_to_its_visitor(tmp_path):
    content = write_content(tmp_path, CONTENT)
    with scratch_data() as data:
        with demo(data, content) as (visitor, output):
            # The keenest player comes every day, to both games.
            assert int(re.search(r"Simulated (\d+) plays", output)[1]) >= 6
            assert {"designer", "admin"} <= set(visitor.get("/api/v1/me").json()["roles"])
            [cookie] = visitor.cookies
            assert cookie.startswith("puzzlery-demo-")
            for path in ("/", "/leaderboards", "/studio/history", "/schema"):
                page = visitor.get(path, headers={"Accept": "text/html"})
                assert "Its players are simulated.</aside>" in page.text
            first = visitor.get("/api/v1/leaderboards/game-demo:points").json()["entries"]
            assert first
            [event] = visitor.get("/api/v1/events").json()["events"]
            assert 6 <= event["goal"]["value"] < event["goal"]["target"]
            assert "Biathlon" in visitor.get("/clubs/1").text
            assert all(5 <= entry["value"] <= 9 for entry in first)
            [suspect] = visitor.get("/api/v1/admin/suspect-plays").json()["plays"]
            assert suspect["player"]["name"] == "Speedy Script"
        with demo(data, content) as (visitor, output):
            assert "Simulated" not in output
            assert visitor.get("/api/v1/leaderboards/game-demo:points").json()["entries"] == first
            with private_postgres(data) as url:
                assert in_own_thread(joined_after_playing(url)) is False


def test_a_demo_refuses_a_folder_that_is_not_its_own(tmp_path):
    (tmp_path / "postgres").mkdir()
    refused = subprocess.run(
        [*PUZZLERY, "demo", "--data", tmp_path], capture_output=True, text=True, check=False
    )
    assert "is not a demo's" in refused.stderr
    assert [path.name for path in tmp_path.rglob("*")] == ["postgres"]


def test_drawn_deeds_fit_their_declarations():
    declared = [
        DeedDeclaration(id="time", min=100, max=101),
        DeedDeclaration(id="debt", max=-3),
        DeedDeclaration(id="share", min=0.2, max=0.4, text=True),
        *(DeedDeclaration(id=kind, type=kind) for kind in ("boolean", "text", "list", "object")),
    ]
    for seed in range(50):
        scope = read_deeds(draw_deeds(declared, seed * 5, Random(seed)), declared).scope
        assert len(scope) == len(declared) + 1
