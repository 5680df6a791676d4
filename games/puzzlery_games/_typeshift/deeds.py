"""What a finished play reports."""

from .._deeds import WORDS, words_deed
from .._protocol import Deed, Json, Outcome
from .rules import State

POINTS_PER_TILE = 26

_DESCRIPTIONS = {
    "time": "Seconds from the start to the last word.",
    "hints": "Letters revealed by hints.",
    "points": f"{POINTS_PER_TILE} for each tile on the board.",
    "words-found": "Words found, core or not.",
    "par": "The fewest words that use every tile.",
    "excess-moves": "Words found beyond par.",
    "core-words-missed": "Words that the puzzle was built from and the player did not find.",
    "tiles-in-puzzle": "Tiles on the board.",
    "tiles-in-found-words": "Words found, times columns.",
    "column-moves": "Slides of a column, as the player's page counted them.",
    "distance-traveled": "Rows slid, as the player's page counted them.",
}
_PERSISTED = ("words-found", "par", "excess-moves")

AUGMENTATIONS: Json = {
    "deeds": [
        *(
            {"id": id, "persist": id in _PERSISTED, "min": 0, "description": text}
            for id, text in _DESCRIPTIONS.items()
        ),
        {
            "id": "completion-type",
            "persist": True,
            "min": 0,
            "max": 3,
            "description": "1 for only core words, 2 for only other words, "
            "3 for every core word and some others, 0 for any other mix.",
        },
        WORDS,
    ],
    "leaderboards": [
        {
            "stableID": "game-typeshift:time",
            "displayName": {"en": "Fastest solve", "ru": "Лучшее время"},
            "secondaryName": {"en": "Time", "ru": "Время"},
            "deedID": "time",
            "order": "Lower=better",
            "formatString": "[time]",
            "rules": {
                "en": "The quickest solve wins.",
                "ru": "Побеждает самое быстрое решение.",
            },
            "sortValue": 0,
        }
    ],
}


def outcome(state: State, seconds: float) -> Outcome:
    puzzle, found = state.puzzle, len(state.found)
    missed = sum(word not in state.found for word in puzzle.core)
    deeds = [
        Deed("time", seconds, persist=True),
        Deed("hints", state.hints, persist=True),
        Deed("points", POINTS_PER_TILE * puzzle.board.size, persist=True),
        Deed("words-found", found, persist=True),
        Deed("completion-type", _completion_type(state), persist=True),
        Deed("par", puzzle.par, persist=True),
        Deed("excess-moves", found - puzzle.par, persist=True),
        Deed("core-words-missed", missed),
        Deed("tiles-in-puzzle", puzzle.board.size),
        Deed("tiles-in-found-words", found * puzzle.board.width),
        Deed("column-moves", state.slides),
        Deed("distance-traveled", state.distance),
        words_deed(state.found),
    ]
    english = f"{_counted(found, 'word')}, par {puzzle.par}"
    russian = f"Слов: {found}, норма: {puzzle.par}"
    if state.hints:
        english += f", {_counted(state.hints, 'hint')}"
        russian += f", подсказок: {state.hints}"
    return Outcome(
        solved=True,
        deeds=deeds,
        share=_share(state, english),
        share_by_language={"ru": _share(state, russian)},
    )


def _completion_type(state: State) -> int:
    found, core = set(state.found), set(state.puzzle.core)
    if found <= core:
        return 1
    if found.isdisjoint(core):
        return 2
    return 3 if found > core else 0


def _share(state: State, summary: str) -> str:
    """A star for each core word and a square for each other, ten to a line, up to thirty."""
    marks = "".join("⭐" if word in state.puzzle.core else "🟩" for word in state.found)
    lines = [marks[place : place + 10] for place in range(0, min(len(marks), 30), 10)]
    return "\n".join([*lines, summary])


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
