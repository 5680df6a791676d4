"""A puzzle as text: a tower of plain letters, then any proof."""

from .._protocol import BodyError
from .._towers.body import PROOF_LINE, is_playable, read_grid, read_proof
from .._words import WordList
from .rules import Puzzle
from .settings import CubeClearSettings

MOST_CUBES_A_SIDE = 8


def read(body: str, words: WordList, settings: CubeClearSettings) -> Puzzle:
    grid = read_grid(body, largest=(MOST_CUBES_A_SIDE, MOST_CUBES_A_SIDE), letters_only=True)
    for line in grid.extras:
        if not PROOF_LINE.fullmatch(line.text):
            raise BodyError(
                f"After the {grid.height} rows, a line is a word and its path, "
                f"such as CAT 2,0 2,1 2,2. This is {line.text[:20]!r}.",
                line.number,
            )
    words, shortest = words.allowing(settings.theme), settings.shortest_word
    proof = read_proof(grid.tower, grid.height, grid.extras)
    proof = proof if is_playable(proof, words, shortest) else ()
    return Puzzle(grid.width, grid.height, grid.tower, words, shortest, proof)
