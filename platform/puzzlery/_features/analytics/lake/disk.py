"""Steps that are on the disk when they return, so that a power cut keeps their order."""

import os
import shutil
from pathlib import Path


def flush(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.exists():
        make_folder(folder.parent)
        folder.mkdir()
        flush(folder.parent)


def remove_folder(folder: Path) -> None:
    shutil.rmtree(folder)
    flush(folder.parent)


def link(place: Path, target: str, scratch: Path) -> None:
    """Makes or replaces a symbolic link in one step. `scratch` is a free name on the same disk."""
    scratch.symlink_to(target)
    scratch.replace(place)
    flush(place.parent)
