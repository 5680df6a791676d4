"""Measures how often each level of Wardle's computer wins. See docs/players/games/wardle.md.

The simulated reference player reads both grids, and picks at random among the generator's targets
that fit every colour. Each level meets the same seeded puzzles.
"""

import argparse
import time
from collections import Counter
from math import sqrt
from random import Random

from puzzlery_games import Order, word_list
from puzzlery_games._targets import plain_words
from puzzlery_games._wardle.game import Move, Wardle
from puzzlery_games._wardle.race import Level, Winner

Z_95 = 1.96


def race(level: Level, seed: int, thoughts: list[float]) -> Winner:
    game, words, random = Wardle(), word_list("en"), Random(f"player {seed}")
    order = Order(random=Random(seed), words=word_list, options={"level": str(level.value)})
    state = game.start(game.parse(game.generate(order), words), random)
    possible = list(plain_words(words, 5))
    while not state.winner:
        for row in (*state.player[-1:], *state.computer[-1:]):
            possible = list(filter(row.allows, possible))
        state, _ = game.apply(state, Move(word=random.choice(possible)), 0)
        began = time.process_time()
        if reply := game.think(state):
            thoughts.append(time.process_time() - began)
            state = game.apply_reply(state, reply)
    return state.winner


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    centre = wins + Z_95**2 / 2
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return (centre - margin) / (games + Z_95**2), (centre + margin) / (games + Z_95**2)


def main(games: int) -> None:
    for level in Level:
        thoughts: list[float] = []
        winners = Counter(race(level, seed, thoughts) for seed in range(games))
        low, high = wilson_interval(winners["computer"], games)
        print(
            f"{level.name.title()}: wins {winners['computer'] / games:.1%} of {games:,} "
            f"(95% interval {low:.1%} to {high:.1%}), loses {winners['player']:,}, "
            f"draws {winners['nobody']:,}. Slowest move: {max(thoughts, default=0):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2_000, help="races at each level")
    main(parser.parse_args().games)
