"""The files of a game's folder or zip, read within limits and never from outside it."""

import io
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from puzzlery._base.files.source import refusal
from puzzlery._base.files.text import read_bytes

MAX_FILES = 2_000
MAX_BYTES = 50 * 1024 * 1024
MAX_PATH_CHARACTERS = 240
MANIFEST = "puzzmo.json"

# They are never part of a build, and some hold secrets.
_CLUTTER = re.compile(r"\..*|node_modules|__macosx|thumbs\.db|desktop\.ini", re.IGNORECASE)
_IS_UTF8, _IS_ENCRYPTED = 0x800, 0x1
_LINK = "This is a link. Put the file itself there."
_TOO_MANY = f"A game can have at most {MAX_FILES:,} files."
_TOO_LARGE = f"A game can have at most {MAX_BYTES:,} bytes, and this file takes it past that."


class Source(Protocol):
    """Paths are relative to the folder that holds the manifest."""

    def read(self, path: str) -> bytes | None: ...

    def files_in(self, folder: str) -> dict[str, bytes]:
        """By their paths within that folder."""


def leads_outside(written: str) -> bool:
    path = written.replace("\\", "/")
    return path.startswith("/") or ".." in path.split("/") or bool(re.match(r"[A-Za-z]:", path))


def inside(written: str) -> str:
    """A path in its plain form. One that leads outside is refused."""
    path = unicodedata.normalize("NFC", written.replace("\\", "/"))
    parts = [part for part in path.split("/") if part not in ("", ".")]
    shown = ascii(written)[1:-1][:MAX_PATH_CHARACTERS]
    if leads_outside(path):
        raise refusal(shown, "This path leads outside the game's folder.")
    if len(path) > MAX_PATH_CHARACTERS or any(
        unicodedata.category(c) in ("Cc", "Cs") for c in path
    ):
        raise refusal(shown, f"A path is up to {MAX_PATH_CHARACTERS} printable characters.")
    return "/".join(parts)


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def read(self, path: str) -> bytes | None:
        file = self._unlinked(path)
        return read_bytes(file, MAX_BYTES) if file.is_file() else None

    def files_in(self, folder: str) -> dict[str, bytes]:
        top, files, size = self._unlinked(folder), {}, 0
        for count, file in enumerate(self._walk(top), 1):
            size += file.stat().st_size
            if count > MAX_FILES or size > MAX_BYTES:
                raise refusal(str(file), _TOO_MANY if count > MAX_FILES else _TOO_LARGE)
            files[inside(file.relative_to(top).as_posix())] = read_bytes(file, MAX_BYTES)
        return files

    def _unlinked(self, path: str) -> Path:
        file = self._root
        for part in filter(None, path.split("/")):
            if (file := file / part).is_symlink():
                raise refusal(str(file), _LINK)
        return file

    def _walk(self, folder: Path) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            if _CLUTTER.fullmatch(path.name):
                continue
            if path.is_symlink():
                raise refusal(str(path), _LINK)
            if path.is_dir():
                yield from self._walk(path)
            elif path.is_file():
                yield path


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        try:
            files = _unpack(zipfile.ZipFile(io.BytesIO(data)), name)
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
            raise refusal(name, f"This is not a zip that can be read: {error}.") from None
        # Zipping a folder puts everything inside another one.
        manifests = [path for path in files if path.rpartition("/")[2] == MANIFEST]
        top = min(manifests, key=len, default="").removesuffix(MANIFEST)
        self._files = {
            path.removeprefix(top): d for path, d in files.items() if path.startswith(top)
        }

    def read(self, path: str) -> bytes | None:
        return self._files.get(path)

    def files_in(self, folder: str) -> dict[str, bytes]:
        top = f"{folder}/" if folder else ""
        return {p.removeprefix(top): data for p, data in self._files.items() if p.startswith(top)}


def _unpack(archive: zipfile.ZipFile, name: str) -> dict[str, bytes]:
    wanted: dict[str, zipfile.ZipInfo] = {}
    size = 0
    for entry in archive.infolist():
        written = _name_of(entry)
        path = inside(written)
        if written.endswith(("/", "\\")) or any(map(_CLUTTER.fullmatch, path.split("/"))):
            continue
        if fault := _fault(entry, is_repeat=path in wanted):
            raise refusal(path, fault)
        wanted[path] = entry
        # zipfile never gives more than an entry's stated size.
        if (size := size + entry.file_size) > MAX_BYTES:
            raise refusal(path, _TOO_LARGE)
        if len(wanted) > MAX_FILES:
            raise refusal(name, _TOO_MANY)
    return {path: archive.open(entry).read(entry.file_size) for path, entry in wanted.items()}


def _fault(entry: zipfile.ZipInfo, *, is_repeat: bool) -> str | None:
    if stat.S_ISLNK(entry.external_attr >> 16):
        return _LINK
    if entry.flag_bits & _IS_ENCRYPTED:
        return "This has a password. Zip it without one."
    # zipfile cannot unpack the others a little at a time, so their size has no bound.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "This is packed in an unusual way. Zip it with Deflate."
    return "The zip has this file twice." if is_repeat else None


def _name_of(entry: zipfile.ZipInfo) -> str:
    if not entry.flag_bits & _IS_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            return entry.filename.encode("cp437").decode()
    return entry.filename
