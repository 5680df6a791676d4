"""All that a player may know of a play. No answer is here until the grid is solved."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .markup import Text, is_styled, plain
from .model import Clue, Direction, Grid, Place
from .rules import Mark, State


class _Shape(Struct, frozen=True, kw_only=True, omit_defaults=True, rename="camel"):
    """A field that has its default is left out."""


class CellView(_Shape, frozen=True, kw_only=True):
    block: bool = False
    label: Annotated[str, Meta(description="Usually a clue's number.")] = ""
    corner: Annotated[str, Meta(description="A second label, for the top right.")] = ""
    letter: Annotated[str, Meta(description="What stands in it. A rebus has several.")] = ""
    mark: Annotated[
        Mark | None, Meta(description="A `given` or `revealed` letter cannot be changed.")
    ] = None
    circle: bool = False
    shaded: bool = False
    color: Annotated[str | None, Meta(description="A shaded cell's own, as #rrggbb.")] = None
    dark_color: str | None = None
    bar_top: bool = False
    bar_left: bool = False
    answer: Annotated[str, Meta(description="Only once the grid is solved.")] = ""


class ClueView(_Shape, frozen=True, kw_only=True):
    id: Annotated[str, Meta(description="A or D, then the number.")]
    number: int
    text: Annotated[str, Meta(description="With no markup.")]
    cells: Annotated[
        tuple[Place, ...], Meta(description="[row, column], from 0, in the answer's order.")
    ]
    spans: Annotated[Text, Meta(description="The text in styled pieces, if it has styles.")] = ()
    label: Annotated[str, Meta(description="To print in place of the number.")] = ""
    enumeration: Annotated[str, Meta(description="The words' lengths, such as 3,4.")] = ""
    splits: Annotated[
        tuple[int, ...], Meta(description="Indexes into `cells`. A word ends after each.")
    ] = ()
    refs: Annotated[tuple[str, ...], Meta(description="The ids of related clues.")] = ()
    hidden: Annotated[bool, Meta(description="The settings withhold its text.")] = False
    has_hint: bool = False
    hint: Annotated[Text, Meta(description="Once it is taken, or the grid is solved.")] = ()
    hinted: Annotated[bool, Meta(description="The player took its hint.")] = False
    plonk: Annotated[bool, Meta(description="Only once the grid is solved.")] = False


class Clues(_Shape, frozen=True, kw_only=True):
    across: list[ClueView]
    down: list[ClueView]


class HintsView(_Shape, frozen=True, kw_only=True):
    """At `t` on the play's clock, the player holds `most - ceil(max(0, fullAt - t) / wait)`."""

    taken: int
    most: int
    wait: Annotated[int, Meta(description="Seconds to regain one. With 0 they never run out.")]
    full_at: float


class View(_Shape, frozen=True, kw_only=True):
    width: int
    height: int
    grid: Annotated[
        list[list[CellView | None]], Meta(description="By row. Null is a gap in the grid's shape.")
    ]
    clues: Clues
    keyboard: Annotated[Literal["en", "ru"], Meta(description="The answers' alphabet.")]
    rebus: Annotated[bool, Meta(description="Some cell holds more than one key's letter.")]
    hints: Annotated[HintsView | None, Meta(description="Null if no clue has one on offer.")]
    can_check: bool
    can_reveal: bool
    assisted: Annotated[bool, Meta(description="The player has checked or revealed.")]
    full: Annotated[bool, Meta(description="Every cell has a letter, right or wrong.")]
    solved: bool
    intro: Annotated[Text, Meta(description="The constructor's instructions.")] = ()
    copyright: str = ""


_BLOCK = CellView(block=True)
_ALPHABETS = {
    "en": frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    "ru": frozenset("АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
}


def view_of(state: State) -> View:
    puzzle = state.puzzle
    grid, settings = puzzle.sheet.grid, puzzle.settings
    solution = puzzle.answers[puzzle.closest(state.letters)] if state.solved else None
    answers = {answer for cell in grid.cells.values() for answer in cell.answers}
    is_russian = len(answers & _ALPHABETS["ru"]) > len(answers & _ALPHABETS["en"])
    hints = HintsView(
        taken=len(state.hinted),
        most=settings.hints_held,
        wait=settings.wait,
        full_at=state.hints_full_at,
    )
    return View(
        width=grid.width,
        height=grid.height,
        grid=[
            [_cell(state, grid, (row, column), solution) for column in range(grid.width)]
            for row in range(grid.height)
        ],
        clues=Clues(across=_clues(state, "A"), down=_clues(state, "D")),
        keyboard="ru" if is_russian else "en",
        rebus=not answers <= _ALPHABETS["ru" if is_russian else "en"],
        hints=hints if puzzle.hints else None,
        can_check=settings.checks,
        can_reveal=settings.reveals,
        assisted=bool(state.checks or state.revealed),
        full=state.full,
        solved=state.solved,
        intro=puzzle.sheet.about.intro,
        copyright=puzzle.sheet.about.copyright,
    )


def _cell(
    state: State, grid: Grid, place: Place, solution: Mapping[Place, str] | None
) -> CellView | None:
    cell = grid.cells.get(place)
    if cell is None:
        return None if place in grid.voids else _BLOCK
    return CellView(
        label=cell.label,
        corner=cell.corner,
        letter=state.letters.get(place, ""),
        mark=state.marks.get(place),
        circle=cell.circle,
        shaded=cell.shaded,
        color=cell.color,
        dark_color=cell.dark_color,
        bar_top=cell.bar_top,
        bar_left=cell.bar_left,
        answer="" if solution is None else solution[place],
    )


def _clues(state: State, direction: Direction) -> list[ClueView]:
    return [_clue(state, c) for c in state.puzzle.sheet.clues if c.direction == direction]


def _clue(state: State, clue: Clue) -> ClueView:
    hidden = clue.id in state.puzzle.hidden and not state.solved
    text = () if hidden else clue.text
    hint, hinted = state.puzzle.hints.get(clue.id, ()), clue.id in state.hinted
    return ClueView(
        id=clue.id,
        number=clue.number,
        text=plain(text),
        cells=clue.cells,
        spans=text if is_styled(text) else (),
        label=clue.label,
        enumeration=clue.enumeration,
        splits=clue.splits,
        refs=() if hidden else clue.refs,
        hidden=hidden,
        has_hint=bool(hint),
        hint=hint if hinted or state.solved else (),
        hinted=hinted,
        plonk=state.solved and clue.id in state.plonks,
    )
