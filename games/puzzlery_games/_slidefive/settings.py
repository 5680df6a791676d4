"""What designers can change about Slidefive."""

from typing import Annotated

from msgspec import Meta

from .._settings import WordSettings
from .board import HEIGHT, WIDTH


class SlidefiveSettings(WordSettings, frozen=True, kw_only=True):
    word_length: Annotated[
        int, Meta(ge=3, le=7, description="Letters in a word, and so the number of columns.")
    ] = WIDTH
    column_height: Annotated[int, Meta(ge=3, le=9, description="Letters in each column.")] = HEIGHT
