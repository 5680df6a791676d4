"""The fields of a move."""

from typing import Annotated

from msgspec import Meta

from .._schemas import TRUE

MOST_LETTERS = 40

_Index = Annotated[int, Meta(ge=0, le=99)]
TracedPath = Annotated[list[tuple[_Index, _Index]], Meta(max_length=MOST_LETTERS)]
TypedWord = Annotated[str, Meta(max_length=MOST_LETTERS)]
Flag = Annotated[bool, Meta(extra_json_schema=dict(TRUE))]
