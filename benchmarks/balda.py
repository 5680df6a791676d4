"""Measures Balda's levels and its search for moves. See docs/players/games/balda.md."""

import argparse
import time
from collections.abc import Iterator
from itertools import combinations
from random import Random
from statistics import mean, median

from puzzlery_games import Order, word_list
from puzzlery_games._balda import Balda
from puzzlery_games._balda.board import (
    EMPTY,
    LONGEST,
    SHORTEST,
    Level,
    Placement,
    State,
    is_open,
    neighbours,
)
from puzzlery_games._balda.computer import STYLES, choose, legal_moves
from puzzlery_games._balda.rules import after
from puzzlery_games._balda.search import common_words, placements

BOARDS = 5


def opening(seed: int, **options: str) -> State:
    game = Balda()
    body = game.generate(Order(random=Random(seed), words=word_list, options=options))
    return game.start(game.parse(body, word_list(game.word_list(body))), Random(seed))


def simulated(state: State, random: Random) -> Placement | None:
    """A player who notices five moves with common words, and makes the best."""
    puzzle = state.puzzle
    common = common_words(puzzle.words)
    moves = [move for move in legal_moves(state) if move.word in common]
    noticed = random.sample(moves, min(5, len(moves)))
    return max(noticed, key=lambda move: puzzle.language.points(move.word), default=None)


def final_lead(level: Level, rival: Level | None, seed: int, seat: int) -> int:
    state, random = opening(seed), Random(seed)
    while not state.over:
        mover = level if state.seat == seat else rival
        state = after(state, choose(state, mover) if mover else simulated(state, random))
    return state.lead(seat)


def levels(games: int) -> None:
    for level in Level:
        leads = [final_lead(level, None, seed, seat=1) for seed in range(games)]
        report = f"{level.name} against the simulated player: mean lead {mean(leads):+.0f}"
        report += f", median {median(leads):+.0f}"
        if level in STYLES:
            near = sum(abs(lead - STYLES[level].goal_lead) <= 15 for lead in leads)
            report += f", within 15 of its goal in {near} of {games}"
        print(report)
    for lower, higher in combinations(Level, 2):
        # Ultra thinks longest, and its wins are the least in doubt.
        count = games // 5 if higher is Level.ULTRA else games
        leads = [final_lead(higher, lower, seed, seat=seed % 2) for seed in range(count)]
        print(f"{higher.name} beats {lower.name} in {sum(lead > 0 for lead in leads)} of {count}")


def by_trial(state: State, words: frozenset[str], longest: int) -> set[Placement]:
    """Tries each letter in each open cell, along each path of up to `longest` cells."""
    board, size = state.board, state.puzzle.size
    beside, alphabet = neighbours(size), state.puzzle.language.alphabet

    def arms(path: tuple[int, ...], text: str) -> Iterator[tuple[tuple[int, ...], str]]:
        yield path, text
        if len(path) < longest:
            for step in beside[path[-1]]:
                if board[step] != EMPTY and step not in path:
                    yield from arms((*path, step), text + board[step])

    return {
        Placement(word, cell, path)
        for cell in range(len(board))
        if is_open(board, size, cell)
        for back, before in arms((cell,), "")
        for head in [before[::-1]]
        for path, tail in arms(back[::-1], "")
        for letter in alphabet
        if (word := head + letter + tail) in words
    }


def search() -> None:
    ratios, times = [], []
    for seed in range(BOARDS):
        state, random = opening(seed, size="9x9"), Random(seed)
        while state.board.count(EMPTY) > len(state.board) // 2:
            state = after(state, simulated(state, random))
        puzzle = state.puzzle
        words = frozenset(
            word for word in puzzle.words.polite() if SHORTEST <= len(word) <= LONGEST
        )
        began = time.process_time()
        found = placements(puzzle.words, puzzle.language, state.board, puzzle.size)
        searched = time.process_time()
        # Told the longest word's length, which spares it most of the paths.
        tried = by_trial(state, words, max(len(move.word) for move in found))
        ratios.append((time.process_time() - searched) / (searched - began))
        times.append((searched - began) * 1000)
        assert tried == set(found)
    print(f"Search: median {median(times):.0f} ms, {min(ratios):.0f} to {max(ratios):.0f}× faster")


def ultra() -> None:
    for language in Balda.options["language"]:
        state, slowest = opening(0, size="9x9", language=language), 0.0
        legal_moves(state)  # This builds the index.
        while not state.over:
            began = time.process_time()
            state = after(state, choose(state, Level.ULTRA if state.seat else Level.HARD))
            slowest = max(slowest, time.process_time() - began)
        print(f"Ultra's slowest move in a 9x9 game, {language}: {slowest:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each pairing")
    games = parser.parse_args().games
    search()
    ultra()
    levels(games)
