"""What the assistant is asked, and what it replies."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from .._protocol import Tool
from .._words import WordList
from .marks import Mark

Strategy = Literal["frequency", "elimination", "entropy", "lookahead"]
ListName = Literal["answers", "allowed"]
LONGEST_WORD = 8
MOST_WORDS = 30_000

_Letters = Annotated[str, Meta(max_length=200)]
_Words = Annotated[list[Annotated[str, Meta(max_length=100)]], Meta(max_length=MOST_WORDS)]


class ColouredGuess(Struct, frozen=True, forbid_unknown_fields=True):
    word: _Letters
    marks: Annotated[list[Mark], Meta(max_length=LONGEST_WORD, description="One for each letter.")]


class AssistantRequest(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    guesses: Annotated[
        list[ColouredGuess], Meta(max_length=30, description="Whole guesses with their colours.")
    ] = []
    greens: Annotated[
        list[_Letters],
        Meta(max_length=LONGEST_WORD, description="For each slot, its letter or an empty string."),
    ] = []
    yellows: Annotated[
        list[_Letters],
        Meta(max_length=LONGEST_WORD, description="For each slot, letters that belong elsewhere."),
    ] = []
    greys: Annotated[
        _Letters,
        Meta(description="Absent letters. One that is also green or yellow has no more copies."),
    ] = ""
    hard: Annotated[bool, Meta(description="Every guess must use the greens and yellows.")] = False
    strategy: Strategy = "elimination"
    answers: Annotated[
        _Words | None, Meta(description="Your own possible answers, all of one length.")
    ] = None
    allowed: Annotated[
        _Words | None,
        Meta(description="Your own allowed guesses. The answers are always allowed too."),
    ] = None
    rows: Annotated[int, Meta(ge=1, le=100, description="The length of each table.")] = 5


class RankedGuess(Struct, frozen=True, kw_only=True, rename="camel"):
    word: str
    score: Annotated[
        float | None,
        Meta(
            description="By strategy: letter points, the share ruled out, bits, or the mean number "
            "of guesses to finish. Null for a guess that `lookahead` did not search."
        ),
    ]
    left: Annotated[float, Meta(description="How many answers it leaves, on average.")]
    percent_left: Annotated[float, Meta(description="The same, from 0 to 100.")]
    possible: Annotated[bool, Meta(description="Whether it may be the answer.")]


class LetterFrequency(Struct, frozen=True, kw_only=True):
    letter: str
    count: Annotated[int, Meta(description="Its occurrences in the answers that are left.")]
    known: Annotated[Mark | None, Meta(description="The best colour it has had, if any.")]


class Headline(Struct, frozen=True, kw_only=True):
    kind: Annotated[
        Literal["none", "last", "best"],
        Meta(description="No answer fits; the last one or two; or the best guess and its ties."),
    ]
    words: list[str]


class AssistantReply(Struct, frozen=True, kw_only=True):
    headline: Headline
    left: Annotated[int, Meta(description="How many answers fit the clues.")]
    total: Annotated[int, Meta(description="How many answers the list has.")]
    length: Annotated[int, Meta(description="The letters in a word.")]
    informative: Annotated[list[RankedGuess], Meta(description="The best of all allowed guesses.")]
    possible: Annotated[list[RankedGuess], Meta(description="The best of the answers left.")]
    letters: Annotated[list[LetterFrequency], Meta(description="Commonest first.")]
    narrowed: Annotated[
        bool, Meta(description="Whether `lookahead` searched less widely than it does for a tree.")
    ] = False
    others: Annotated[
        list[str],
        Meta(description="Up to `rows` allowed guesses that fit the clues but are not answers."),
    ] = []
    others_left: Annotated[int, Meta(description="How many such guesses there are.")] = field(
        default=0, name="othersLeft"
    )


class CompareRequest(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    first: Annotated[_Words | ListName, Meta(description="Words, or the name of a site's list.")]
    second: Annotated[_Words | ListName, Meta(description="Words, or the name of a site's list.")]


class CompareReply(Struct, frozen=True, kw_only=True, rename="camel"):
    only_first: list[str]
    only_second: list[str]
    shared: Annotated[int, Meta(description="How many words are in both.")]


def _assist(request: AssistantRequest, words: Callable[[str], WordList]) -> AssistantReply:
    from .advice import assist

    return assist(request, words("en"))


def _compare(request: CompareRequest, words: Callable[[str], WordList]) -> CompareReply:
    from .lists import compare

    return compare(request, words("en"))


TOOLS = {
    "assistant": Tool(AssistantRequest, _assist, AssistantReply),
    "compare": Tool(CompareRequest, _compare, CompareReply),
}
