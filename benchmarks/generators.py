"""Measures the puzzles that generators make.

The figures are in docs/players/games/ and docs/designers/crosswords.md.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from random import Random
from statistics import mean, quantiles

from puzzlery_games import Order, WordList, word_list
from puzzlery_games._crossword import Crossword
from puzzlery_games._crossword.generator.bank import bank
from puzzlery_games._crossword.settings import CrosswordSettings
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


def crossword() -> None:
    """Generates a year as the built-in schedule would, with larger grids at weekends."""
    random = Random(0)
    days: list[Sequence[str]] = []
    times: dict[int, list[float]] = defaultdict(list)
    lattices = 0
    word_list("en").common()  # Every word game shares the cost of reading the list.
    for day in range(365):
        size = {5: 7, 6: 9}.get(day % 7, 5)
        game = Crossword().with_settings(CrosswordSettings(size=size))
        order = Order(random=random, words=word_list, used=[*chain.from_iterable(days)])
        began = time.process_time()
        body = game.generate(order)
        times[size].append((time.process_time() - began) * 1000)
        puzzle = game.parse(body, WordList())
        lattices += any(len(clues) < 2 for clues in puzzle.clues_at.values())
        days.append(game.targets(puzzle))

    uses = Counter(chain.from_iterable(days))
    print(f"Crossword: {len(days)} days, {uses.total():,} answers, {len(uses):,} different")
    print(f"  Most uses of one answer: {max(uses.values())}")
    for span in (7, 30):
        repeats = sum(
            any(word in earlier for earlier in days[max(0, day - span) : day])
            for day, words in enumerate(days)
            for word in words
        )
        print(f"  Answers seen in the {span} days before: {repeats / uses.total():.1%}")
    dry = sum(count for word, count in uses.items() if not bank()[word].is_written)
    print(f"  Clues from WordNet: {dry / uses.total():.1%}")
    print(f"  Grids that are not fully checked: {lattices}")
    for size, taken in times.items():
        print(f"  Processor milliseconds at {size}×{size}: {spread(taken)}")


if __name__ == "__main__":
    slidefive()
    crossword()
