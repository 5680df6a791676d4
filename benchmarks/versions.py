"""This checkout and a release, side by side: how to install, serve and compare them."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx
from load import Server, serving

CHECKOUT = Path(__file__).parents[1]
ADMIN_TOKEN = "an-admin-token-for-this-benchmark-only"


class Version(NamedTuple):
    # "release" or "checkout". It also names the version's database.
    name: str
    # The checkout, which is also its built-in content.
    folder: Path
    python: Path


THIS = Version("checkout", CHECKOUT, Path(sys.executable))


def installed(release: str, scratch: Path) -> Version:
    """From a commit, or from a folder that holds a checkout."""
    folder = Path(release).resolve()
    if not folder.is_dir():
        folder = scratch / "release"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", CHECKOUT, folder], check=True)
        subprocess.run(["git", "-C", folder, "checkout", "--quiet", release], check=True)
    # The same interpreter, since builds of Python differ in speed by more than some targets.
    install = ["env", f"PYTHON={Path(sys.executable).resolve()}", folder / "scripts/install"]
    subprocess.run(install, check=True)
    return Version("release", folder, folder / ".venv/bin/python")


class Served(NamedTuple):
    server: Server
    database_url: str

    def post(self, path: str, token: str, body: str = "") -> httpx.Response:
        url, headers = f"{self.server.url}/api/v1{path}", {"Authorization": f"Bearer {token}"}
        reply = httpx.post(url, content=body, headers=headers, timeout=60, trust_env=False)
        return reply.raise_for_status()

    def add_puzzle(self, game: str, body: str, date: str = "today") -> int:
        reply = self.post(f"/admin/puzzles?game={game}&date={date}", ADMIN_TOKEN, body)
        return int(reply.json()["id"])


class Pair(NamedTuple):
    """One comparison's two versions. Each has an empty database of its own, in one PostgreSQL."""

    release: Version
    checkout: Version
    postgres_url: str
    postgres_pid: int
    scratch: Path
    ribbit: Path

    @property
    def both(self) -> tuple[Version, Version]:
        return self.release, self.checkout

    def database_url(self, version: Version) -> str:
        return self.postgres_url.replace("/postgres?", f"/{version.name}?")

    @contextmanager
    def serving(self, version: Version, content: Path) -> Iterator[Served]:
        url = self.database_url(version)
        flags = ["--database-url", url, "--content", content]
        flags += ["--rate-limits", "off", "--admin-token", ADMIN_TOKEN]
        with serving("puzzlery", "serve", *flags, python=version.python) as server:
            yield Served(server, url)


def middle_round(release: Sequence[float], checkout: Sequence[float]) -> tuple[float, float]:
    """Of rounds in which the two took turns, the one whose ratio is the median."""
    rounds = sorted(zip(release, checkout, strict=True), key=lambda each: each[1] / each[0])
    return rounds[len(rounds) // 2]


class Figure(NamedTuple):
    name: str
    release: float
    checkout: float
    unit: str
    # In words, and empty if the figure has none.
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        now, then = (f"{n:,.{0 if n >= 100 else 2}f}" for n in (self.checkout, self.release))
        values = f"{now} against {then} {self.unit}"
        line = f"{self.name}: {values}, or {self.checkout / self.release:.2f} times the release's"
        verdict = "met" if self.is_met else "MISSED"
        return f"{line}. Target: {self.target}, {verdict}" if self.target else line
