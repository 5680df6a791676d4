"""Measures the Wordle assistant. docs/players/assistant.md has the figures."""

import argparse
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time
from typing import get_args

from puzzlery_games import word_list
from puzzlery_games._assistant.advice import advise
from puzzlery_games._assistant.lists import read_words, site_list
from puzzlery_games._assistant.marks import marks
from puzzlery_games._assistant.strategies import rank
from puzzlery_games._assistant.table import Table
from puzzlery_games._assistant.tools import AssistantRequest, ColouredGuess, Strategy
from puzzlery_games._assistant.tree import grow


def strategies(answers: tuple[str, ...], allowed: tuple[str, ...]) -> None:
    print("| Strategy | Opener | Total | Mean | Worst | CPU time |\n|---|---|---|---|---|---|")
    for strategy in get_args(Strategy):
        start = process_time()
        paths = grow(Table(answers, allowed), strategy)
        seconds, total = process_time() - start, sum(map(len, paths))
        print(
            f"| `{strategy}` | {paths[0][0].upper()} | {total:,} | {total / len(paths):.4f} "
            f"| {max(map(len, paths))} | {seconds:.1f} s |"
        )


def mid_game(table: Table) -> None:
    """The positions that `elimination`'s opener leaves."""
    opener = int(rank(table, table.everything, "elimination").order[0])
    groups = table.groups(opener, table.everything)
    typical = [group for group in groups for _ in group][len(table.answers) // 2]
    for name, group in (("Median", typical), ("Largest", groups[0])):
        words = [table.answers[at] for at in group]
        start = process_time()
        best = min(
            sum(size**2 for size in Counter(marks(guess, word) for word in words).values())
            for guess in table.guesses
        )
        plain, start = process_time() - start, process_time()
        rankings = [rank(table, group, "elimination") for _ in range(10)]
        ours = (process_time() - start) / len(rankings)
        assert rankings[0].scores.max() == 1 - best / len(words) ** 2
        print(
            f"{name} position, {len(words)} answers: {ours * 1000:.0f} ms, "
            f"{plain / ours:.0f} times as fast as a plain loop"
        )
    word = table.guesses[opener]
    clues = [ColouredGuess(word, list(marks(word, table.answers[group[0]]))) for group in groups]
    for strategy in get_args(Strategy):
        times, narrowed = [], 0
        for clue in clues:
            start = process_time()
            narrowed += advise(AssistantRequest(guesses=[clue], strategy=strategy), table).narrowed
            times.append((process_time() - start) * 1000)
        print(
            f"A reply by {strategy}: median {median(times):.0f} ms, slowest {max(times):.0f} ms, "
            f"{narrowed} of {len(clues)} narrowed"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=Path, help="ours by default")
    parser.add_argument("--allowed", type=Path, help="ours by default")
    options = parser.parse_args()
    answers, allowed = (
        read_words(path.read_text("utf-8-sig").splitlines(), name)
        if (path := getattr(options, name))
        else site_list(name, word_list("en"))
        for name in ("answers", "allowed")
    )
    strategies(answers, allowed)
    start = process_time()
    table = Table(answers, allowed)
    print(f"\nColouring {table.codes.size:,} pairs: {process_time() - start:.2f} s")
    mid_game(table)


if __name__ == "__main__":
    main()
