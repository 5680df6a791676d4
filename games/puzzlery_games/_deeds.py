"""The deed that every word game reports."""

from collections.abc import Iterable

from ._protocol import Deed, Json

WORDS: Json = {
    "id": "words",
    "type": "list",
    "description": "The player's words in order, in small letters.",
}


def words_deed(words: Iterable[str]) -> Deed:
    return Deed("words", list(words))
