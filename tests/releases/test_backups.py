"""What users stored with a release opens whole with today's code."""

import datetime as dt
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from puzzlery.client import Client
from support.releases import RELEASES, differences, held
from support.served import environment, served
from support.sites import sql

SHIFTED = (sys.executable, str(Path(__file__).parents[1] / "support/shifted_puzzlery.py"))


class Restored:
    """A release's backup in a database that had no tables, so `restore` has to migrate it."""

    def __init__(self, release, database_url, folder):
        self.manifest = held(release, "manifest.json")
        self.database_url = database_url
        self._shift = folder / "clock-shift"
        self._env = {
            "CLOCK_SHIFT": self._shift,
            "DATABASE_URL": database_url,
            "PUZZLERY_ADMIN_TOKEN": self.manifest["adminToken"],
            "PUZZLERY_RATE_LIMITS": "off",
        }
        self.set_clock(days_after_backup=0)
        self.run("restore", release / "backup.zip")

    def set_clock(self, days_after_backup):
        taken_at = dt.datetime.fromisoformat(self.manifest["takenAt"])
        shift = taken_at + dt.timedelta(days=days_after_backup) - dt.datetime.now(dt.UTC)
        self._shift.write_text(str(shift.total_seconds()))

    def run(self, *arguments):
        result = subprocess.run(
            [*SHIFTED, *arguments], env=environment(self._env), capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def verify(self):
        """`verify` fails on any difference. Returns how many things it checked, by kind."""
        return json.loads(self.run("verify", "--json"))["checked"]

    @contextmanager
    def serving(self):
        with (
            served(env=self._env, command=SHIFTED) as server,
            httpx.Client(base_url=server.url, timeout=60, trust_env=False) as self.http,
        ):
            yield server.url

    def get_page(self, player, path):
        return self.http.get(path, headers=self._bearer(player))

    def send(self, request):
        response = self.http.request(
            request["method"],
            f"/api/v1{request['path']}",
            headers=self._bearer(request["player"]),
            json=request["body"],
        )
        assert response.is_success, f"{describe(request)}: {response.text}"
        return response.json()

    def expect_replies(self, requests):
        """Each request gets the reply that the release gave."""
        assert requests
        changes = [
            f"{describe(request)}: {difference}"
            for request in requests
            for difference in differences(request["reply"], self.send(request))
        ]
        assert not changes, "\n".join(changes)

    def _bearer(self, player):
        return {"Authorization": f"Bearer {self.manifest['players'][player]['token']}"}


def describe(request):
    return f"{request['method']} {request['path']} as {request['player']}"


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def site(request, database_url, tmp_path):
    return Restored(request.param, database_url, tmp_path)


def test_the_first_release_is_held():
    assert "0.1" in [release.name for release in RELEASES]


def test_only_the_plays_that_were_imported_are_marked_so(site):
    marked = (
        "select distinct outside_key, imported from completions join players p on p.id = player_id"
    )
    assert set(sql(site.database_url, marked)) == {("u17", True), (None, False)}


def test_everything_that_was_stored_is_there(site):
    manifest = site.manifest
    for query, rows in manifest["views"].items():
        assert [list(row) for row in sql(site.database_url, query)] == rows, query
    assert site.verify()["plays"] > 0

    with site.serving() as url, Client(url, manifest["adminToken"]) as admin:
        site.expect_replies(manifest["stored"])

        for account in (each for each in manifest["players"].values() if "handle" in each):
            with Client(url) as device:
                assert device.sign_in(account["handle"], account["password"]).id == account["id"]
                code = device.new_recovery_code(account["password"])
                kept = device.recover_account(account["handle"], code, account["password"])
                assert kept.id == account["id"]

        hosted = manifest["hostedGame"]
        page = site.get_page("Cy", f"/play/{hosted['puzzleID']}")
        frame = re.search(r"/builds/[\w/.-]+", page.text)
        assert frame, page.text
        assert hosted["page"] in site.http.get(frame[0], headers={"Sec-Fetch-Dest": "iframe"}).text

        edit = manifest["stagedEdit"]
        assert admin.read_file(edit["path"]).decode() == edit["text"]
        assert [file.path for file in admin.files().files if file.changed] == [edit["path"]]
        admin.deploy()
        assert not any(file.changed for file in admin.files().files)


def test_half_played_games_finish_as_they_did_in_the_release(site):
    games = site.manifest["halfPlayed"]
    plays_before = site.verify()["plays"]

    with site.serving():
        for requests in games.values():
            site.expect_replies(requests)
        site.expect_replies(site.manifest["afterFinishing"])

    assert site.verify()["plays"] >= plays_before + len(games)


def test_half_played_games_can_still_be_finished_years_later(site):
    site.set_clock(days_after_backup=3653)

    with site.serving():
        for name, requests in site.manifest["halfPlayed"].items():
            *_, last = map(site.send, requests)
            then, now = (reply.get("completion", reply) for reply in (requests[-1]["reply"], last))
            # A daily that is finished after its day counts as an archive play.
            assert now["kind"] == ("archive" if then["kind"] == "daily" else then["kind"]), name

    assert site.verify()["plays"] > 0
