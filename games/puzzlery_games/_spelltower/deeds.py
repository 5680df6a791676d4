"""What a finished play reports."""

from collections import Counter

from .._deeds import WORDS, number_deed, words_deed
from .._protocol import Deed, Json, Outcome
from .._towers.tower import LONG_WORD, RARE
from .rules import FULL_CLEAR_BONUS, State

_COUNTED_LENGTHS = range(9, 15)
_PARTIAL_CLEAR_HEIGHT = 2
_SHARED_SQUARES = 10


AUGMENTATIONS: Json = {
    "deeds": [
        number_deed("time", "Seconds from the start to the end."),
        number_deed("hints", "Always 0: the game has no hints.", max=0),
        number_deed("points", f"Every word's score, and {FULL_CLEAR_BONUS:,} for a full clear."),
        number_deed(
            "longest-word",
            "Letters in the longest word. Its text is the word.",
            text=True,
            persist=True,
        ),
        number_deed(
            "best-word",
            "The highest score of one word. Its text is the word.",
            text=True,
            persist=True,
        ),
        number_deed("completion-type", "1 for a full clear, otherwise 0.", max=1, persist=True),
        number_deed("bonus-tiles-used", "Star tiles used in words."),
        number_deed("line-clear-tiles-used", "J, Q, X and Z tiles used in words."),
        number_deed("words-longer-than-4", "Words of five letters or more."),
        number_deed(
            "time-before-first-word", "Whole seconds to the first word, or else to the end."
        ),
        number_deed("words-found", "Words played."),
        number_deed("wpm", "Words a minute, to two decimals."),
        number_deed("avg-word-length", "Mean letters in a word, to two decimals. 0 with no words."),
        {
            "id": "long-word-counts",
            "type": "list",
            "description": "Six counts: words of 9, 10, 11, 12, 13, and 14 or more letters.",
        },
        number_deed(
            "partial-clear", "1 if no column is above two tiles, as in a full clear.", max=1
        ),
        number_deed(
            "par",
            "The points of one known full clear. Absent if the puzzle has no proof.",
            persist=True,
        ),
        WORDS,
    ],
}


def outcome(state: State, seconds: float) -> Outcome:
    found = state.found
    lengths = [len(each.word) for each in found]
    tiles = [tile for each in found for tile in each.tiles]
    longest = max((each.word for each in found), key=len, default="")
    best = max(found, key=lambda each: each.points, default=None)
    tallest = max(Counter(column for _, column in state.tower).values(), default=0)
    capped = [min(length, _COUNTED_LENGTHS[-1]) for length in lengths]
    deeds = [
        Deed("time", seconds, persist=True),
        Deed("hints", 0, persist=True),
        Deed("points", state.points, persist=True),
        Deed("longest-word", len(longest), longest.upper(), persist=True),
        Deed(
            "best-word", best.points if best else 0, best.word.upper() if best else "", persist=True
        ),
        Deed("completion-type", int(not state.tower), persist=True),
        Deed("bonus-tiles-used", sum(tile.star for tile in tiles)),
        Deed("line-clear-tiles-used", sum(tile.letter in RARE for tile in tiles)),
        Deed("words-longer-than-4", sum(length >= LONG_WORD for length in lengths)),
        Deed("time-before-first-word", int(found[0].seconds if found else seconds)),
        Deed("words-found", len(found)),
        Deed("wpm", round(len(found) * 60 / seconds, 2) if seconds > 0 else 0),
        Deed("avg-word-length", round(sum(lengths) / len(found), 2) if found else 0),
        Deed("long-word-counts", [capped.count(length) for length in _COUNTED_LENGTHS]),
        Deed("partial-clear", int(tallest <= _PARTIAL_CLEAR_HEIGHT)),
        words_deed(each.word for each in found),
    ]
    if state.puzzle.par is not None:
        deeds.append(Deed("par", state.puzzle.par, persist=True))
    return Outcome(
        solved=bool(found),
        modest=_is_modest(state),
        deeds=deeds,
        share=_share(state),
        share_by_language={"ru": _russian_share(state)},
    )


def _is_modest(state: State) -> bool:
    """One word solves a tower, but praise takes half of its tiles or half of its par."""
    par = state.puzzle.par
    is_half_par = par is not None and 2 * state.points >= par
    return 2 * len(state.tower) > len(state.puzzle.tower) and not is_half_par


def _cleared(state: State) -> tuple[int, str]:
    """As a percentage, and as a bar."""
    total = len(state.puzzle.tower)
    # Rounded down, so that only a full clear fills the bar.
    percent = 100 * (total - len(state.tower)) // total
    return percent, ("🟪" * (percent * _SHARED_SQUARES // 100)).ljust(_SHARED_SQUARES, "⬜")


def _russian_share(state: State) -> str:
    par, (percent, bar) = state.puzzle.par, _cleared(state)
    against = "" if par is None else f" (цель {par:,})"
    points = f"{state.points:,}{against}".replace(",", "\N{NO-BREAK SPACE}")
    ending = f"Разобрано {percent}%" if state.tower else "Вся башня ✨"
    return f"Очки: {points}, слов: {len(state.found)}\n{bar} {ending}"


def _share(state: State) -> str:
    par, count, (percent, bar) = state.puzzle.par, len(state.found), _cleared(state)
    against = "" if par is None else f" (par {par:,})"
    words = f"{count} word" if count == 1 else f"{count} words"
    ending = f"{percent}% cleared" if state.tower else "Full clear ✨"
    return f"{state.points:,} points in {words}{against}\n{bar} {ending}"
