"""The kinds of file that `assets/` may hold."""

import re
from pathlib import PurePosixPath
from typing import Literal, NamedTuple

from puzzlery._base.files.source import refusal
from puzzlery._base.files.text import refuse_oversized
from puzzlery._rules.content.limits import MAX_ASSET_BYTES, MAX_STYLESHEET_BYTES

ASSETS = "assets"

Kind = Literal["picture", "font", "stylesheet"]


class AssetType(NamedTuple):
    kind: Kind
    media_type: str
    # What such a file starts with.
    signature: bytes


_JPEG = AssetType("picture", "image/jpeg", rb"\xff\xd8\xff")
_SFNT = rb"\x00\x01\x00\x00|true|OTTO"
TYPES = {
    ".png": AssetType("picture", "image/png", rb"\x89PNG"),
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".gif": AssetType("picture", "image/gif", rb"GIF8"),
    ".webp": AssetType("picture", "image/webp", rb"RIFF....WEBP"),
    ".svg": AssetType("picture", "image/svg+xml", rb".*?<svg[\s>/]"),
    ".woff2": AssetType("font", "font/woff2", rb"wOF2"),
    ".woff": AssetType("font", "font/woff", rb"wOFF"),
    ".ttf": AssetType("font", "font/ttf", _SFNT),
    ".otf": AssetType("font", "font/otf", _SFNT),
    ".css": AssetType("stylesheet", "text/css", rb""),
}

_NAME = r"[A-Za-z0-9_][A-Za-z0-9_.@-]{0,79}"
_PATH = re.compile(rf"{ASSETS}(?:/{_NAME}){{1,3}}")


def is_asset(path: str) -> bool:
    return path.startswith(f"{ASSETS}/")


def is_binary(path: str) -> bool:
    """A picture or a font, which has no lines to edit or compare."""
    return is_asset(path) and not path.lower().endswith(".css")


def asset_path(written: str) -> str:
    """A look may write an asset's name with its folder or without."""
    return f"{ASSETS}/{written.removeprefix(f'{ASSETS}/')}"


def type_of(path: str) -> AssetType:
    """Raises FileError if no asset can have this path."""
    found = TYPES.get(PurePosixPath(path).suffix.lower())
    if found is None:
        endings = ", ".join(TYPES)
        raise refusal(path, f"An asset is a picture, font or stylesheet, ending in {endings}.")
    if not _PATH.fullmatch(path):
        raise refusal(
            path,
            "An asset's name has up to 80 letters (a to z), digits, hyphens, dots and "
            f"underscores, and it is at most two folders below {ASSETS}/. Rename or move this one.",
        )
    return found


def size_limit(path: str) -> int:
    return MAX_STYLESHEET_BYTES if type_of(path).kind == "stylesheet" else MAX_ASSET_BYTES


def refuse_unfit(path: str, data: bytes) -> None:
    """Raises FileError if the file is too large, or is not what its name says."""
    refuse_oversized(data, path, size_limit(path))
    if not re.match(type_of(path).signature, data, re.DOTALL):
        suffix = PurePosixPath(path).suffix.lower()
        raise refusal(path, f"This is not a {suffix} file, despite its name. Export it as one.")
