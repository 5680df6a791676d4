"""What designers can change about Flipart."""

from typing import Annotated

from msgspec import Meta

from .._settings import Settings


class FlipartSettings(Settings, frozen=True, kw_only=True):
    columns: Annotated[
        Annotated[int, Meta(ge=4, le=7)] | None,
        Meta(description="Columns in a generated frame, whatever size was chosen."),
    ] = None
    rows: Annotated[
        Annotated[int, Meta(ge=4, le=9)] | None,
        Meta(description="Rows in a generated frame, whatever size was chosen."),
    ] = None
    largest_piece: Annotated[
        int, Meta(ge=3, le=5, description="The most cells in a generated piece.")
    ] = 5
    colours: Annotated[
        int, Meta(ge=1, le=8, description="How many colours the pieces are painted in.")
    ] = 8
    invisible: Annotated[
        bool, Meta(description="The page shows a piece only for a second after it turns.")
    ] = False
