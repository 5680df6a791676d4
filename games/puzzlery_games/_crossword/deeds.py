"""What a play reports."""

from .._deeds import WORDS, words_deed
from .._protocol import Deed, Json, Outcome
from .model import Place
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
    letters = state.letters.keys()
    filled = sum(letters >= set(clue.cells) for clue in state.puzzle.sheet.clues)
    return [
        Deed("hints", len(state.hinted), persist=True),
        Deed("checks", state.checks, persist=True),
        Deed("reveals", len(state.revealed), persist=True),
        Deed("entries-filled", filled),
        Deed("cells-filled", len(_own(state))),
    ]


def outcome(state: State, seconds: float) -> Outcome:
    sheet, revealed, own = state.puzzle.sheet, state.revealed, _own(state)
    par = PAR_SECONDS_AN_ENTRY * len(sheet.clues)
    unrevealed = sum(revealed.isdisjoint(clue.cells) for clue in sheet.clues)
    solution = state.puzzle.closest(state.letters)
    in_order = sorted(
        (clue for clue in sheet.clues if not own.isdisjoint(clue.cells)),
        key=lambda clue: max(state.written[place] for place in clue.cells),
    )
    deeds = [
        Deed("time", seconds, persist=True),
        Deed("points", round(100 * unrevealed * par / (par + seconds)), persist=True),
        Deed("plonks", len(state.plonks), persist=True),
        Deed("entries", len(sheet.clues), persist=True),
        *so_far(state),
        words_deed(sheet.grid.word(clue.cells, solution).lower() for clue in in_order),
    ]
    # Revealing most of the grid is giving up, and must not keep a streak alive.
    return Outcome(solved=len(revealed) <= len(own), deeds=deeds, share=_share(state))


def _own(state: State) -> set[Place]:
    return {place for place in state.letters if state.marks.get(place) not in ("given", "revealed")}


def _share(state: State) -> str:
    """The grid, with plonks in green, hinted entries in yellow and revealed cells in red.

    It has no words, so that it reads the same in every language.
    """
    puzzle = state.puzzle
    grid = puzzle.sheet.grid
    tiles = dict.fromkeys(grid.cells, "⬜")
    for ids, tile in ((state.plonks, "🟩"), (state.hinted, "🟨")):
        tiles |= {place: tile for id in ids for place in puzzle.clues[id].cells}
    tiles |= dict.fromkeys(state.revealed, "🟥")
    rows = [
        "".join(tiles.get((row, column), "⬛") for column in range(grid.width))
        for row in range(grid.height)
    ]
    counts = {"🟩": len(state.plonks), "💡": len(state.hinted), "🔍": state.checks}
    counts["🟥"] = len(state.revealed)
    summary = [f"{grid.width}×{grid.height}", *(f"{k} {n}" for k, n in counts.items() if n)]
    fits = max(grid.width, grid.height) <= _WIDEST_PICTURE
    return "\n".join([*(rows if fits else ()), " · ".join(summary)])
