"""Crossword Compiler's XML, .jpz, bare or zipped."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from ..._protocol import BodyError
from ..limits import MAX_SIDE, MAX_UNZIPPED_BYTES
from ..markup import Text, from_html, is_tag, plain
from ..model import About, Cell, Direction, Grid, Place, Sheet, check_size, named
from .draft import (
    Draft,
    add_bars,
    answer_of,
    check_length,
    check_solved,
    direction_named,
    labelled,
    shading,
    sheet_of,
    short,
)

ZIP_MAGIC = b"PK\x03\x04"

_DECLARATION = re.compile(r"\s*+<\?xml[^>]*+>")
_ENCODING = re.compile(rb"""\s*+<\?xml[^>]*?encoding=["']([\w-]{1,30})""")
# XML knows only five named entities, but these files use HTML's, and bare ampersands too.
_FOREIGN_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\w+);)", re.S)
_SIDES = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
_OTHER_KINDS = ("acrostic", "coded", "sudoku", "kakuro", "word-search")
_DEEPEST_MARKUP = 20


def unzipped(data: bytes) -> bytes:
    """The puzzle in the archive. A Mac adds files of its own."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not re.search(r"(^|/)(\.|__)|/$", name)]
            puzzles = [name for name in names if name.lower().endswith((".xml", ".jpz"))] or names
            if len(puzzles) != 1:
                raise BodyError(f"A zipped .jpz holds one puzzle, but this has {len(puzzles)}.")
            # These two have no limit on what one read unpacks.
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


def read_jpz(data: bytes, warnings: list[str]) -> Sheet:
    root = _parsed(_decoded(data))
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        raise BodyError("This XML is not a .jpz crossword: it has no rectangular-puzzle.")
    crossword = puzzle.find("crossword")
    if crossword is None or (grid_element := crossword.find("grid")) is None:
        kind = next((kind for kind in _OTHER_KINDS if puzzle.find(kind) is not None), "unknown")
        raise BodyError(f"Only crosswords can be played, and this one's kind is {kind}.")
    grid = labelled(_grid(grid_element))

    def said(*paths: str) -> Text:
        found = (element for path in paths for element in root.iterfind(f".//{path}"))
        return next(filter(None, map(_text, found)), ())

    about = About(
        title=plain(said("metadata/title", "applet-settings/title")),
        author=plain(said("metadata/creator")),
        editor=plain(said("metadata/editor")),
        copyright=plain(said("metadata/copyright", "applet-settings/copyright")),
        intro=said("rectangular-puzzle/instructions"),
        notes=plain(said("metadata/description")),
    )
    return sheet_of(grid, _clues(crossword, grid), about, warnings)


def _decoded(data: bytes) -> str:
    """A declaration is often wrong, so UTF-8 is tried before it."""
    declared = [found[1].decode()] if (found := _ENCODING.match(data)) else []
    first = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    # Latin-1 in a declaration means Windows-1252, as it does on the web.
    for encoding in (first, *(name for name in declared if name[-6:] != "8859-1")):
        with suppress(ValueError, LookupError):
            return data.decode(encoding)
    return data.decode("cp1252", "replace")


def _parsed(text: str) -> Element:
    if found := re.search("<!(DOCTYPE|ENTITY)", text):
        message = "A .jpz file cannot have a DOCTYPE or define entities. Remove this."
        raise BodyError(message, text.count("\n", 0, found.start()) + 1)
    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    # Escaped, an entity reaches `from_html` as it was written.
    text = _FOREIGN_ENTITY.sub(lambda found: "&amp;" if found[0] == "&" else found[0], text)
    try:
        root = ElementTree.fromstring(text.encode(errors="replace"))
    except ElementTree.ParseError as error:
        line, column = error.position
        cause = f"at column {column + 1}: {ErrorString(error.code)}"
        raise BodyError(f"This .jpz file is not valid XML, {cause}.", line) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _text(element: Element) -> Text:
    return from_html(_inner_html(element, _DEEPEST_MARKUP))


def _inner_html(element: Element, depth: int) -> str:
    """Text is not escaped again, because some programs write their tags as text."""
    parts = [element.text or ""]
    for child in element if depth else ():
        inner = _inner_html(child, depth - 1)
        parts += [f"<{child.tag}>{inner}</{child.tag}>" if is_tag(child.tag) else inner]
        parts += [child.tail or ""]
    return "".join(parts)


def _whole(text: str | None, what: str) -> int:
    if text is None or not re.fullmatch(r"\s*[0-9]{1,4}\s*", text):
        raise BodyError(f"{what} must be a whole number, not {short(text)!r}.")
    return int(text)


def _grid(element: Element) -> Grid:
    width, height = (
        _whole(element.get(side), f"The grid's {side}") for side in ("width", "height")
    )
    check_size(width, height)
    cells: dict[Place, Cell] = {}
    bars: dict[Place, str] = {}
    voids = {(row, column) for row in range(height) for column in range(width)}
    for cell in element.iterfind("cell"):
        place = _whole(cell.get("y"), "A cell's y") - 1, _whole(cell.get("x"), "A cell's x") - 1
        if not (0 <= place[0] < height and 0 <= place[1] < width):
            raise BodyError(f"The cell at {named(place)} is outside the grid.")
        kind, answer = cell.get("type"), answer_of([cell.get("solution", "")])
        bars[place] = "".join(side for name, side in _SIDES.items() if _is_set(cell, name))
        if kind != "void":
            voids.discard(place)
        # A cell of the type `clue` holds either a given letter or an arrowword's text.
        if kind in ("block", "void") or (kind == "clue" and not answer):
            continue
        color = shading(cell.get("background-color"))
        cells[place] = Cell(
            (answer,),
            label=short(cell.get("number")),
            corner=short(cell.get("top-right-number")),
            given=kind == "clue" or _is_set(cell, "hint"),
            circle=cell.get("background-shape") == "circle",
            shaded=color is not None,
            color=color,
        )
    check_solved(cells)
    for place, sides in bars.items():
        add_bars(cells, place, sides)
    return Grid(width, height, cells, frozenset(voids))


def _is_set(element: Element, name: str) -> bool:
    return element.get(name, "").lower() in ("true", "1")


def _clues(crossword: Element, grid: Grid) -> Iterator[Draft]:
    words = {
        word.get("id"): [part for part in (word, *word.iterfind("cells")) if "x" in part.attrib]
        for word in crossword.iterfind("word")
    }
    starts = {cell.label: place for place, cell in grid.cells.items() if cell.label}
    for listed in crossword.iterfind("clues"):
        title = listed.find("title")
        heading = "" if title is None else short("".join(title.itertext()))
        for clue in listed.iterfind("clue"):
            direction = direction_named(heading)
            number = short(clue.get("number"))
            yield Draft(
                direction,
                number,
                _text(clue),
                _cells(clue, words, grid, starts.get(number), direction),
                enumeration=short(clue.get("format")),
            )


def _cells(
    clue: Element,
    words: Mapping[str | None, list[Element]],
    grid: Grid,
    start: Place | None,
    direction: Direction,
) -> list[Place]:
    name = f"Clue {short(clue.get('number'))} {'Across' if direction == 'A' else 'Down'}"
    word = words.get(clue.get("word"))
    # A link, such as "See 5", points to the whole answer but stands for its own entry.
    if start and (not word or clue.get("is-link")):
        return list(grid.run_from(start, direction))
    cells: list[Place] = []
    for part in word or ():
        cells += product(_range(part, "y", grid), _range(part, "x", grid))
        check_length(len(cells))
    # A word may lead over a block, as some variety puzzles' do.
    if not (letters := [place for place in cells if place in grid.cells]):
        raise BodyError(f"{name} leads to no cell of the grid.")
    if len(cells) - len(letters) > MAX_SIDE:
        raise BodyError(f"{name} leads over more than {MAX_SIDE} blocks.")
    return letters


def _range(element: Element, axis: str, grid: Grid) -> range:
    """From `3` or `1-4`, which may run backwards."""
    first, _, last = element.get(axis, "").partition("-")
    start, end = (_whole(each, f"A word's {axis}") - 1 for each in (first, last or first))
    if max(start, end) >= (grid.width if axis == "x" else grid.height):
        raise BodyError(f"A word's {axis} of {short(element.get(axis))} is outside the grid.")
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)
