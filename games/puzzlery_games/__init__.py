"""Refereed games: rules that run on the server. These names are what a game is written against."""

from ._protocol import (
    BodyError,
    Converted,
    Decode,
    Deed,
    Game,
    IllegalMoveError,
    Order,
    Outcome,
    Tool,
    ToolError,
)
from ._settings import Settings, WordSettings
from ._words import WordList, word_list

__all__ = [
    "BodyError",
    "Converted",
    "Decode",
    "Deed",
    "Game",
    "IllegalMoveError",
    "Order",
    "Outcome",
    "Settings",
    "Tool",
    "ToolError",
    "WordList",
    "WordSettings",
    "word_list",
]
