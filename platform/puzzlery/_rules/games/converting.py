"""Reading a puzzle file that may be in a format which only its game knows, such as .puz."""

import codecs
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

import msgspec

from puzzlery._base.errors import FileError
from puzzlery._base.files.code_pages import WINDOWS
from puzzlery._base.files.document import read_document
from puzzlery._base.files.text import decode_text, refuse_oversized
from puzzlery._base.games import (
    AnyGame,
    BrokenGameError,
    GameCode,
    installed,
    needs_opt_in,
    working,
)
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.puzzle_file import PuzzleFile, split_puzzle, split_text
from puzzlery._rules.content.structs import FrontMatter
from puzzlery_games import BodyError, Game


def split_for(game: AnyGame | None, data: bytes, name: str, slug: str = "") -> PuzzleFile:
    """As `split_puzzle`, but the game may convert the body and supply front-matter.

    `slug` is the game's name on the site, where it may have no code.
    """
    if game is None and needs_opt_in(slug):
        _explain_if_binary(slug, data, name)
    if game is None or type(game).convert is Game.convert:
        return split_puzzle(data, name)
    refuse_oversized(data, name)
    try:
        text = decode_text(data, name)
    except FileError:
        if converted := _converted(game, PuzzleFile(FrontMatter(), "", name), data):
            return converted
        raise
    file = split_text(text, name)
    below = data if file.body_line == 1 else file.body.encode()
    return _converted(game, file, below) or file


def decode_for_game(data: bytes, code_page: str | None = None) -> str:
    """The `decode` that a game's `convert` is given."""
    declared = ""
    with suppress(LookupError):
        declared = codecs.lookup(code_page or "").name.replace("-", "_")
    # Files that declare Latin-1 or Unicode are often in a Windows code page.
    is_code_page = declared.startswith(("cp", "iso8859", "koi8")) and declared != "iso8859_1"
    try:
        return decode_text(data, "", code_pages=(declared,) if is_code_page else WINDOWS)
    except FileError as error:
        raise BodyError(error.problems[0].message, error.problems[0].line or 1) from None


def _explain_if_binary(slug: str, data: bytes, name: str) -> None:
    """The sender of a binary file probably expects the built-in game, which is not in use here."""
    refuse_oversized(data, name)
    try:
        decode_text(data, name)
    except FileError as error:
        advice = (
            f'The built-in game "{slug}" reads other formats, but this content does not choose it. '
            f'To do so, put "refereed": true in augmentations/{slug}.json.'
        )
        problem = error.problems[0]
        raise FileError(
            [msgspec.structs.replace(problem, message=f"{problem.message} {advice}")]
        ) from None


def game_by_suffix(name: str) -> str | None:
    """The installed game whose files are named like this one, if there is only one."""
    suffix = PurePath(name).suffix.lower()
    owners = [s for s in installed() if (game := working(s)) and suffix in game.file_suffixes]
    return owners[0] if len(owners) == 1 else None


def game_by_content(data: bytes, name: str, slugs: Iterable[str]) -> str | None:
    """The game among `slugs` that can convert this file, if there is only one."""
    refuse_oversized(data, name)
    owners = []
    for slug in slugs:
        with suppress(FileError):
            if (game := working(slug)) and _converted(
                game, PuzzleFile(FrontMatter(), "", name), data
            ):
                owners.append(slug)
    return owners[0] if len(owners) == 1 else None


def _converted(game: AnyGame, file: PuzzleFile, data: bytes) -> PuzzleFile | None:
    try:
        with GameCode(game, "convert"):
            found = game.convert(data, decode_for_game)
            if found is None:
                return None
            # As a file, so that it is held to the same rules as a designer's own.
            written = msgspec.json.encode(dict(found.front_matter))
            supplied = read_document(written, f"{file.file}'s front-matter.json").decode(
                FrontMatter
            )
            if "\0" in found.body:
                raise ValueError("The body has a NUL character, which cannot be stored.")
            warnings = [Problem(file.file, file.body_line, 1, "warning", w) for w in found.warnings]
            refuse_oversized(found.body.encode(), file.file)
    except BrokenGameError as error:
        raise FileError([file.fault(str(error))]) from None
    except BodyError as error:
        raise FileError([file.fault(str(error), error.line)]) from None
    return replace(
        file,
        front_matter=supplied,
        body=found.body,
        is_rewritten=found.body != file.body,
        warnings=tuple(warnings),
    )
