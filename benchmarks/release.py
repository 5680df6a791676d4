"""This checkout beside an earlier release, in one run. All players are simulated."""

import argparse
import asyncio
import importlib
import pkgutil
import shutil
import sys
import tempfile
from pathlib import Path

import asyncpg
import comparisons
from speed import RIBBIT
from versions import THIS, Figure, Pair, Version, installed

from puzzlery._base.db.private import private_postgres

FIRST_RELEASE = "c151320"
COMPARISONS = [module.name for module in pkgutil.iter_modules(comparisons.__path__)]


async def _compare(name: str, pair: Pair) -> list[Figure]:
    connection = await asyncpg.connect(pair.postgres_url)
    for version in pair.both:
        await connection.execute(f"create database {version.name}")
    await connection.close()
    figures = []
    async for figure in importlib.import_module(f"comparisons.{name}").compare(pair):
        print(figure, flush=True)
        figures.append(figure)
    return figures


def measure(name: str, release: Version, ribbit: Path) -> list[Figure]:
    with (
        tempfile.TemporaryDirectory(prefix="puzzlery-") as folder,
        private_postgres(Path(folder)) as url,
    ):
        pid = int(Path(folder, "postgres/cluster/postmaster.pid").read_text().split()[0])
        return asyncio.run(_compare(name, Pair(release, THIS, url, pid, Path(folder), ribbit)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--release", default=FIRST_RELEASE, help="a commit, or a folder that holds a checkout"
    )
    parser.add_argument("--ribbit", type=Path, default=RIBBIT, help="Puzzmo's config for Ribbit")
    parser.add_argument("--only", nargs="+", choices=COMPARISONS, default=COMPARISONS)
    options = parser.parse_args()
    if not options.ribbit.is_file() or not shutil.which("wrk"):
        parser.error("this needs wrk on the PATH, and Ribbit's published config (--ribbit)")
    with tempfile.TemporaryDirectory(prefix="puzzlery-") as folder:
        release = installed(options.release, Path(folder))
        figures = [
            figure for name in options.only for figure in measure(name, release, options.ribbit)
        ]
    sys.exit(not all(figure.is_met for figure in figures))


if __name__ == "__main__":
    main()
