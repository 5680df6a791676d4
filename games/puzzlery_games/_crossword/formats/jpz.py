"""Crossword Compiler's XML, .jpz."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from ..._protocol import BodyError
from ..limits import MAX_SIDE
from ..markup import Text, from_html, is_tag, plain
from ..model import About, Cell, Grid, Place, Sheet, check_size, named
from .draft import (
    Draft,
    add_bars,
    answer_of,
    check_length,
    check_solved,
    clue_name,
    direction_named,
    labelled,
    shading,
    sheet_of,
    short,
)

_DECLARATION = re.compile(r"\s*+<\?xml[^>]*+>")
_ENCODING = re.compile(rb"""\s*+<\?xml[^>]*?encoding=["']([\w-]{1,30})""")
# XML knows only five named entities, but these files use HTML's, and bare ampersands too.
_FOREIGN_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos|#\w+);)", re.S)
_SIDES = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
_OTHER_KINDS = ("acrostic", "coded", "sudoku", "kakuro", "word-search")
_DEEPEST_MARKUP = 20


def declared_encoding(data: bytes) -> str | None:
    found = _ENCODING.match(data)
    return found[1].decode() if found else None


def read_jpz(text: str, warnings: list[str]) -> Sheet:
    root = _parsed(text)
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if root.tag == "CROSSFIRE":
        raise BodyError("This is CrossFire's own format. Open it there, and export it as .puz.")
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
    total = 0
    for listed in crossword.iterfind("clues"):
        title = listed.find("title")
        heading = "" if title is None else short("".join(title.itertext()))
        clues = listed.findall("clue")
        if not clues:
            continue
        paths: list[list[Place]] = []
        for clue in clues:
            paths.append(_path(words.get(clue.get("word"), []), grid))
            check_length(total := total + len(paths[-1]))
        direction = direction_named(heading, paths)
        for clue, path in zip(clues, paths, strict=True):
            number = short(clue.get("number"))
            # A link, such as "See 5", points to the whole answer but stands for its own entry.
            if number in starts and (not path or clue.get("is-link")):
                cells = list(grid.run_from(starts[number], direction))
            else:
                cells = _letters_on(path, grid, clue_name(number, direction))
            yield Draft(
                direction, number, _text(clue), cells, enumeration=short(clue.get("format"))
            )


def _path(word: Sequence[Element], grid: Grid) -> list[Place]:
    places: list[Place] = []
    for part in word:
        places += product(_range(part, "y", grid), _range(part, "x", grid))
        check_length(len(places))
    return places


def _letters_on(path: Sequence[Place], grid: Grid, name: str) -> list[Place]:
    """A word may lead over a block, as some variety puzzles' do."""
    if not (letters := [place for place in path if place in grid.cells]):
        raise BodyError(f"{name} leads to no cell of the grid.")
    if len(path) - len(letters) > MAX_SIDE:
        raise BodyError(f"{name} leads over more than {MAX_SIDE} blocks.")
    return letters


def _range(element: Element, axis: str, grid: Grid) -> range:
    """From `3` or `1-4`, which may run backwards."""
    first, _, last = element.get(axis, "").partition("-")
    start, end = (_whole(each, f"A word's {axis}") - 1 for each in (first, last or first))
    if max(start, end) >= (grid.width if axis == "x" else grid.height):
        raise BodyError(f"A word's {axis} of {short(element.get(axis))} is outside the grid.")
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)
