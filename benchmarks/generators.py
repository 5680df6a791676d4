"""Measures the puzzles that generators make. docs/players/games.md has the figures."""

import time
from collections.abc import Sequence
from random import Random
from statistics import mean, quantiles

from puzzlery_games import Order, word_list
from puzzlery_games._slidefive import Slidefive, generator
from puzzlery_games._slidefive.board import WIDTH, Puzzle, correct
from puzzlery_games._targets import plain_words


def spread(values: Sequence[float]) -> str:
    low, *_, high = cuts = quantiles(values, n=20, method="inclusive")
    return (
        f"least {min(values):.1f}, 5% {low:.1f}, median {cuts[9]:.1f}, "
        f"95% {high:.1f}, most {max(values):.1f}"
    )


def rules_out_every_decoy(puzzle: Puzzle, words: Sequence[str]) -> bool:
    zeros = [word for word in words if not correct(word, puzzle.target)]
    return all(
        set(column) - {puzzle.target[place]} <= {word[place] for word in zeros}
        for place, column in enumerate(puzzle.columns)
    )


def slidefive() -> None:
    """Generates as a site would, until every target has had its day."""
    game, words, random = Slidefive(), word_list("en"), Random(0)
    targets, common = plain_words(words, WIDTH), set(words.common(WIDTH))
    puzzles: list[Puzzle] = []
    times = []
    for _ in targets:
        order = Order(random=random, words=word_list, used=[puzzle.target for puzzle in puzzles])
        began = time.process_time()
        body = game.generate(order)
        times.append((time.process_time() - began) * 1000)
        puzzles.append(game.parse(body, words))

    known = [(puzzle, list(puzzle.guessable & common)) for puzzle in puzzles]
    first_tries = [
        generator.attempt(target, generator.zero_words(target, words), words, random) is not None
        for target in targets
    ]
    shares = {
        "Pass the red test": [rules_out_every_decoy(p, words.accepted(WIDTH)) for p in puzzles],
        "Pass it with common words on the board": [rules_out_every_decoy(*k) for k in known],
        "Repeat a letter in a column": [
            any(len(set(column)) < len(column) for column in puzzle.columns) for puzzle in puzzles
        ],
        "First attempts that succeed": first_tries,
    }
    print(f"Slidefive: {len(puzzles):,} boards, {len({p.target for p in puzzles}):,} targets")
    for name, passes in shares.items():
        print(f"  {name}: {mean(passes):.1%}")
    print(f"  Guessable words: {spread([len(puzzle.guessable) for puzzle in puzzles])}")
    print(f"  Common words: {spread([len(spelled) for _, spelled in known])}")
    print(f"  Par: {spread([puzzle.par for puzzle in puzzles])}")
    print(f"  Processor milliseconds: {spread(times)}")


if __name__ == "__main__":
    slidefive()
