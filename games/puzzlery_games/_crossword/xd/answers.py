"""The answers at the end of a clue's line: finding them, and holding them against the grid."""

import re
from collections.abc import Sequence
from itertools import accumulate

from ..letters import cell_text, folded, readings
from ..model import Grid, Place
from .rebuses import Rebuses

# In older files, a cell with several answers, which the clues then give.
EITHER = ("*",)

_TILDE = re.compile(r"(?<=\s)~(?!\S)")
_TILDE_WITHOUT_SPACES = re.compile(r"~\s*+([^\s~{}]++)$")
_ANNOTATION = re.compile(r"\s//\s")
# Rebuses of several lengths can spell the start of an answer in several ways.
_MOST_WAYS = 4


def split_answers(line: str, size: int, split: str) -> tuple[str, list[str]]:
    """A clue's text and its answers, from a line such as `Band ~ OKGO ~ OKAY // OK|GO`.

    Older files may have a tilde in the clue itself. So what follows an earlier tilde is an answer
    only if it looks like the last one, and is long enough for the entry's `size` cells.
    """
    *before, last = _TILDE.split(line)
    if not before:
        found = _TILDE_WITHOUT_SPACES.search(line)
        if found and len(found[1]) >= size and not found[1].islower():
            return line[: found.start()], [found[1]]
        return line, []
    last, *annotations = _ANNOTATION.split(last, maxsplit=1)
    answers = [last.strip()] if last.strip() else []
    in_capitals = _first_word(last).isupper()
    while answers and len(before) > 1:
        word = _first_word(before[-1])
        if len(word) < size or word.isupper() != in_capitals:
            break
        answers.append(before.pop().strip())
    with_splits = {word.replace(split, ""): word for word in "".join(annotations).split()}
    return "~".join(before), [with_splits.get(answer, answer) for answer in reversed(answers)]


def _first_word(text: str) -> str:
    return next(iter(text.split(maxsplit=1)), "")


def splits_in(
    answer: str, cells: Sequence[Place], grid: Grid, rebuses: Rebuses, split: str
) -> tuple[int, ...] | None:
    """Indexes into `cells` at which a word ends. None unless the grid spells the answer."""
    spaced = answer.replace(split, " ")
    # A hyphen or an apostrophe may have a cell of its own, so the answer is first tried with them.
    for words in (
        spaced.split(),
        re.sub("['’]", "", spaced).replace("-", " ").split(),
        # Version 4 allows a remark after the answer.
        answer.split()[0].split(split),
    ):
        spelt = [folded(cell_text(word)) for word in words]
        if ends := _ends("".join(spelt), cells, grid, rebuses):
            breaks = set(accumulate(map(len, spelt)))
            return tuple(index for index, end in enumerate(ends[:-1]) if end in breaks)
    return None


def _ends(answer: str, cells: Sequence[Place], grid: Grid, rebuses: Rebuses) -> tuple[int, ...]:
    """Where in the answer each cell's letters end. Empty if the cells do not spell it."""
    signs = {answers: sign for sign, answers in rebuses.items()}
    # By how much of the answer the cells so far have spelt.
    ways: dict[int, tuple[int, ...]] = {0: ()}
    for place in cells:
        answers = grid.cells[place].answers
        spellings = [*answers, *(part for each in answers for part in readings(each))]
        spellings += [signs.get(answers, answers[0]).upper(), *(EITHER if answers[1:] else ())]
        longer = {
            at + len(spelling): (*ends, at + len(spelling))
            for spelling in dict.fromkeys(map(folded, spellings))
            for at, ends in ways.items()
            if answer.startswith(spelling, at)
        }
        ways = dict(sorted(longer.items())[-_MOST_WAYS:])
    return ways.get(len(answer), ())
