"""Answers a request to the assistant."""

import math
from weakref import WeakKeyDictionary

from .._caching import MB, cached
from .._words import WordList
from .clues import Clues
from .lists import check_size, read_words, site_list
from .solver import for_words
from .strategies import Ranking, occurrences, rank
from .table import Array, Table
from .tools import AssistantReply, AssistantRequest, Headline, LetterFrequency, RankedGuess

MOST_PAIRS = 36_000_000

# Searching the empty position costs the most, and every visit begins there.
_openings: WeakKeyDictionary[Table, dict[tuple[str, bool], Ranking]] = WeakKeyDictionary()


def assist(request: AssistantRequest, words: WordList) -> AssistantReply:
    if request.answers is None and not request.allowed:
        return advise(request, for_words(words).table)
    answers = None if request.answers is None else tuple(request.answers)
    return advise(request, _own_table(answers, tuple(request.allowed or ()), words))


def advise(request: AssistantRequest, table: Table) -> AssistantReply:
    """Ignores the request's lists in favour of `table`."""
    clues = Clues(request, table.length)
    remaining, others = clues.remaining(table), clues.others(table)
    headline = Headline(kind="none", words=[])
    informative, possible, narrowed = [], [], False
    if len(remaining):
        ranking = _ranking(request, table, clues, remaining)
        last = len(remaining) <= 2
        headline = Headline(
            kind="last" if last else "best",
            words=[table.guesses[at] for at in (remaining if last else ranking.best())],
        )
        informative, possible = (
            [_row(table, remaining, ranking, guess) for guess in guesses[: request.rows].tolist()]
            for guesses in (ranking.order, ranking.order[ranking.possible[ranking.order]])
        )
        narrowed = ranking.narrowed and not last
    return AssistantReply(
        headline=headline,
        left=len(remaining),
        total=len(table.answers),
        length=table.length,
        informative=informative,
        possible=possible,
        letters=_frequencies(table, remaining, clues),
        narrowed=narrowed,
        others=[table.guesses[at] for at in others[: request.rows]],
        others_left=len(others),
    )


# The largest table has two bytes for each pair.
@cached(100 * MB)
def _own_table(
    own_answers: tuple[str, ...] | None, own_allowed: tuple[str, ...], words: WordList
) -> Table:
    if own_answers is None:
        allowed = read_words(own_allowed, "allowed")
        answers = site_list("answers", words, len(allowed[0]) if allowed else 5)
    else:
        answers = read_words(own_answers, "answers")
        allowed = read_words(own_allowed, "allowed", length=len(answers[0]) if answers else None)
    check_size(answers, allowed, MOST_PAIRS)
    return Table(answers, allowed)


def _ranking(request: AssistantRequest, table: Table, clues: Clues, remaining: Array) -> Ranking:
    untouched = len(remaining) == len(table.answers) and not clues.known
    rankings = _openings.setdefault(table, {}) if untouched else {}
    key = request.strategy, request.hard
    if key not in rankings:
        legal = clues.legal(table) if request.hard else None
        rankings[key] = rank(table, remaining, request.strategy, clues.known, legal)
    return rankings[key]


def _row(table: Table, remaining: Array, ranking: Ranking, guess: int) -> RankedGuess:
    score, possible = float(ranking.scores[guess]), bool(ranking.possible[guess])
    squares = possible + sum(len(group) ** 2 for group in table.groups(guess, remaining))
    return RankedGuess(
        word=table.guesses[guess],
        score=None if math.isnan(score) else round(score, 6),
        left=round(squares / len(remaining), 3),
        percent_left=round(100 * squares / len(remaining) ** 2, 3),
        possible=possible,
    )


def _frequencies(table: Table, remaining: Array, clues: Clues) -> list[LetterFrequency]:
    counts = zip(table.alphabet, occurrences(table, remaining).tolist(), strict=True)
    return [
        LetterFrequency(letter=letter, count=count, known=clues.colour(letter))
        for letter, count in sorted(counts, key=lambda pair: -pair[1])
        if count
    ]
