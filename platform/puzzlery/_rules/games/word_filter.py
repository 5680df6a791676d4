"""`wordFilterExp`, which decides which words exist in a puzzle."""

from collections.abc import Callable

import puzzlery_expr as expr
from puzzlery._rules.evaluation.formula import passes
from puzzlery_games import BodyError, WordList
from puzzlery_games._caching import MB, cached

# For each word. A filter runs on some 250,000 of them as a puzzle opens.
MOST_STEPS = 500


# What is cached for a filtered list is found by its test, so a source always gives the same one.
@cached(1 * MB)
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


def filtered(words: WordList, source: str) -> WordList:
    return words.keeping(word_test(source))
