"""What a play reports."""

from collections.abc import Collection, Iterable

from .._deeds import WORDS, words_deed
from .._protocol import Deed, Json, Outcome
from .model import Place
from .puzzle import Puzzle
from .rules import State

PAR_SECONDS_AN_ENTRY = 10
# A wider picture would wrap in a message on a phone.
_WIDEST_PICTURE = 15

_DESCRIPTIONS = {
    "time": "Seconds from the start to the last letter.",
    "hints": "Hints taken.",
    "points": "Up to 100 for each entry with no revealed letter, and half of that at par, "
    f"which is {PAR_SECONDS_AN_ENTRY} seconds an entry.",
    "plonks": "Entries that the player got right in one go, with no crossing letter to help.",
    "checks": "Times that the player checked letters.",
    "reveals": "Cells revealed.",
    "entries": "Clues in the puzzle.",
    "entries-filled": "Entries with a letter in every cell, right or wrong.",
    "cells-filled": "Cells with a letter of the player's, right or wrong.",
}
_PERSISTED = ("plonks", "checks", "reveals", "entries")

AUGMENTATIONS: Json = {
    "deeds": [
        *(
            {"id": id, "persist": id in _PERSISTED, "min": 0, "description": text}
            for id, text in _DESCRIPTIONS.items()
        ),
        WORDS,
    ],
    "leaderboards": [
        {
            "stableID": "game-crossword:time",
            "displayName": {"en": "Fastest solve", "ru": "Лучшее время"},
            "secondaryName": {"en": "Time", "ru": "Время"},
            "deedID": "time",
            "filterExp": "checks == 0 && reveals == 0",
            "rules": {
                "en": "The quickest solve wins. Hints are free, but no checks or reveals.",
                "ru": "Побеждает самый быстрый. Подсказки можно, проверки и открытые буквы нельзя.",
            },
            "order": "Lower=better",
            "formatString": "[time]",
            "sortValue": 0,
        }
    ],
}


def so_far(state: State) -> list[Deed]:
    """None of these says whether a letter is right."""
    return _counts(state, _own(state))


def _counts(state: State, own: Collection[Place]) -> list[Deed]:
    puzzle = state.puzzle
    empty = () if state.full else puzzle.clues_at.keys() - state.letters.keys()
    return [
        Deed("hints", len(state.hinted), persist=True),
        Deed("checks", state.checks, persist=True),
        Deed("reveals", len(state.revealed), persist=True),
        Deed("entries-filled", len(puzzle.clues) - len(_crossing(puzzle, empty))),
        Deed("cells-filled", len(own)),
    ]


def outcome(state: State, seconds: float) -> Outcome:
    puzzle, revealed, own = state.puzzle, state.revealed, _own(state)
    sheet, words = puzzle.sheet, puzzle.words[puzzle.closest(state.letters)]
    par = PAR_SECONDS_AN_ENTRY * len(sheet.clues)
    unrevealed = len(puzzle.clues) - len(_crossing(puzzle, revealed))
    written_at = state.written.__getitem__
    finished_at = {
        id: max(map(written_at, clue.cells))
        for id, clue in puzzle.clues.items()
        if not own.isdisjoint(clue.cells)
    }
    deeds = [
        Deed("time", seconds, persist=True),
        Deed("points", round(100 * unrevealed * par / (par + seconds)), persist=True),
        Deed("plonks", len(state.plonks), persist=True),
        Deed("entries", len(sheet.clues), persist=True),
        *_counts(state, own),
        words_deed(map(words.__getitem__, sorted(finished_at, key=finished_at.__getitem__))),
    ]
    # Revealing most of the grid is giving up, and must not keep a streak alive.
    return Outcome(solved=len(revealed) <= len(own), deeds=deeds, share=_share(state))


def _own(state: State) -> set[Place]:
    not_own = [place for place, mark in state.marks.items() if mark in ("given", "revealed")]
    return set(state.letters).difference(not_own)


def _crossing(puzzle: Puzzle, places: Iterable[Place]) -> set[str]:
    """The ids of the clues that have any of these cells."""
    return {clue.id for place in places for clue in puzzle.clues_at[place]}


def _share(state: State) -> str:
    """The grid, with plonks in green, hinted entries in yellow and revealed cells in red.

    It has no words, so that it reads the same in every language.
    """
    grid = state.puzzle.sheet.grid
    counts = {"🟩": len(state.plonks), "💡": len(state.hinted), "🔍": state.checks}
    counts["🟥"] = len(state.revealed)
    summary = [f"{grid.width}×{grid.height}", *(f"{k} {n}" for k, n in counts.items() if n)]
    fits = max(grid.width, grid.height) <= _WIDEST_PICTURE
    return "\n".join([*(_picture(state) if fits else ()), " · ".join(summary)])


def _picture(state: State) -> list[str]:
    puzzle = state.puzzle
    grid = puzzle.sheet.grid
    tiles = dict.fromkeys(grid.cells, "⬜")
    for ids, tile in ((state.plonks, "🟩"), (state.hinted, "🟨")):
        tiles |= {place: tile for id in ids for place in puzzle.clues[id].cells}
    tiles |= dict.fromkeys(state.revealed, "🟥")
    return [
        "".join(tiles.get((row, column), "⬛") for column in range(grid.width))
        for row in range(grid.height)
    ]
