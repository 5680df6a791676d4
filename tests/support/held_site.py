"""Running today's code on the site that a release left in its backup."""

import datetime as dt
import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx

from support.releases import differences, held
from support.served import environment, served

SHIFTED = (sys.executable, str(Path(__file__).with_name("shifted_puzzlery.py")))


class HeldSite:
    """Today's code on a database that holds a release's backup, with the clock set back to it."""

    def __init__(self, release, database_url, folder):
        self.manifest = held(release, "manifest.json")
        self.database_url = database_url
        self._shift = folder / "clock-shift"
        self.env = {
            "CLOCK_SHIFT": self._shift,
            "DATABASE_URL": database_url,
            "PUZZLERY_ADMIN_TOKEN": self.manifest["adminToken"],
            "PUZZLERY_RATE_LIMITS": "off",
        }
        if secret := self.manifest.get("handoffSecret"):
            self.env["PUZZLERY_HANDOFF_SECRET"] = secret
        self.set_clock(days_after_backup=0)

    def set_clock(self, days_after_backup):
        taken_at = dt.datetime.fromisoformat(self.manifest["takenAt"])
        shift = taken_at + dt.timedelta(days=days_after_backup) - dt.datetime.now(dt.UTC)
        self._shift.write_text(str(shift.total_seconds()))

    def run(self, *arguments):
        result = subprocess.run(
            [*SHIFTED, *arguments], env=environment(self.env), capture_output=True, text=True
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def verify(self):
        """`verify` fails on any difference. Returns how many things it checked, by kind."""
        return json.loads(self.run("verify", "--json"))["checked"]

    @contextmanager
    def serving(self):
        with (
            served(env=self.env, command=SHIFTED) as server,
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
