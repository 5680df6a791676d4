"""A lake as a whole: its lock, its manifest, and what it remembers from one run to the next."""

import datetime as dt
import fcntl
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import UUID

import msgspec

from puzzlery._base.db.locks import try_exclusive
from puzzlery._base.errors import ConflictError, PuzzleryError
from puzzlery._features.analytics.lake.disk import flush
from puzzlery._features.analytics.lake.places import (
    CURRENT,
    DAYS,
    DRAFTS,
    LOCK,
    MANIFEST,
    STATE,
    home_of,
    link_of,
)
from puzzlery._features.analytics.lake.store import Run
from puzzlery._features.analytics.lake.tables import FORMAT, TABLES, Day

_ELSEWHERE = "Name a new or empty folder; nothing was changed."


class WrittenDay(msgspec.Struct, frozen=True, array_like=True):
    game: str
    date: dt.date
    was_closed: bool
    # As `Folder.sizes` gives them. Empty while it is being written.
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
        self._state = root / STATE
        self._drafts = root / DRAFTS

    @contextmanager
    def locked(self, tell: Callable[[str], object]) -> Iterator[None]:
        # A run saves its state before it makes any table, so the tables are looked for first.
        taken = [table.name for table in TABLES if (self.root / table.name).exists()]
        if taken and not self._state.exists():
            raise ConflictError(
                f"{self.root} has `{taken[0]}`, but no {STATE}, so it is not a "
                f"lake that Puzzlery keeps. {_ELSEWHERE}"
            )
        self._drafts.mkdir(parents=True, exist_ok=True)
        # Whoever can read the lake can open this too, and share the lock while they read.
        with (self.root / LOCK).open("a") as lock:
            if not try_exclusive(lock.fileno()):
                tell(f"Waiting for another export to {self.root}, or a reader that has locked it.")
                fcntl.flock(lock, fcntl.LOCK_EX)
            switch = next(self.root.glob(f"{DAYS}/*/*/{CURRENT}"), None)
            if switch and not switch.is_symlink():
                raise ConflictError(
                    f"{self.root} was copied without keeping its symbolic links, so it can be "
                    f"read but not updated. Copy it with `cp -a` or `rsync -a`. {_ELSEWHERE}"
                )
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
        self._replace(self._state, msgspec.json.encode(state))

    def save_manifest(self, days: Iterable[Day]) -> None:
        """Names each day's current files by their version, so a later run can only remove them."""
        lines = []
        for home in map(home_of, sorted(days)):
            version = (self.root / home / CURRENT).readlink()
            lines += [f"{home}/{version}/{table.name}\n" for table in TABLES]
        self._replace(self.root / MANIFEST, "".join(lines).encode())

    def sizes(self, day: Day) -> list[int]:
        """Of the day's files, by each name that a reader uses, with 0 where there is none."""
        home = home_of(day)
        names = [link_of(table.name, day) for table in TABLES]
        names += [f"{home}/{CURRENT}/{table.name}" for table in TABLES]
        with explained_writing(self.root):
            return [_size(self.root / name) for name in names]

    def _replace(self, file: Path, content: bytes) -> None:
        draft = self._drafts / file.name
        with explained_writing(self.root):
            draft.write_bytes(content)
            flush(draft)
            draft.replace(file)
            flush(file.parent)


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0
