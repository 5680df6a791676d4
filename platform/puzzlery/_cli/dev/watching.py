"""The job that keeps the workbench up with the maker's folders."""

import asyncio
import logging
import time
from pathlib import Path

import click

from puzzlery._base.errors import FileError, refuse_errors
from puzzlery._base.settings import Developing
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.hosted.package import ENTRY, Package, read_package
from puzzlery._catalog.hosted.sources import MANIFEST
from puzzlery._cli.dev.folders import NotingFolder, Stamp, read_puzzles, readable, stamp_of
from puzzlery._cli.dev.workbench import Workbench, config_path
from puzzlery._cli.problems import show_problems
from puzzlery._rules.checker.checks import check_content

_LOOK_EVERY_SECONDS = 0.15
# A bundler empties its folder before it fills it. That is no fault unless it lasts.
_REBUILD_SECONDS = 3.0

_log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, bench: Workbench, folders: Developing) -> None:
        self._bench = bench
        self._folders = folders
        self._places = [folders.game / MANIFEST]
        self._entry: Path | None = None
        self._manifest: str | None = None
        self._game_problems: list[Problem] = []
        self._puzzle_problems: list[Problem] = []
        self._game_stamp: Stamp | None = None
        self._puzzles_read: tuple[Stamp, str | None] | None = None

    async def run(self) -> None:
        """Until cancelled. Files are read once they have been still from one look to the next."""
        last, since = None, 0.0
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if (stamps := await asyncio.to_thread(self._stamps)) != last:
                last, since = stamps, time.monotonic()
                continue
            try:
                await self._catch_up(
                    *stamps, is_patient=time.monotonic() < since + _REBUILD_SECONDS
                )
            except Exception:
                _log.exception("A change was not loaded. The next one will be tried.")

    async def start(self) -> None:
        await self._catch_up(*self._stamps(), is_patient=False)

    def _stamps(self) -> tuple[Stamp, Stamp]:
        return stamp_of(self._places), stamp_of(self._folders.puzzles)

    async def _catch_up(self, game: Stamp, puzzles: Stamp, *, is_patient: bool) -> None:
        bench = self._bench
        is_rebuilding = self._entry and all(file != self._entry for file, *_ in game)
        if game != self._game_stamp and not (is_patient and is_rebuilding):
            self._game_stamp = game
            self._game_problems = await self._load_game()
        if (puzzles, self._manifest) != self._puzzles_read:
            self._puzzles_read = puzzles, self._manifest
            files, self._puzzle_problems = await asyncio.to_thread(
                read_puzzles,
                self._folders.game,
                self._folders.puzzles,
                bench.game.content if bench.game else None,
            )
            bench.offer(files)
        if (problems := self._game_problems + self._puzzle_problems) != bench.problems:
            show_problems(problems, err=True)
            if not problems:
                click.echo("No problems now.", err=True)
        bench.problems = problems

    async def _load_game(self) -> list[Problem]:
        source = NotingFolder(self._folders.game)
        build = NotingFolder(self._folders.build) if self._folders.build else None
        try:
            package, warnings = await asyncio.to_thread(_checked, source, build)
            await self._bench.deploy(package)
        except FileError as error:
            return [problem.in_file(readable(problem.file)) for problem in error.problems]
        except OSError as error:
            file = readable(str(error.filename or MANIFEST))
            return [Problem(file, 1, 1, "error", f"This cannot be read: {error.strerror}.")]
        except Exception as error:
            _log.exception("The game was not loaded.")
            return [Problem(MANIFEST, 1, 1, "error", f"The game was not loaded: {error!r}")]
        finally:
            self._places = source.places + (build.places if build else [])
            built = (build or source).build
            self._entry = built and built / ENTRY
        self._manifest = package.manifest
        return warnings


def _checked(source: NotingFolder, build: NotingFolder | None) -> tuple[Package, list[Problem]]:
    package = read_package(source, build=build)
    problems = check_content({config_path(package.slug): package.manifest.encode()})
    return package, refuse_errors([problem.in_file(MANIFEST) for problem in problems])
