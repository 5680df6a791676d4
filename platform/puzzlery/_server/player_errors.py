"""Errors in words for a player: in their language, and with no names from the API.

Errors are raised in English, for programmers. `locales/errors/<language>.json` says how to put each
of their sentences to a player. A key's `{name}` matches any text, which the translation may repeat.
"""

import math
import re
from functools import cache
from http import HTTPStatus

import msgspec

from puzzlery._base.languages import ENGLISH
from puzzlery._base.paths import LOCALES
from puzzlery._base.web.text import Text
from puzzlery._base.wire.problems import ProblemDetails

_SLOT = re.compile(r"\{(\w+)\}")
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=[A-Z`])")
_SUGGESTED_IDS = re.compile(r' (?:Did you mean|Choose from) ".*')
# An error may quote what a caller sent, and a long one would be slow to match.
_LONGEST_MATCHED = 500


def message_for_player(problem: ProblemDetails, t: Text, retry_after_seconds: int | None) -> str:
    if retry_after_seconds is not None:
        if retry_after_seconds <= 60:
            return t("problem.wait-seconds", count=retry_after_seconds)
        return t("problem.wait-minutes", count=math.ceil(retry_after_seconds / 60))
    if problem.status == HTTPStatus.UNAUTHORIZED:
        return t("problem.401")
    sentences = problem.detail.removeprefix(f"{problem.field}: ")
    if problem.status == HTTPStatus.NOT_FOUND:
        sentences = _SUGGESTED_IDS.sub("", sentences)
    # What is malformed is described in the API's terms, which would tell a player nothing.
    is_plain = t.language == ENGLISH and problem.status != HTTPStatus.BAD_REQUEST
    general = f"problem.{problem.status}"
    return translated(sentences, t.language, keep_english=is_plain) or t(
        general if general in t.strings else "problem.400"
    )


def remark_for_player(remark: str, severity: str, t: Text) -> str:
    """Of the checker's, about a club's formula."""
    found = translated(remark, t.language, keep_english=t.language == ENGLISH)
    return found or t(f"club.remark.{severity}")


def translated(message: str, language: str, *, keep_english: bool = False) -> str | None:
    """None if its first sentence is not known. A later one that is not known is left out."""
    sentences = _SENTENCE_END.split(message)
    found = [_sentence(each, language) or (each if keep_english else None) for each in sentences]
    if not found[0]:
        return None
    text = " ".join(filter(None, found))
    return text[0].upper() + text[1:]


def _sentence(english: str, language: str) -> str | None:
    for pattern, translation in _translations(language) if len(english) <= _LONGEST_MATCHED else ():
        if match := pattern.fullmatch(english):
            return _SLOT.sub(lambda slot: match[slot[1]], translation)
    return None


@cache
def _translations(language: str) -> list[tuple[re.Pattern[str], str]]:
    """In the file's order, and the first that matches is used."""
    path = LOCALES / "errors" / f"{language}.json"
    entries: dict[str, str] = msgspec.json.decode(path.read_bytes()) if path.is_file() else {}
    return [(_pattern(english), translation) for english, translation in entries.items()]


def _pattern(english: str) -> re.Pattern[str]:
    """`{_}` matches text that is not repeated, and may come more than once."""
    words, *rest = _SLOT.split(english)
    pattern = re.escape(words)
    for slot, after in zip(rest[::2], rest[1::2], strict=True):
        pattern += (".*?" if slot == "_" else f"(?P<{slot}>.+?)") + re.escape(after)
    return re.compile(pattern, re.IGNORECASE)
