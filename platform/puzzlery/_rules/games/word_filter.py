"""`wordFilterExp`, which decides which words exist in a puzzle."""

from collections.abc import Callable
from functools import lru_cache

import puzzlery_expr as expr
from puzzlery._rules.evaluation.formula import passes
from puzzlery_games import BodyError, WordList

# Each holds up to a few megabytes.
CACHED_LISTS = 8
# For each word. A filter runs on some 250,000 of them as a puzzle opens.
MOST_STEPS = 500


def word_test(source: str) -> Callable[[str], bool]:
    """A word for which the expression fails does not pass. Raises BodyError for a syntax error."""
    try:
        evaluate = expr.compile(source, most_steps=MOST_STEPS).evaluate
    except expr.ExpressionError as error:
        raise BodyError(f"wordFilterExp is not an expression: {error.message}") from None

    def test(word: str) -> bool:
        try:
            return passes(evaluate({"word": word}))
        except expr.ExpressionError:
            return False

    return test


@lru_cache(maxsize=CACHED_LISTS)
def filtered(words: WordList, source: str) -> WordList:
    return words.keeping(word_test(source))
