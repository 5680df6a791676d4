"""Across Lite's binary format, .puz. Someone's saved progress in the file is ignored."""

import re
from collections.abc import Callable
from functools import partial

import puz

from ..._protocol import BodyError, Decode
from ..letters import cell_text
from ..markup import Text, from_html, plain, unstyled
from ..model import About, Cell, Grid, Sheet, check_size
from .draft import NO_SOLUTION, Draft, check_solved, labelled, sheet_of
from .linking import linked

MAGIC = b"ACROSS&DOWN\0"

_HEADER_BYTES = 52
_VERSION = slice(24, 28)
_CLUE_COUNT = slice(46, 48)
_BLOCKS = ".:"
_CIRCLED = 0x80
# Bounds the work of trying keys. A large grid gets few tries, but its keys are ranked more surely.
_LETTERS_TO_UNSCRAMBLE = 100_000
# A rebus such as [78] is a picture from the Webdings font.
_PICTURE = re.compile(r"\[\d+\]")
_NOTE_IN_TITLE = re.compile(r"\s(?:NOTE|Note|NOTEPAD):\s")
# The format has no markup, but some programs write HTML into it.
_HTML = re.compile(r"</\w+>|<br\b|&#?\w+;", re.IGNORECASE)
_RUSSIAN = re.compile("[А-я]")
# The site's decoder refuses these, but a .puz cannot be edited by hand to remove them.
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_QUOTED_LENGTH = 40


def read_puz(data: bytes, decode: Decode, warnings: list[str]) -> Sheet:
    file = _load(data, warnings)
    decoded = partial(_decoded, decode=decode, code_page=_code_page(file, decode))

    def text(raw: str) -> Text:
        return from_html(decoded(raw)) if _HTML.search(raw) else unstyled(decoded(raw))

    grid = _grid(file, decoded, warnings)
    runs = list(grid.numbered_runs())
    if len(file.clues) < len(runs) or any(file.clues[len(runs) :]):
        raise BodyError(f"The grid has {len(runs)} entries, but there are {len(file.clues)} clues.")
    drafts = [
        Draft(direction, str(number), text(clue), run)
        for (direction, number, run), clue in zip(runs, file.clues, strict=False)
    ]
    title, *note = _NOTE_IN_TITLE.split(plain(text(file.title)), maxsplit=1)
    about = About(
        title=title,
        author=plain(text(file.author)),
        copyright=plain(text(file.copyright)),
        intro=unstyled("".join(note)),
        notes=plain(text(file.notes)),
    )
    in_order = sorted(linked(drafts), key=lambda draft: draft.direction)
    return sheet_of(grid, in_order, about, warnings)


def _load(data: bytes, warnings: list[str]) -> puz.Puzzle:
    # The header starts two bytes before the magic. The padding supplies them if they are missing.
    whole = bytearray((b"\0\0" + data)[data.index(MAGIC) :])
    if len(whole) < _HEADER_BYTES:
        raise BodyError("This .puz file is cut short, in its header.")
    # A file's version may be blank, or wrong about its encoding. Told that it is version 1, puzpy
    # reads text as Latin-1, which keeps every byte for `_decoded`.
    if not re.fullmatch(rb"1\.\d.", whole[_VERSION], re.DOTALL):
        whole[_VERSION] = b"1.3\0"
    # Some programs write the number of clues with its two bytes in the wrong order.
    if int.from_bytes(whole[_CLUE_COUNT], "little") > whole.count(0, _HEADER_BYTES):
        whole[_CLUE_COUNT] = whole[_CLUE_COUNT][::-1]
    file = puz.Puzzle()
    try:
        file.load(bytes(whole))
    except puz.PuzzleFormatError:
        # The checksums are compared last, so everything has been read.
        warnings.append("The file's checksums are wrong. It was read anyway, so look it over.")
    check_size(file.width, file.height)
    # The title, the author, the copyright and each clue end with a NUL.
    if whole.count(0, _HEADER_BYTES + 2 * file.width * file.height) < 3 + len(file.clues):
        raise BodyError("This .puz file is cut short: some of its clues are missing.")
    if file.solution_state == puz.SolutionState.NotProvided:
        raise BodyError(NO_SOLUTION)
    if file.is_solution_locked():
        _unlock(file)
    return file


def _unlock(file: puz.Puzzle) -> None:
    # Imported here, so that numpy is loaded only for a scrambled file.
    from .scrambling import keys_by_likelihood

    columns = "".join(file.solution[column :: file.width] for column in range(file.width))
    letters = columns.replace(file.blacksquare(), "")
    if re.fullmatch("[A-Z]+", letters):
        keys = keys_by_likelihood(letters)[: _LETTERS_TO_UNSCRAMBLE // len(letters)]
        if any(map(file.unlock_solution, keys)):
            return
    raise BodyError("The solution is scrambled, and no key unlocks it. Export it unlocked.")


def _code_page(file: puz.Puzzle, decode: Decode) -> str:
    """A .puz declares none. One clue may be too short to show it, so the grid's is used."""
    return "cp1251" if _RUSSIAN.search(_decoded(file.solution, decode)) else "cp1252"


def _decoded(raw: str, decode: Decode, code_page: str | None = None) -> str:
    """For a string that was read as Latin-1. Some files have UTF-8 in only some strings."""
    if raw.isascii():
        return raw
    try:
        return decode(_CONTROL.sub("", raw).encode("latin-1"), code_page)
    except BodyError:
        start = raw[:_QUOTED_LENGTH].encode("ascii", "replace").decode()
        advice = "Export the puzzle again, in UTF-8 or as .ipuz or .jpz."
        raise BodyError(f"The text {start!r} is in an unknown encoding. {advice}") from None


def _grid(file: puz.Puzzle, decoded: Callable[[str], str], warnings: list[str]) -> Grid:
    flags = file.extensions.get(puz.Extensions.Markup, b"").ljust(len(file.solution), b"\0")
    rebuses = _rebuses(file, warnings)
    cells = {
        divmod(index, file.width): Cell(
            (cell_text(decoded(rebuses.get(index) or sign)),), circle=bool(flags[index] & _CIRCLED)
        )
        for index, sign in enumerate(file.solution)
        if sign not in _BLOCKS
    }
    check_solved(cells)
    return labelled(Grid(file.width, file.height, cells))


def _rebuses(file: puz.Puzzle, warnings: list[str]) -> dict[int, str]:
    """By the cell's index. A cell whose key has no text, or a picture, keeps its one letter."""
    try:
        rebus = file.rebus()
    except ValueError:
        warnings.append("The table of rebuses is damaged, so each keeps only its first letter.")
        return {}
    texts = {key: text for key, text in rebus.solutions.items() if not _PICTURE.fullmatch(text)}
    return {at: texts.get(key - 1, "") for at, key in enumerate(rebus.table) if key}
