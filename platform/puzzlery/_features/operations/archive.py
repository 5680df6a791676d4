"""A backup's file: a zip of a manifest and, for each table, its rows in COPY's text format."""

import datetime as dt
import fcntl
import lzma
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec

from puzzlery._base.db.locks import try_exclusive
from puzzlery._base.errors import ConflictError, InvalidError

FORMAT = 1
MANIFEST = "puzzlery-backup.json"
_MAX_MANIFEST_BYTES = 1024 * 1024
_DRAFT_PREFIX = "unfinished-puzzlery-backup-"
_CHUNK_BYTES = 256 * 1024
# What zipfile raises for bytes that are not as it wrote them.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


class Stamp(msgspec.Struct):
    """The part of a manifest that every release must be able to read."""

    format: int
    release: str
    migrations: list[int]


class SavedTable(msgspec.Struct):
    member: str
    columns: list[str]
    rows: int


class Manifest(Stamp):
    taken_at: dt.datetime
    tables: dict[str, SavedTable]
    sequences: dict[str, Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


@contextmanager
def writing(path: Path) -> Iterator[zipfile.ZipFile]:
    """Only its owner can read it, and it takes its name only once it is whole and on the disk."""
    with explained_writing(path):
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise InvalidError(f"{path} is not an ordinary file. Choose another name.")
        _remove_abandoned_drafts(target.parent)
        descriptor, draft = tempfile.mkstemp(".part", _DRAFT_PREFIX, target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                    yield archive
                file.flush()
                os.fsync(descriptor)
                Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _remove_abandoned_drafts(folder: Path) -> None:
    """A running backup holds a lock on its draft, and a killed one has lost it."""
    # Release 0.1 gave its drafts the second kind of name.
    for draft in (*folder.glob(f"{_DRAFT_PREFIX}*.part"), *folder.glob(".puzzlery-????????.part")):
        with suppress(OSError), draft.open("r+b") as file:
            if try_exclusive(file.fileno()):
                draft.unlink()


@contextmanager
def explained_writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidError(f"{path} cannot be written: {error.strerror}.") from None


class Backup:
    """An open file, whose manifest this release understands."""

    def __init__(self, path: Path, stack: ExitStack, known_migrations: list[int]) -> None:
        self._path = path
        try:
            file = stack.enter_context(path.open("rb"))
            begins_as_zip = file.read(2) == b"PK"
        except OSError as error:
            raise InvalidError(f"{path} cannot be read: {error.strerror}.") from None
        foreign = InvalidError(f"{path} is not a Puzzlery backup. `puzzlery backup` makes those.")
        if not begins_as_zip:
            raise foreign
        with self._noticing_damage():
            self._archive = stack.enter_context(zipfile.ZipFile(file))
            if MANIFEST not in self._archive.namelist():
                raise foreign
            with self._archive.open(MANIFEST) as member:
                written = member.read(_MAX_MANIFEST_BYTES)
            stamp = msgspec.json.decode(written, type=Stamp)
            if stamp.format > FORMAT or max(stamp.migrations) > max(known_migrations):
                raise ConflictError(
                    f"{path} is from a newer Puzzlery, release {stamp.release[:40]!r}. "
                    "Upgrade Puzzlery to restore it; nothing was changed."
                )
            self.manifest = msgspec.json.decode(written, type=Manifest)
        if stamp.migrations != known_migrations[: len(stamp.migrations)]:
            raise self.damaged("its list of migrations has a gap")

    def check_sums(self) -> None:
        """Read every table once, so that PostgreSQL is never sent damaged rows."""
        for table in self.manifest.tables:
            for _ in self.chunks(table):
                pass

    def chunks(self, table: str) -> Iterator[bytes]:
        """The checksum is tested as the last one is read."""
        name = self.manifest.tables[table].member
        with self._noticing_damage(), self._archive.open(name) as member:
            while chunk := member.read(_CHUNK_BYTES):
                yield chunk

    def damaged(self, cause: str) -> InvalidError:
        return InvalidError(f"{self._path} is damaged or cut short: {cause}. Nothing was changed.")

    @contextmanager
    def _noticing_damage(self) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGE, msgspec.DecodeError, KeyError, OSError) as error:
            cause = str(error).replace("File is not a zip file", "its end is missing")
            raise self.damaged(cause or "it ends early") from None
