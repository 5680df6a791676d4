"""The sample site's puzzles, and how each is finished."""

from hold_release.sample_site.sample import Json
from puzzlery.client import Client

PASS = {"pass": True}

_CROSSWORD = """\
## Metadata

Title: Pets

## Grid

CAT
AGO
BEE

## Clues

A1. It says meow ~ CAT
A4. In the past ~ AGO
A5. Hive dweller ~ BEE

D1. Taxi ~ CAB
D2. Era ~ AGE
D3. Digit in a shoe ~ TOE
"""
_POKER_ROUNDS = ("QH 9H 7H JH AC", "KS 7S 7C 8H QC", "AD 10D JD 9D 8C", "KH 10S 10C 10H 6H")

# Each refereed game's puzzle, and moves that finish it. The first is made before the backup.
# Balda lists only that move, because it is finished by passing.
REFEREED: dict[str, tuple[str, list[Json]]] = {
    "balda": (
        "1\nen\n5x5\n3\n1729\n.....\n.....\nCRANE\n.....\n.....\n",
        [{"cell": [1, 2], "letter": "m", "path": [[1, 2], [2, 2], [2, 3], [2, 4]]}],
    ),
    "crossword": (
        _CROSSWORD,
        [
            {"letters": [[0, 0, "C"], [0, 1, "O"]], "pencil": True},
            {"check": "grid"},
            {"letters": [[n // 3, n % 3, letter] for n, letter in enumerate("CATAGOBEE")]},
        ],
    ),
    "cube-clear": (
        "1\n4x3\nDOG.\nCAT.\nFISH\n",
        [{"word": "fish"}, {"word": "cat"}, {"word": "dog"}],
    ),
    "flipart": ("1\nAabB\nacdb\ncCDd\nA1 B2\n", [{"turns": [0]}, {"turns": [1, 1]}]),
    "pile-up-poker": (
        "\n".join(("1", *_POKER_ROUNDS)),
        [
            {"place": [[card, row, column] for column, card in enumerate(cards.split()[:-1])]}
            for row, cards in enumerate(_POKER_ROUNDS)
        ],
    ),
    # Black has one legal reply, so a later release may improve the computer.
    "really-bad-chess": (
        "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1",
        [{"move": "a2a7"}, {"move": "b1b8"}],
    ),
    "slidefive": (
        "1\nscbdfgp\nlraeiou\noaeiurl\ntnrslkc\nhesdyrt\ncrane\n",
        [{"word": "sloth"}, {"word": "crate"}, {"word": "crane"}],
    ),
    "spelltower": (
        "1\n4x3\nDOG.\nCaT_\nFISH\n2,0,4\n",
        [{"word": "fish"}, {"word": "cat"}, {"word": "dog"}],
    ),
    "typeshift": (
        "1\n3x3\n3\n1\n0, 2, 1\nCAT\nBOG\n*U*\nCAT\nBOG\nCUT\nBUT\n",
        [{"word": "cat"}, {"hint": True}, {"word": "bog"}, {"word": "cut"}],
    ),
    "wardle": ("1\nCRANE\n1\n1729\n", [{"word": "sloth"}, {"word": "crane"}]),
    "wordbind": ("1\nSAMPLE TEXT\n", [{"word": "apple"}, {"word": "sale"}, {"done": True}]),
}

# A Wardle that can be played only under the settings that it opened with.
PINNED_WARDLE = "---\nvariant: {slug: held}\n---\n1\nWORD\n1\n1729\n"
PINNED_MOVES: list[Json] = [{"word": "fish"}, {"word": "word"}]


def report(player: Client, puzzle_id: int, deeds: list[Json]) -> int:
    play_id = player.play(puzzle_id).id
    player.complete(play_id, deeds)
    return play_id


def sums(points: int) -> list[Json]:
    """The deeds of a round of Quick Sums."""
    values = {
        "points": points,
        "time": 140 - points // 10,
        "hints": 0,
        "moves": 10,
        "longest-run": points // 100,
        "perfect": points == 1000,
    }
    return [{"id": name, "value": value} for name, value in values.items()]
