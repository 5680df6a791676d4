"""A zip file that holds one crossword. A .jpz usually is one."""

import io
import re
import zipfile
import zlib

from ..._protocol import BodyError
from ..limits import MAX_UNZIPPED_BYTES

MAGIC = b"PK\x03\x04"

_SUFFIXES = (".xml", ".jpz", ".puz", ".ipuz", ".xd")


def unzipped(data: bytes) -> bytes:
    """The puzzle in the archive. A Mac adds files of its own."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not re.search(r"(^|/)(\.|__)|/$", name)]
            puzzles = [name for name in names if name.lower().endswith(_SUFFIXES)] or names
            if len(puzzles) != 1:
                raise BodyError(f"A zip file holds one puzzle, but this has {len(puzzles)}.")
            # For these two methods, zipfile unpacks everything at once, whatever size is asked for.
            if archive.getinfo(puzzles[0]).compress_type in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
                raise BodyError("This zip file's compression is unusual. Unzip it first.")
            with archive.open(puzzles[0]) as file:
                inner = file.read(MAX_UNZIPPED_BYTES + 1)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        OverflowError,
    ):
        raise BodyError("This zip file is damaged, cut short or locked with a password.") from None
    if len(inner) > MAX_UNZIPPED_BYTES:
        raise BodyError(f"Unzipped, this is larger than the limit of {MAX_UNZIPPED_BYTES:,} bytes.")
    return inner
