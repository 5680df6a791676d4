"""What games share in declaring and reporting deeds."""

from collections.abc import Iterable, Mapping

from ._protocol import Deed, Json

WORDS: Json = {
    "id": "words",
    "type": "list",
    "description": "The player's words in order, in small letters.",
}


def number_deed(id: str, description: str, **more: object) -> Json:
    """The declaration of a number that is never negative."""
    return {"id": id, "min": 0, "description": description, **more}


def words_deed(words: Iterable[str]) -> Deed:
    return Deed("words", list(words))


def texts(russian: Mapping[str, str]) -> list[Json]:
    """A deed's `texts`, from the Russian for each English text."""
    return [{"en": english, "ru": each} for english, each in russian.items()]
