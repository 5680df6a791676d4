"""Writing a file whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, TypeAlias

Destination: TypeAlias = str | os.PathLike[str] | IO[bytes]


@contextmanager
def saving(destination: Destination) -> Iterator[IO[bytes]]:
    """After a failure, a path is as it was, and an open file is cut back if it can be."""
    if not isinstance(destination, str | os.PathLike):
        with _cutting_back(destination):
            yield destination
    elif (path := Path(destination)).exists() and not path.is_file():
        # A pipe or a device must not be replaced.
        with path.open("wb") as file:
            yield file
    else:
        path = path.resolve()
        draft = path.with_name(f".puzzlery-{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(path, draft)
                yield file
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _cutting_back(file: IO[bytes]) -> Iterator[None]:
    start = file.tell() if file.seekable() else None
    try:
        yield
    except BaseException:
        if start is not None and file.tell() > start:
            with suppress(OSError):
                file.seek(start)
                file.truncate()
        raise
