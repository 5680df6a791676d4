"""Runs the installed release through its command line, on a private PostgreSQL."""

import asyncio
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import asyncpg
import httpx

ADMIN_TOKEN = "held-release-admin-token"
_PUZZLERY = (sys.executable, "-m", "puzzlery")
_START_SECONDS = 300


@dataclass(frozen=True)
class Site:
    url: str
    scratch: Path

    def run(self, *arguments: str | Path) -> None:
        """Run a `puzzlery` command on this site."""
        subprocess.run([*_PUZZLERY, *arguments], env=_environment(self.scratch), check=True)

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
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=_environment(scratch), stdout=output) as server,
    ):
        try:
            yield Site(_address(server, log), scratch)
        finally:
            server.terminate()


def _address(server: subprocess.Popen[bytes], log: Path) -> str:
    """Returns once the site is healthy, which means that today's puzzles are in place."""
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        found = re.search(r"is serving at (http://\S+)\s", log.read_text())
        if found and httpx.get(f"{found[1]}/health", timeout=60).is_success:
            return found[1]
        time.sleep(0.1)
    raise RuntimeError(f"The release did not start:\n{log.read_text()}")


def _environment(scratch: Path) -> dict[str, str]:
    """Without the caller's own settings, which could point at a real site."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name != "DATABASE_URL" and not name.startswith("PUZZLERY_")
    }
    return inherited | {"PUZZLERY_DATA": str(scratch / "data"), "PUZZLERY_ADMIN_TOKEN": ADMIN_TOKEN}
