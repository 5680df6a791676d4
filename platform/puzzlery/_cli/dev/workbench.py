"""The game and puzzles as they last worked, kept on the site as a real site would have them."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from puzzlery._base.db.pool import Lock, take_lock
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.hosted.package import Package
from puzzlery._catalog.hosted.store import drop_builds_but
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.puzzles.store import Puzzle, insert_puzzle, void_puzzle
from puzzlery._catalog.revisions import store as revisions
from puzzlery._features.site import Site
from puzzlery._features.studio.games.installing import install
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.layout import CONFIGS
from puzzlery._rules.content.puzzle_file import PuzzleFile


class Game(NamedTuple):
    slug: str
    build: str
    config: Mapping[str, bytes]
    content: Content


def config_path(slug: str) -> str:
    return f"{CONFIGS}/{slug}.json"


class Workbench:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._lock = asyncio.Lock()
        self._dailies: dict[str, tuple[PuzzleFile, Puzzle]] = {}
        self.game: Game | None = None
        # None for one that has never worked.
        self.puzzles: dict[str, PuzzleFile | None] = {}
        self.problems: list[Problem] = []

    async def deploy(self, package: Package) -> None:
        if self.game and self.game.build == package.build:
            return
        await install(self._site, AUTOMATION.id, package, "replace")
        async with self._site.database.transaction() as connection:
            await take_lock(connection, Lock.CONTENT)
            revision = await revisions.staging_id(connection)
            files = await revisions.files_of(connection, revision)
            config = {(path := config_path(package.slug)): files[path]}
            if files != config:
                revision = await revisions.stage(connection, config, AUTOMATION.id, "Keep one game")
            await revisions.move_production(connection, revision, "deploy", AUTOMATION.id, "Save")
            # An open page may still be loading the last one.
            last = [self.game.build] if self.game else []
            await drop_builds_but(connection, [package.build, *last])
        self.game = Game(package.slug, package.build, config, Content.load(config))

    def offer(self, puzzles: Mapping[str, PuzzleFile | None]) -> None:
        self.puzzles = {name: file or self.puzzles.get(name) for name, file in puzzles.items()}

    def choose(self, wanted: str | None) -> str | None:
        """The wanted puzzle if it is there, or else the first that works."""
        if wanted in self.puzzles:
            return wanted
        return next((name for name, file in self.puzzles.items() if file), None)

    async def daily(self, name: str | None, *, renew: bool = False) -> Puzzle | None:
        """A daily, since only those reach boards. It lasts, with its saves, until its file changes.

        `renew` also replaces one whose day has passed.
        """
        async with self._lock:
            game, file = self.game, self.puzzles.get(name or "")
            if not (game and name and file):
                return None
            today = self._site.calendar.today()
            was, old = self._dailies.get(name, (None, None))
            if old and (was, old.game) == (file, game.slug) and not (renew and old.date != today):
                return old
            async with self._site.database.transaction() as connection:
                if old:
                    await void_puzzle(connection, old.id)
                new = await insert_puzzle(
                    connection, game.slug, today, file.front_matter, file.body, refereed=False
                )
            self._dailies[name] = file, new
            return new
