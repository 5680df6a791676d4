"""Runs the installed release through its command line, on a private PostgreSQL."""

import asyncio
import datetime as dt
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncpg
import httpx

ADMIN_TOKEN = "held-release-admin-token"
HANDOFF_SECRET = "held-release-secret-for-the-hand-off"
_PUZZLERY = (sys.executable, "-m", "puzzlery")
_PATIENCE_SECONDS = 300


@dataclass(frozen=True)
class Site:
    url: str
    scratch: Path

    def run(self, *arguments: str | Path) -> str:
        """Run a `puzzlery` command on this site, and return what it prints."""
        command = [*_PUZZLERY, *map(str, arguments)]
        result = subprocess.run(
            command, env=_environment(self.scratch), stdout=subprocess.PIPE, text=True
        )
        if result.returncode:
            raise RuntimeError(f"`puzzlery {arguments[0]}` failed:\n{result.stdout}")
        return result.stdout

    def api(self, token: str, method: str, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {token}"}
        response = httpx.request(
            method, f"{self.url}/api/v1{path}", headers=headers, json=body, timeout=60
        )
        if not response.is_success:
            raise RuntimeError(f"{method} {path} gave {response.status_code}: {response.text}")
        return response.json() if response.content else None

    def sql(self, query: str) -> list[tuple[Any, ...]]:
        socket_folder = str(self.scratch / "data/postgres/cluster")

        async def fetch() -> list[tuple[Any, ...]]:
            connection = await asyncpg.connect(
                host=socket_folder, port=5432, user="puzzlery", database="postgres"
            )
            try:
                return [tuple(row) for row in await connection.fetch(query)]
            finally:
                await connection.close()

        return asyncio.run(fetch())


@contextmanager
def served(scratch: Path) -> Iterator[Site]:
    """A new site with the release's built-in content."""
    log = scratch / "output.txt"
    command = [*_PUZZLERY, "serve", "--port", "0", "--rate-limits", "off"]
    command += ["--timezone", _zone_at_noon(), "--handoff-secret", HANDOFF_SECRET]
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=_environment(scratch), stdout=output) as server,
    ):
        try:
            yield Site(_address(server, log), scratch)
        finally:
            server.terminate()


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The release took more than {_PATIENCE_SECONDS} seconds.")
        time.sleep(0.1)


def _zone_at_noon() -> str:
    """The tests start their clock at the backup, and the site's day must not end under them."""
    # These zones' signs are reversed: Etc/GMT+3 is three hours behind UTC.
    return f"Etc/GMT{dt.datetime.now(dt.UTC).hour - 12:+d}"


def _address(server: subprocess.Popen[bytes], log: Path) -> str:
    """Returns once the site is healthy, and today's puzzles are in place."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        found = re.search(r"is serving at (http://\S+)\s", log.read_text())
        if found and _is_ready(found[1]):
            return found[1]
        time.sleep(0.1)
    raise RuntimeError(f"The release did not start:\n{log.read_text()}")


def _is_ready(url: str) -> bool:
    health = httpx.get(f"{url}/health", timeout=60)
    return health.is_success and not health.json()["preparing"]


def _environment(scratch: Path) -> dict[str, str]:
    """Without the caller's own settings, which could point at a real site."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("PUZZLERY_")
    }
    return inherited | {"PUZZLERY_DATA": str(scratch / "data"), "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN}
