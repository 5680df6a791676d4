"""Measures SpellTower's generator. docs/players/games/spelltower.md has the figures."""

import time
from collections.abc import Sequence
from random import Random
from statistics import median

from puzzlery_games import Order, word_list
from puzzlery_games._spelltower import SpellTower

TOWERS = 200


def spread(values: Sequence[float]) -> str:
    return f"least {min(values):,.0f}, median {median(values):,.0f}, most {max(values):,.0f}"


def measure(variant: str | None) -> None:
    game, words = SpellTower(), word_list("en")
    game.generate(Order(random=Random(-1), words=word_list))
    puzzles, making, checking = [], [], []
    for seed in range(TOWERS):
        began = time.process_time()
        body = game.generate(Order(random=Random(seed), words=word_list, variant=variant))
        made = time.process_time()
        puzzles.append(game.parse(body, words))
        checking.append((time.process_time() - made) * 1000)
        making.append((made - began) * 1000)
    print(f"{variant or 'daily'}: {TOWERS} towers")
    print(f"  With a proof: {sum(bool(puzzle.proof) for puzzle in puzzles)}")
    print(f"  Words in the proof: {spread([len(puzzle.proof) for puzzle in puzzles])}")
    print(f"  Par: {spread([puzzle.par or 0 for puzzle in puzzles])}")
    print(f"  CPU ms to generate: {spread(making)}")
    print(f"  Generating costs {sum(making) / sum(checking):.0f} times as much as checking")


if __name__ == "__main__":
    measure(None)
    measure("mini")
