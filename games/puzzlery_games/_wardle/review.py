"""Each of the player's guesses beside the one that would have narrowed the words most."""

from collections import Counter
from collections.abc import Sequence

from .._assistant.marks import marks
from .._protocol import Json
from .._targets import plain_words
from . import weighing
from .race import Puzzle, Row, State


def review(state: State) -> Json:
    # Imported late, since numpy would slow the start of every command.
    from .._assistant.solver import expected_left

    puzzle, target = state.puzzle, state.puzzle.target
    # A hand-made target may be none of the usual answers, and was possible all the same.
    possible = sorted({*plain_words(puzzle.words, len(target)), target})
    turns = []
    for turn, row in enumerate(state.player):
        guesses = (row.word, _best_guess(puzzle, possible))
        means = {guess: expected_left(guess, possible) for guess in guesses}
        # Among equals, a guess that could win is better, and then the player's own.
        best = min(guesses, key=lambda guess: (means[guess], guess not in possible))
        turns.append(
            {
                "word": row.word,
                "marks": list(row.marks),
                "before": len(possible),
                "left": sum(map(row.allows, possible)),
                "expected": means[row.word],
                "best": best,
                "bestExpected": means[best],
                "bestLeft": sum(map(Row.marked(best, target).allows, possible)),
                "luck": _luck(row, possible),
            }
        )
        for seen in (row, *state.computer[turn : turn + 1]):
            possible = list(filter(seen.allows, possible))
    return {"target": target, "turns": turns}


def _best_guess(puzzle: Puzzle, possible: Sequence[str]) -> str:
    from .._assistant.solver import for_words

    if puzzle.is_usual:
        return for_words(puzzle.words).best_guess(possible, "elimination")
    return weighing.ranked(possible, possible, puzzle.settings)[0].word


def _luck(row: Row, possible: Sequence[str]) -> float:
    """The share of answers that would have left more words. Ties count half."""
    sizes: Counter[tuple[str, ...]] = Counter(marks(row.word, answer) for answer in possible)
    left = sizes[row.marks]
    worse = sum(size if size > left else size / 2 for size in sizes.values() if size >= left)
    return worse / len(possible)
