"""Word lists: the site's, and a user's own."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from .._protocol import ToolError
from .._targets import plain_words
from .._words import WordList
from .tools import LONGEST_WORD, CompareReply, CompareRequest, ListName

_MOST_LETTERS = 100
_WORD = re.compile(r"""[^\s,;"\[\]\ufeff]+""")


def site_list(name: ListName, words: WordList, length: int = 5) -> tuple[str, ...]:
    return plain_words(words, length) if name == "answers" else words.polite(length)


def fold(text: str) -> str:
    """Lower case, one character to a letter. Greek's final sigma is a sigma like any other."""
    return unicodedata.normalize("NFC", text.replace("İ", "i").lower()).replace("ς", "σ")


def read_words(
    lines: Iterable[str],
    field: str,
    place: Callable[[int], str] | None = None,
    length: int | None = None,
    any_length: bool = False,
) -> tuple[str, ...]:
    """Sorted, without repeats. `place` names a line, given its number."""
    words = set()
    for number, line in enumerate(lines, 1):
        for found in _WORD.findall(fold(line)):
            word = found.strip("'")
            length = length or len(word)
            if fault := _fault(word, None if any_length else length):
                where = place(number) if place else f"Entry {number} of the {field} list"
                raise ToolError(f"{where}: “{found[:40]}” {fault}.", field)
            words.add(word)
    return tuple(sorted(words))


def check_size(answers: Sequence[str], allowed: Sequence[str], most_pairs: int) -> None:
    """`most_pairs` is for words of up to five letters. Longer ones take twice the room."""
    if not answers:
        raise ToolError("The list of answers has no words.", "answers")
    guesses = {*answers, *allowed}
    most_pairs //= 1 if len(answers[0]) <= 5 else 2
    if len(answers) * len(guesses) > most_pairs:
        raise ToolError(
            f"{len(answers):,} answers and {len(guesses):,} guesses make more than the limit of "
            f"{most_pairs:,} pairs. Shorten one of the lists.",
            "answers",
        )
    if (letters := len(set("".join(guesses)))) > _MOST_LETTERS:
        raise ToolError(
            f"The lists use {letters:,} different letters, and the limit is {_MOST_LETTERS}.",
            "answers",
        )


def compare(request: CompareRequest, words: WordList) -> CompareReply:
    def read(given: list[str] | ListName, field: str) -> Sequence[str]:
        if isinstance(given, str):
            return site_list(given, words)
        return read_words(given, field, any_length=True)

    return differences(read(request.first, "first"), read(request.second, "second"))


def differences(first: Sequence[str], second: Sequence[str]) -> CompareReply:
    shared = set(first).intersection(second)
    return CompareReply(
        only_first=[word for word in first if word not in shared],
        only_second=[word for word in second if word not in shared],
        shared=len(shared),
    )


def is_letters(text: str) -> bool:
    """Vowel signs and accents that stand alone count as letters."""
    return text.isalpha() or all(unicodedata.category(sign)[0] in "LM" for sign in text)


def _fault(word: str, length: int | None) -> str | None:
    if not word or not is_letters(word):
        return "is not made of letters alone"
    if length is None:
        return None
    if len(word) != length:
        return f"has {len(word)} letters, but the words before it have {length}"
    if not 2 <= length <= LONGEST_WORD:
        return f"must have from 2 to {LONGEST_WORD} letters"
    return None
