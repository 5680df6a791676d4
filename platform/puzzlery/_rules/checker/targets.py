"""Works out what each path given to `puzzlery check` is, and which content it belongs with."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._base.files.source import refusal
from puzzlery._base.files.text import decode_text
from puzzlery._base.games import installed
from puzzlery._rules.checker.findings import fields_of
from puzzlery._rules.checker.near_misses import near_miss
from puzzlery._rules.content.case_files import case_files, is_case_file
from puzzlery._rules.content.folder import CLUTTER
from puzzlery._rules.content.layout import ACHIEVEMENTS, CONFIGS, EVENTS, SITE, VARIANTS, address_of
from puzzlery._rules.content.limits import MAX_CONTENT_FILES
from puzzlery._rules.content.names import SLUG
from puzzlery._rules.content.puzzle_file import split_puzzle
from puzzlery._rules.content.structs import ConfigFile, Variant
from puzzlery._rules.games.converting import game_by_content, game_by_suffix

_SUFFIXES = frozenset({".json", ".jsonc", ".yaml", ".yml"})
_OLDER_ENVELOPE = {"$schema", "_v", "augmentations"}
_CONFIG_FIELDS = fields_of(ConfigFile()).keys() - _OLDER_ENVELOPE
_CONFIG_NAMES = (CONFIGS, "puzzmo", "config")
_VARIANT_FIELDS = fields_of(Variant()).keys() - {"$schema"}
_BOARD_GAME = re.compile(rf"\bgame-({SLUG.pattern}):")
_MOST_FILES = 10 * MAX_CONTENT_FILES


class Target(NamedTuple):
    file: Path
    data: bytes
    # The content folder that it is checked with. None is the built-in content.
    folder: Path | None
    # Its path in that content. None for a puzzle.
    name: str | None


def is_content_folder(path: Path) -> bool:
    return (path / CONFIGS).is_dir() or (path / VARIANTS).is_dir()


def files_under(folder: Path) -> Iterator[Path]:
    folders, count = [folder], 0
    while folders:
        for path in sorted(folders.pop().iterdir()):
            if (count := count + 1) > _MOST_FILES:
                raise refusal(str(folder), f"One folder can hold at most {_MOST_FILES:,} files.")
            if CLUTTER.fullmatch(path.name):
                continue
            if path.is_file():
                yield path
            elif path.is_dir() and not path.is_symlink():
                folders.append(path)


def identify(file: Path, data: bytes, content: Path | None, game: str | None) -> Target:
    full = file.resolve()
    for folder in full.parents[:4]:
        name = full.relative_to(folder).as_posix()
        if is_case_file(name) and file.name not in (each.name for each in case_files(folder)):
            continue  # A config or a puzzle may be kept in a folder called tests.
        with suppress(FileError):
            # Any other folder's site.json is a game's config, a variant or a puzzle.
            if address_of(name) != SITE or is_content_folder(folder):
                return Target(file, data, content or folder, name)
    home = content or next((f for f in full.parents if (f / CONFIGS).is_dir()), None)
    kind = _kind(file, data)
    if kind == "puzzle":
        return Target(file, data, home, None)
    stem = file.stem if SLUG.fullmatch(file.stem) else "unnamed"
    if kind == EVENTS:
        return Target(file, data, home, f"{EVENTS}/{stem}{file.suffix}")
    folder_name = full.parent.name if SLUG.fullmatch(full.parent.name) else stem
    by_path = folder_name if kind == "variant" or stem in (*_CONFIG_NAMES, ACHIEVEMENTS) else stem
    game = game or _game_of_boards(data, file) or by_path
    place = f"{VARIANTS}/{game}/{stem}" if kind == "variant" else f"{CONFIGS}/{game}"
    place = f"{ACHIEVEMENTS}/{game}" if kind == ACHIEVEMENTS else place
    return Target(file, data, home, place + file.suffix)


def game_of_puzzle(target: Target, variants: Mapping[str, set[str]]) -> str | None:
    """`variants` has every game of the content, each with its variants' slugs."""
    path = target.file.resolve()
    for part in reversed(path.parts):
        named = [g for g in variants if re.match(rf"{re.escape(g)}(?:$|[-_. ])", part)]
        if named:
            return max(named, key=len)
    if (game := game_by_suffix(path.name)) in variants:
        return game
    if game := game_by_content(target.data, str(target.file), variants):
        return game
    if (game := _game_of_boards(target.data, path)) in variants:
        return game
    header = split_puzzle(target.data, str(target.file)).header
    choice = header.value.get("variant") if header and isinstance(header.value, dict) else None
    slug = str(choice.get("slug")) if isinstance(choice, dict) else None
    owners = [game for game, slugs in variants.items() if slug in slugs]
    candidates = owners or (list(variants) if target.folder else [])
    return candidates[0] if len(candidates) == 1 else None


def _kind(file: Path, data: bytes) -> str:
    if file.suffix.lower() not in _SUFFIXES or file.resolve().parent.name == "puzzles":
        return "puzzle"
    with suppress(FileError):
        if split_puzzle(data, str(file)).body_line > 1:
            return "puzzle"
    value = read_document(data, str(file)).value
    if not isinstance(value, dict):
        return "puzzle"
    if ACHIEVEMENTS in value and isinstance(value.get("game"), str):
        return ACHIEVEMENTS
    if value.keys() >= {"from", "to", "displayName"}:
        return EVENTS
    # A variant can have this shape too, so the file's name decides.
    if value.keys() <= _OLDER_ENVELOPE and file.stem in (
        *_CONFIG_NAMES,
        _game_of_boards(data, file),
    ):
        return "config"
    if game_by_content(data, str(file), installed()):
        return "puzzle"
    for kind, fields in (("config", _CONFIG_FIELDS), ("variant", _VARIANT_FIELDS)):
        # A puzzle's "name" or "seeds" is not a misspelt "game" or "deeds".
        distinctive = [field for field in fields if len(field) > len("output")]
        if any(key in fields or near_miss(key, distinctive) for key in value):
            return kind
    return "puzzle" if value.keys() - {"$schema"} else "config"


def _game_of_boards(data: bytes, file: Path) -> str | None:
    slugs = Counter(_BOARD_GAME.findall(decode_text(data, str(file))))
    return str(slugs.most_common(1)[0][0]) if slugs else None
