"""What designers can change about Really Bad Chess."""

from typing import Annotated, Literal

from msgspec import Meta

from .._settings import Hints, Settings

Layout = Literal["two-ranks", "dark-squares"]


class ChessSettings(Settings, frozen=True, kw_only=True):
    layout: Annotated[
        Layout,
        Meta(description="A generated army fills two ranks, or the dark squares of three."),
    ] = "two-ranks"
    advantage: Annotated[
        Annotated[float, Meta(ge=0.5, le=2.5)] | None,
        Meta(description="White's material over Black's in a generated puzzle, at any level."),
    ] = None
    computer_nodes: Annotated[
        int,
        Meta(ge=100, le=20_000, description="The most positions in the computer's search."),
    ] = 1_000
    undo: Annotated[bool, Meta(description="Whether the player may take a move back.")] = True
    hints: Hints = True
