"""The shapes of `look` and `help`, and how one layer's are laid over another's."""

from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from puzzlery._rules.content.fields import Label, Shape, ShownProse, about

# Python's $ also matches before a final line break.
Hex = Annotated[
    str, Meta(pattern=r"^#([0-9a-fA-F]{3}){1,2}$(?!\n)", examples=["#2a7f62"], max_length=7)
]


class Colors(Shape, frozen=True, kw_only=True):
    """Colours, each as hex digits. Those left out stay as they are."""

    hue: Annotated[Hex | None, about("The bar above the game.")] = None
    paper: Annotated[Hex | None, about("The page's background.")] = None
    surface: Annotated[Hex | None, about("Cards and buttons.")] = None
    sunken: Annotated[Hex | None, about("Empty cells and wells.")] = None
    ink: Annotated[Hex | None, about("Text.")] = None
    ink_soft: Annotated[Hex | None, about("Less important text.")] = None
    line: Annotated[Hex | None, about("Outlines.")] = None
    shade: Annotated[Hex | None, about("Shadows.")] = None
    accent: Annotated[Hex | None, about("Main buttons, links and the centre row.")] = None
    on_accent: Annotated[Hex | None, about("Text on the accent.")] = None
    tile: Annotated[Hex | None, about("Tiles and keys.")] = None
    on_tile: Annotated[Hex | None, about("Letters on tiles. If absent, the ink.")] = None
    correct: Annotated[Hex | None, about("A letter in its right place.")] = None
    present: Annotated[Hex | None, about("A letter that belongs elsewhere.")] = None
    absent: Annotated[Hex | None, about("A letter that is not in the word.")] = None
    on_mark: Annotated[Hex | None, about("Letters on correct, present and absent.")] = None
    sun: Annotated[Hex | None, about("The yellow highlight.")] = None
    mint: Annotated[Hex | None, about("The green highlight.")] = None
    sky: Annotated[Hex | None, about("The blue highlight.")] = None
    rose: Annotated[Hex | None, about("The pink highlight.")] = None
    lilac: Annotated[Hex | None, about("The purple highlight.")] = None
    tangerine: Annotated[Hex | None, about("The orange highlight.")] = None
    on_bright: Annotated[Hex | None, about("Text on the bar and the highlights.")] = None

    def given(self) -> dict[str, str]:
        """By the names that a file uses."""
        colors: dict[str, str] = msgspec.to_builtins(self)
        return colors


class Look(Shape, frozen=True, kw_only=True):
    """How the page round a puzzle, and the game in it, are drawn."""

    colors: Annotated[Colors, about("For the light theme and the dark alike.")] = Colors()
    light: Annotated[Colors, about("For the light theme only.")] = Colors()
    dark: Annotated[Colors, about("For the dark theme only.")] = Colors()
    font: Annotated[
        Label | None, about("rounded, sans, serif, mono or handwriting, or a font in assets/.")
    ] = None
    radius: Annotated[
        Annotated[int, Meta(ge=0, le=32)] | None, about("The corners of cards, in pixels.")
    ] = None
    stroke: Annotated[
        Annotated[int, Meta(ge=0, le=4)] | None, about("The width of outlines, in pixels.")
    ] = None
    background: Annotated[Label | None, about("A picture in assets/, behind the game.")] = None
    stylesheet: Annotated[Label | None, about("A stylesheet in assets/, for the game's parts.")] = (
        None
    )


Help = Annotated[ShownProse | None, about("Replaces the game's help. It is Markdown.")]
LookField = Annotated[Look, about("Colours, a font and a stylesheet. Added to those inherited.")]


def merged_look(layers: Iterable[Look]) -> Look:
    """Each token is the last one given, and blank text clears it. `colors` ends up empty."""
    merged: dict[str, Any] = {"light": {}, "dark": {}}
    for layer in layers:
        given = msgspec.to_builtins(layer)
        both = given.pop("colors", {})
        for scheme in ("light", "dark"):
            merged[scheme] |= both | given.pop(scheme, {})
        merged |= given
    return msgspec.convert({k: v for k, v in merged.items() if v not in ("", {})}, Look)


def merged_help(layers: Iterable[str | None]) -> str | None:
    """The last one given. Blank text brings back the game's own."""
    return [None, *(text for text in layers if text is not None)][-1] or None
