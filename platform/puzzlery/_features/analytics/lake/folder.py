"""A lake's files. Each is written aside, flushed to disk, and then renamed into its place."""

import datetime as dt
import fcntl
import filecmp
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote
from uuid import UUID

import msgspec

from puzzlery._base.db.locks import lock_file, try_exclusive
from puzzlery._base.errors import ConflictError, PuzzleryError
from puzzlery._features.analytics.lake.store import Run
from puzzlery._features.analytics.lake.tables import FORMAT, TABLES, Day

# Spark and Trino skip a name that starts with an underscore.
_OWN_FOLDER = "_puzzlery"
_ELSEWHERE = "Name a new or empty folder; nothing was changed."


class WrittenDay(msgspec.Struct, frozen=True, array_like=True):
    game: str
    date: dt.date
    was_closed: bool
    # Of its file in each table, or 0 where it has none. Empty while it is being written.
    sizes: list[int]


class State(msgspec.Struct):
    site: str
    format: int = FORMAT
    run: Run | None = None
    # The database keeps this run too, in case a process is killed before it saves the later one.
    earlier_run: UUID | None = None
    # Every day that may have a file.
    days: list[WrittenDay] = []


class _Format(msgspec.Struct):
    format: int


@contextmanager
def explained_writing(root: Path) -> Iterator[None]:
    """Keep it inside a transaction, or the pool would take an OSError for a lost connection."""
    try:
        yield
    except OSError as error:
        raise PuzzleryError(
            f"Cannot write the lake in {root}: {error.strerror or error}. Every day that it has is "
            "whole, and the next run will bring it up to date."
        ) from None


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._state = root / _OWN_FOLDER / "state.json"
        self._drafts = root / _OWN_FOLDER / "drafts"

    @contextmanager
    def locked(self, tell: Callable[[str], object]) -> Iterator[None]:
        # A run saves its state before it makes any table, so the tables are looked for first.
        taken = [table.name for table in TABLES if (self.root / table.name).exists()]
        if taken and not self._state.exists():
            raise ConflictError(
                f"{self.root} has `{taken[0]}`, but no {_OWN_FOLDER}/state.json, so it is not a "
                f"lake that Puzzlery keeps. {_ELSEWHERE}"
            )
        self._drafts.mkdir(parents=True, exist_ok=True)
        with lock_file(self.root / _OWN_FOLDER / "lock") as descriptor:
            if not try_exclusive(descriptor):
                tell(f"Waiting for another export to {self.root}.")
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            # These are from a run that was killed.
            shutil.rmtree(self._drafts)
            self._drafts.mkdir()
            yield

    def read_state(self, site: str) -> State:
        if not self._state.exists():
            return State(site)
        with explained_writing(self.root):
            saved = self._state.read_bytes()
        try:
            if msgspec.json.decode(saved, type=_Format).format > FORMAT:
                raise ConflictError(
                    f"{self.root} was written by a newer Puzzlery. Upgrade to keep it up to date; "
                    "nothing was changed."
                )
            state = msgspec.json.decode(saved, type=State)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise ConflictError(f"{self._state} is damaged: {error}. {_ELSEWHERE}") from None
        if state.site != site:
            raise ConflictError(f"{self.root} is the lake of another site. {_ELSEWHERE}")
        return state

    def save_state(self, state: State) -> None:
        draft = self._drafts / self._state.name
        with explained_writing(self.root):
            draft.write_bytes(msgspec.json.encode(state))
            _flush(draft)
            draft.replace(self._state)
            _flush(self._state.parent)

    def draft(self, table: str, day: Day) -> Path:
        """It does not end in .parquet, so that no reader's pattern finds it."""
        return self._drafts / f"{table}-{day.date}-{quote(day.game, safe='')}.part"

    def sizes(self, day: Day) -> list[int]:
        with explained_writing(self.root):
            return [_size(self._file(table.name, day)) for table in TABLES]

    def publish(self, day: Day) -> bool:
        """Replaces the day's files with its drafts, and says whether any differed."""
        pairs = [(self.draft(each.name, day), self._file(each.name, day)) for each in TABLES]
        emptied = [file for draft, file in pairs if file.exists() and not draft.exists()]
        replaced = []
        for draft, file in pairs:
            if not draft.exists():
                continue
            if file.exists() and filecmp.cmp(draft, file, shallow=False):
                draft.unlink()
                continue
            _flush(draft)
            _make_folder(file.parent)
            replaced.append((draft, file))
        # All the slow work is before or after these, so that the tables change together.
        for draft, file in replaced:
            draft.replace(file)
        for file in emptied:
            file.unlink()
        for file in [*emptied, *(file for _, file in replaced)]:
            _flush(file.parent)
        for file in emptied:
            # It stays if some other program has put a file in it.
            with suppress(OSError):
                file.parent.rmdir()
        return bool(replaced or emptied)

    def _file(self, table: str, day: Day) -> Path:
        game = quote(day.game, safe="")
        return self.root / f"{table}/game={game}/date={day.date}/data.parquet"


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        _make_folder(folder.parent)
        folder.mkdir()
        _flush(folder.parent)


def _flush(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
