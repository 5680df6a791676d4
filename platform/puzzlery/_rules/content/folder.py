"""Reads a content folder from disk."""

import re
from collections.abc import Iterator
from pathlib import Path

from puzzlery._base.errors import FileError
from puzzlery._base.files.source import refusal
from puzzlery._base.files.text import read_bytes
from puzzlery._base.paths import BUNDLED
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.assets import ASSETS, size_limit
from puzzlery._rules.content.case_files import case_files
from puzzlery._rules.content.layout import CONFIGS, FOLDERS, SITE_FILES
from puzzlery._rules.content.limits import MAX_CONTENT_BYTES, MAX_CONTENT_FILES
from puzzlery._rules.content.page_files import PAGES, slug_and_language

# What editors, file managers and people leave beside content.
CLUTTER = re.compile(
    r"\..*|~.*|.*~|#.*#|.*\.(?:bak|old|orig|rej|sw[op]|tmp|md)|.*:zone\.identifier"
    r"|readme(?:\.txt|\.rst)?|thumbs\.db|desktop\.ini|__macosx",
    re.IGNORECASE,
)
_DEEPEST_FOLDER = len(("variants", "game", "variant"))


def read_folder(path: Path | None) -> dict[str, bytes]:
    """Each file by its path in the folder. None is the built-in content."""
    folder = BUNDLED if path is None else path
    files: dict[str, bytes] = {}
    size = 0
    try:
        if not folder.is_dir():
            missing = "This is a file. Name a folder." if folder.exists() else "No such folder."
            raise refusal(str(folder), f"{missing} `puzzlery init` makes a content folder.")
        for file in _content_files(folder):
            data = files[file.relative_to(folder).as_posix()] = read_bytes(file)
            size += len(data)
            refuse_too_much(str(folder), len(files), size)
    except OSError as error:
        raise refusal(str(error.filename), f"This cannot be read: {error.strerror}.") from None
    if not files:
        advice = (
            "Name the folder above this one."
            if folder.resolve().name in FOLDERS
            else "`puzzlery init` makes a content folder."
        )
        message = f"There is no content here, such as {CONFIGS}/<game>.json. {advice}"
        raise refusal(str(folder), message)
    return files


def refuse_too_much(name: str, count: int, size: int) -> None:
    if count > MAX_CONTENT_FILES:
        raise refusal(name, f"A site's content can have at most {MAX_CONTENT_FILES:,} files.")
    if size > MAX_CONTENT_BYTES:
        raise refusal(name, f"A site's content can have at most {MAX_CONTENT_BYTES:,} bytes.")


def files_left_out(folder: Path) -> list[Problem]:
    """Warnings about the files in assets/ and pages/ that `read_folder` passes over."""
    return [
        Problem(str(file), 1, 1, "warning", f"This file is left out. {fault}")
        for file, fault in (*_asset_files(folder), *_page_files(folder))
        if fault
    ]


def _asset_files(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """Each with the reason why it cannot be an asset, if there is one.

    That is no error, because a folder from release 0.1 may keep anything at all in assets/.
    """
    for file in sorted((folder / ASSETS).rglob("*")):
        path = file.relative_to(folder)
        if file.is_file() and not any(CLUTTER.fullmatch(part) for part in path.parts):
            try:
                limit = size_limit(path.as_posix())
            except FileError as error:
                yield file, error.problems[0].message
            else:
                fits = file.stat().st_size <= limit
                yield file, None if fits else f"It is larger than the limit of {limit:,} bytes."


def _page_files(folder: Path) -> Iterator[tuple[Path, str | None]]:
    """As for assets, a folder from release 0.1 may keep anything at all in pages/."""
    for file in sorted((folder / PAGES).rglob("*")):
        path = file.relative_to(folder)
        # Anywhere else, a Markdown file is somebody's notes.
        parts = (*path.parent.parts, file.stem if file.suffix.lower() == ".md" else file.name)
        if file.is_file() and not any(CLUTTER.fullmatch(part) for part in parts):
            try:
                slug_and_language(path.as_posix())
            except FileError as error:
                yield file, error.problems[0].message
            else:
                yield file, None


def _content_files(folder: Path) -> Iterator[Path]:
    yield from (folder / name for name in SITE_FILES if (folder / name).is_file())
    for name in FOLDERS:
        if name in (ASSETS, PAGES):
            found = _asset_files(folder) if name == ASSETS else _page_files(folder)
            yield from (file for file, fault in found if fault is None)
        elif (folder / name).exists():
            yield from _files_in(folder / name, depth=1)
    yield from case_files(folder)


def _files_in(folder: Path, depth: int) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if CLUTTER.fullmatch(path.name):
            continue
        if path.is_file():
            yield path
        elif not path.is_dir():
            raise refusal(str(path), "This is a broken link, or not an ordinary file.")
        elif depth < _DEEPEST_FOLDER:
            yield from _files_in(path, depth + 1)
        else:
            raise refusal(str(path), "A subvariant is a file, and has no folder of its own.")
