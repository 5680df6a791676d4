"""A puzzle as text: a tower, any minimums, then any proof."""

import re
from dataclasses import replace

from .._lines import Line
from .._protocol import BodyError
from .._towers.body import PROOF_LINE, is_playable, read_grid, read_proof
from .._towers.tower import BLANK, SHORTEST_WORD, Tile
from .._words import WordList
from .rules import FULL_CLEAR_BONUS, Puzzle
from .scoring import score
from .settings import SpellTowerSettings

_LARGEST = 12, 15
_MINIMUMS = range(SHORTEST_WORD, 16)
_MINIMUM = re.compile(r"(\d{1,3}) ?, ?(\d{1,3}) ?, ?(\d{1,3})", re.ASCII)


def read(body: str, words: WordList, settings: SpellTowerSettings) -> Puzzle:
    width, height, tower, extras = read_grid(body, _LARGEST)
    proof = []
    for line in extras:
        if match := _MINIMUM.fullmatch(line.text):
            row, column, minimum = map(int, match.groups())
            tower[row, column] = _numbered(tower.get((row, column)), minimum, line)
        elif PROOF_LINE.fullmatch(line.text):
            proof.append(line)
        else:
            raise BodyError(
                f"After the {height} rows, a line is row,column,minimum or a word and its path, "
                f"such as CAT 2,0 2,1 2,2. This is {line.text[:20]!r}.",
                line.number,
            )
    puzzle = Puzzle(
        width,
        height,
        tower,
        words.allowing(settings.theme),
        settings.values,
        settings.shortest_word,
    )
    steps = read_proof(tower, height, proof)
    if not is_playable(steps, puzzle.words, puzzle.shortest_word):
        return puzzle
    par = sum(score(step.tower, step.path, puzzle.values) for step in steps) + FULL_CLEAR_BONUS
    return replace(puzzle, proof=tuple(step.path for step in steps), par=par)


def _numbered(tile: Tile | None, minimum: int, line: Line) -> Tile:
    if tile is None or tile.letter == BLANK:
        raise BodyError(
            f"{line.text} names no letter. Rows and columns count from 0 at the top left.",
            line.number,
        )
    if tile.minimum:
        raise BodyError(f"{line.text} names a tile that already has a minimum.", line.number)
    if minimum not in _MINIMUMS:
        raise BodyError(
            f"A minimum is from {_MINIMUMS[0]} to {_MINIMUMS[-1]}, not {minimum}.", line.number
        )
    return tile._replace(minimum=minimum)
