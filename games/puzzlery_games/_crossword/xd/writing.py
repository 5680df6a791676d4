"""From a sheet to an .xd file, which `read_xd` reads back as the same sheet."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from string import ascii_letters

from ..letters import cell_text
from ..markup import to_xd, unstyled
from ..model import Clue, Grid, Place, Sheet
from .design import rule_of
from .rebuses import write_rebuses

_Signs = Mapping[tuple[str, ...], str]


def write_xd(sheet: Sheet) -> str:
    grid = sheet.grid
    rebuses = _rebus_signs(grid)
    signs = {p: rebuses.get(cell.answers, cell.answers[0]) for p, cell in grid.cells.items()}
    given = {place: signs[place] if cell.given else "." for place, cell in grid.cells.items()}
    runs = {(direction, number): run for direction, number, run in grid.numbered_runs()}
    is_usual = (
        runs == {(clue.direction, clue.number): clue.cells for clue in sheet.clues}
        and grid.usual_labels() == {p: cell.label for p, cell in grid.cells.items() if cell.label}
        and not any(cell.corner for cell in grid.cells.values())
    )
    starts = {cell.label: place for place, cell in sorted(grid.cells.items())}
    sections = {
        "Metadata": list(_metadata(sheet, rebuses)),
        "Grid": _rows(grid, signs),
        "Clues": [line for clue in sheet.clues for line in _clue_lines(clue, grid, starts)],
        "Design": _design(grid),
        "Start": _rows(grid, given) if set(given.values()) != {"."} else [],
        # The blank line keeps the section even where no cell has a label.
        "Labels": [] if is_usual else list(_labels(grid)) or [""],
        "Notes": [_one_line(sheet.about.notes)] if sheet.about.notes else [],
    }
    return "\n".join(
        "\n".join([f"## {name}", "", *lines, ""]) for name, lines in sections.items() if lines
    )


def _one_line(text: str) -> str:
    line = to_xd(unstyled(text))
    # At the start of a line, these would open a heading or a comment.
    return f"{{U+{ord(line[0]):04X}}}{line[1:]}" if line.startswith(("##", "<!--")) else line


def _metadata(sheet: Sheet, rebuses: _Signs) -> Iterator[str]:
    about = sheet.about
    headers = {
        "Title": _one_line(about.title),
        "Author": _one_line(about.author),
        "Editor": _one_line(about.editor),
        "Copyright": _one_line(about.copyright),
        "Intro": to_xd(about.intro),
        "Rebus": write_rebuses(rebuses),
        "SplitCharacter": "|" if any(clue.splits for clue in sheet.clues) else "",
    }
    return (f"{name}: {value}" for name, value in headers.items() if value)


def _rebus_signs(grid: Grid) -> _Signs:
    answers = dict.fromkeys(grid.cells[place].answers for place in sorted(grid.cells))
    written = "".join(chain.from_iterable(answers))
    free = (sign for sign in _signs("123456789") if sign not in written)
    return {each: next(free) for each in answers if not _stands_for_itself(each)}


def _stands_for_itself(answers: tuple[str, ...]) -> bool:
    sign, *others = answers
    is_letter = len(sign) == 1 and sign.isalnum() and not sign.islower()
    return is_letter and not others and cell_text(sign) == sign


def _signs(first: Iterable[str]) -> Iterator[str]:
    """Those given, then as many as any grid can need. Chinese characters have no case."""
    return chain(first, map(chr, count(0x4E00)))


def _rows(grid: Grid, signs: Mapping[Place, str]) -> list[str]:
    every = {**signs, **dict.fromkeys(grid.voids, "_")}
    return [
        "".join(every.get((row, column), "#") for column in range(grid.width))
        for row in range(grid.height)
    ]


def _design(grid: Grid) -> list[str]:
    rules = {place: rule_of(grid.cells[place]) for place in sorted(grid.cells)}
    letters = dict(
        zip(filter(None, dict.fromkeys(rules.values())), _signs(ascii_letters), strict=False)
    )
    sheet = [f"{letter} {{ {rule} }}" for rule, letter in letters.items()]
    rows = _rows(grid, {place: letters.get(rule, ".") for place, rule in rules.items()})
    return [*sheet, "", *rows] if letters else []


def _labels(grid: Grid) -> Iterator[str]:
    for place, cell in sorted(grid.cells.items()):
        if cell.label or cell.corner:
            yield " ".join(
                filter(None, (_place(place), cell.label, cell.corner and f"^{cell.corner}"))
            )


def _place(place: Place) -> str:
    return f"{place[0] + 1},{place[1] + 1}"


def _clue_lines(clue: Clue, grid: Grid, starts: Mapping[str, Place]) -> Iterator[str]:
    pieces = [grid.word([place]) for place in clue.cells]
    answer = "".join(piece + "|" * (at in clue.splits) for at, piece in enumerate(pieces))
    # An answer is optional. One with a | or a ~ in it is left out, since it would be misread.
    shown = "" if {"|", "~"} & set("".join(pieces)) else answer
    yield f"{clue.id}. {to_xd(clue.text)} ~ {shown}".strip()
    start = clue.cells[0]
    is_implied = (
        len(clue.cells) > 1
        and starts.get(str(clue.number)) == start
        and clue.cells == grid.run_through(start, clue.direction)
    )
    extras = {
        "Hint": to_xd(clue.hint),
        "Label": clue.label,
        "Enumeration": clue.enumeration,
        "Refs": " ".join(clue.refs),
        "Cells": "" if is_implied else " ".join(map(_place, clue.cells)),
    }
    yield from (f"{clue.id} ^{key}: {value}" for key, value in extras.items() if value)
