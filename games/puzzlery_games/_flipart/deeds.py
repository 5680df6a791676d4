"""What a finished play reports, and the board that every site has."""

from collections.abc import Sequence

from .._protocol import Deed, Json, Outcome
from .pieces import Puzzle

_MOST_POINTS = 3_000
_LEAST_POINTS = 100
_EXCESS_TURN_COST = 50
_SECOND_COST = 5
_SHARED_IN_A_LINE = 8

AUGMENTATIONS: Json = {
    "deeds": [
        {
            "id": "points",
            "min": _LEAST_POINTS,
            "max": _MOST_POINTS,
            "description": "3,000, less 50 for each excess turn and 5 for each second.",
        },
        {"id": "time", "min": 0, "description": "Seconds from the start to the last turn."},
        {"id": "hints", "min": 0, "max": 0, "description": "Always 0: the game has no hints."},
        {"id": "moves", "persist": True, "min": 1, "description": "Quarter turns made."},
        {
            "id": "excess-moves",
            "persist": True,
            "min": 0,
            "description": "Turns beyond par. Always a multiple of 4.",
        },
        {"id": "par", "persist": True, "min": 1, "description": "The fewest turns that solve it."},
        {"id": "pieces", "min": 1, "description": "Pieces in the puzzle."},
        {"id": "cells", "min": 4, "description": "Cells in the frame."},
    ],
    "leaderboards": [
        {
            "stableID": "game-flipart:points",
            "displayName": {"en": "High score", "ru": "Лучший счёт"},
            "secondaryName": {"en": "Score", "ru": "Счёт"},
            "deedID": "points",
            "subscoreExp": "-time",
            "order": "Higher=better",
            "formatString": "%@",
            "rules": {
                "en": "3,000, less 50 for each turn over par and 5 for each second.",
                "ru": "3000 минус 50 за каждый лишний поворот и 5 за каждую секунду.",
            },
            "sortValue": 0,
        }
    ],
}


def outcome(puzzle: Puzzle, turns: Sequence[int], seconds: float) -> Outcome:
    moves = sum(turns)
    excess = moves - puzzle.par
    lost = _EXCESS_TURN_COST * excess + round(_SECOND_COST * seconds)
    deeds = [
        Deed("points", max(_LEAST_POINTS, _MOST_POINTS - lost), persist=True),
        Deed("time", seconds, persist=True),
        Deed("hints", 0, persist=True),
        Deed("moves", moves, persist=True),
        Deed("excess-moves", excess, persist=True),
        Deed("par", puzzle.par, persist=True),
        Deed("pieces", len(puzzle.pieces)),
        Deed("cells", puzzle.frame.rows * puzzle.frame.columns),
    ]
    minutes, rest = divmod(int(seconds + 0.5), 60)
    tail = f" · {minutes}:{rest:02}\n{_squares(puzzle, turns)}"
    english = f"🖼️ Par +{excess}" if excess else "🖼️ Perfect!"
    russian = f"🖼️ Норма +{excess}" if excess else "🖼️ Идеально!"
    return Outcome(
        solved=True, deeds=deeds, share=english + tail, share_by_language={"ru": russian + tail}
    )


def _squares(puzzle: Puzzle, turns: Sequence[int]) -> str:
    """A square for each piece that took no excess turn, and a swirl for each that did."""
    # Sorted, so that nobody can tell which pieces are the tricky ones.
    spun = sorted(made > needed for made, needed in zip(turns, puzzle.needed, strict=True))
    marks = ["🌀" if each else "🟪🟦🟩🟨🟧🟥"[index % 6] for index, each in enumerate(spun)]
    starts = range(0, len(marks), _SHARED_IN_A_LINE)
    return "\n".join("".join(marks[start : start + _SHARED_IN_A_LINE]) for start in starts)
