"""Reading a maker's folders, and noticing when they change."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from puzzlery._base.errors import FileError, refuse_errors
from puzzlery._base.files.text import read_bytes
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.hosted.sources import MAX_FILES, Folder
from puzzlery._rules.checker.checks import check_puzzle
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.folder import CLUTTER
from puzzlery._rules.content.puzzle_file import PuzzleFile, read_puzzle

MAX_PUZZLES = 2_000

Stamp = tuple[tuple[Path, int, int, int], ...]


class NotingFolder(Folder):
    """Notes where it was asked to look, found or not. Those are the places to watch."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.places: list[Path] = []
        self.build: Path | None = None

    def read(self, path: str) -> bytes | None:
        self.places.append(self._root / path)
        return super().read(path)

    def files_in(self, folder: str) -> dict[str, bytes]:
        self.build = self._root / folder
        self.places.append(self.build)
        return super().files_in(folder)


def stamp_of(places: Iterable[Path]) -> Stamp:
    """It differs once a file in any of the places is written, added or removed."""
    stamp = []
    for place in places:
        for file in (place, *islice(_files_under(place), max(MAX_FILES, MAX_PUZZLES) + 1)):
            with suppress(OSError):
                if not file.is_dir():
                    status = file.stat()
                    stamp.append((file, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return tuple(stamp)


def read_puzzles(
    root: Path, folders: Sequence[Path], content: Content | None
) -> tuple[dict[str, PuzzleFile | None], list[Problem]]:
    """By name, in order. A broken one is None. Until there is `content`, less can be checked."""
    found = (f for top in folders for f in _files_under(top) if not CLUTTER.fullmatch(f.name))
    files = list(islice(found, MAX_PUZZLES + 1))
    if not 0 < len(files) <= MAX_PUZZLES:
        places = [_name(folder, root) for folder in folders]
        fault = (
            f"There are more than {MAX_PUZZLES:,} puzzles. Name fewer with --puzzles."
            if files
            else f"There are no puzzles. Save one as a file in {'/ or '.join(places)}/, "
            "or name their folder with --puzzles."
        )
        return {}, [Problem(places[0], 1, 1, "error", fault)]
    puzzles: dict[str, PuzzleFile | None] = {}
    problems: list[Problem] = []
    for file in files:
        name = _name(file, root)
        try:
            puzzle = read_puzzle(read_bytes(file), name)
            if content:
                [game] = content.games
                problems += refuse_errors(check_puzzle(content, game, puzzle))
            puzzles[name] = puzzle
        except FileError as error:
            problems += [problem.in_file(name) for problem in error.problems]
            puzzles[name] = None
    return puzzles, problems


def readable(text: str) -> str:
    """A file's name need not be UTF-8, and a page must be."""
    return os.fsencode(text).decode(errors="backslashreplace")


def _name(path: Path, root: Path) -> str:
    return readable(str(path.relative_to(root) if path.is_relative_to(root) else path))


def _files_under(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = _in_order(name for name in inner if name != "node_modules")
        yield from filter(os.path.isfile, (Path(folder, name) for name in _in_order(names)))


def _in_order(names: Iterable[str]) -> list[str]:
    """2 comes before 10. Dotfiles are left out."""
    shown = sorted(name for name in names if not name.startswith("."))
    return sorted(shown, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(20), name.lower()))
