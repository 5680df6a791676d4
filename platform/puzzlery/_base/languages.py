"""The site's languages, and text that is given in several of them."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, Self

import msgspec

from puzzlery._base.paths import LOCALES

ENGLISH = "en"
LANGUAGE_CODE = "[a-z]{2,3}"
_WANTED = re.compile(r"\s*([a-z]+)[-\w]*\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?")


@cache
def languages() -> dict[str, str]:
    """Each one's name for itself, by its code."""
    files = sorted(LOCALES.glob("*.json"))
    return {path.stem: msgspec.json.decode(path.read_bytes())["language.name"] for path in files}


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> str:
    """The site's language that an Accept-Language header ranks highest, or else English."""
    best, best_weight = ENGLISH, 0.0
    for wanted in map(_WANTED.fullmatch, accept_language.lower().split(",")):
        if wanted and wanted[1] in languages() and (weight := float(wanted[2] or 1)) > best_weight:
            best, best_weight = wanted[1], weight
    return best


class Translated(str):
    """Text in several languages. As a `str` it is the English, and it compares as that.

    So rules, ids and stored results never depend on who is reading. The reader's language is
    chosen last, as a template prints the text or a reply is encoded. Joining or slicing it gives
    plain English: use `reworded` to keep its languages.
    """

    __slots__ = ("versions",)
    versions: Mapping[str, str]

    def __new__(cls, versions: Mapping[str, str]) -> Self:
        text = super().__new__(cls, versions.get(default_language(versions), ""))
        text.versions = versions
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Translated, (self.versions,)


def default_language(versions: Mapping[str, str]) -> str:
    """The version that stands in for a missing one: the English, or else the first."""
    if versions.get(ENGLISH):
        return ENGLISH
    return next((language for language, text in versions.items() if text), ENGLISH)


def versions_in(text: str) -> Mapping[str, str]:
    return text.versions if isinstance(text, Translated) else {ENGLISH: text}


def refreshed(stored: str, live: str) -> str:
    """Stored English gets the live content's translations, unless it has since been reworded."""
    return live if isinstance(live, Translated) and live == stored else stored


def in_language(text: str, language: str) -> str:
    if isinstance(text, Translated):
        return text.versions.get(language) or str(text)
    return text


def in_each_language(write: Callable[[str], str]) -> str:
    """Text that `write` gives for each language. It is a plain `str` if they all agree."""
    versions = {language: write(language) for language in languages()}
    return Translated(versions) if len(set(versions.values())) > 1 else versions[ENGLISH]


def reworded(text: str, change: Callable[[str], str]) -> str:
    """The text with the same change made in each of its languages."""
    if isinstance(text, Translated):
        return Translated({code: each and change(each) for code, each in text.versions.items()})
    return change(text)


def one_line(name: str) -> str:
    """A game's name, without the bars that mark where it may break."""
    return reworded(name, lambda each: each.replace("|", ""))


# msgspec refuses a subclass of `str`, so whatever encodes one must pass one of these hooks.

# For results that are stored, and for the command line. It raises TypeError for any other type.
as_english: Callable[[Any], str] = str.__str__


def as_written(text: Any) -> dict[str, str]:
    """For content, which must keep all its languages."""
    if isinstance(text, Translated):
        return dict(text.versions)
    raise NotImplementedError(f"Cannot encode {type(text).__name__}.")


def content_data(content: object) -> Any:
    """Some content as the plain data that a designer would write."""
    return msgspec.to_builtins(content, enc_hook=as_written)


content_json = msgspec.json.Encoder(enc_hook=as_written).encode
english_json = msgspec.json.Encoder(enc_hook=as_english).encode
