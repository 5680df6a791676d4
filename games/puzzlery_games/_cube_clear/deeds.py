"""What a finished play reports."""

from .._deeds import WORDS, number_deed, words_deed
from .._protocol import Deed, Json, Outcome
from .._towers.tower import LONG_WORD
from .rules import LEFTOVER_COST, State

_MOST_POINTS = 2_000
_POINTS_A_STEP = 10
_SHARED_COLOURS = "🟦🟩🟨🟧🟪🟥"

AUGMENTATIONS: Json = {
    "deeds": [
        number_deed("time", "Seconds from the start to the end."),
        number_deed("hints", "Always 0: the game has no hints.", max=0),
        number_deed(
            "points",
            f"{_MOST_POINTS:,} less {_POINTS_A_STEP} times the solve score. 0 with no words.",
            max=_MOST_POINTS,
        ),
        number_deed(
            "solve-score",
            f"{LEFTOVER_COST} for each cube left and 1 for each word. Lower is better.",
            persist=True,
        ),
        number_deed("extra-tiles", "Cubes left by the best attempt.", persist=True),
        number_deed("words-found", "Words in the best attempt.", persist=True),
        number_deed("par", "Words in a known full clear. Absent with no proof.", persist=True),
        number_deed("tiles-cleared", "Cubes that the best attempt cleared."),
        number_deed(
            "biggest-clear",
            "The most cubes that one word cleared. Its text is the word.",
            text=True,
            persist=True,
        ),
        number_deed("words-longer-than-4", "Words of five letters or more."),
        number_deed("undos", "Undos and restarts."),
        number_deed("wpm", "Words a minute, to two decimals."),
        number_deed("avg-word-length", "Mean letters in a word, to two decimals. 0 with no words."),
        WORDS,
    ],
}


def outcome(state: State, seconds: float) -> Outcome:
    best, par = state.best, state.puzzle.par
    lengths, left = [len(word) for word in best.words], len(best.tower)
    cleared = len(state.puzzle.tower) - left
    points = max(0, _MOST_POINTS - _POINTS_A_STEP * best.score) if lengths else 0
    cubes, word = max(((len(each.cleared), each.word) for each in best.found), default=(0, ""))
    deeds = [
        Deed("time", seconds, persist=True),
        Deed("hints", 0, persist=True),
        Deed("points", points, persist=True),
        Deed("solve-score", best.score, persist=True),
        Deed("extra-tiles", left, persist=True),
        Deed("words-found", len(lengths), persist=True),
        Deed("tiles-cleared", cleared),
        Deed("biggest-clear", cubes, word.upper(), persist=True),
        Deed("words-longer-than-4", sum(length >= LONG_WORD for length in lengths)),
        Deed("undos", state.undos),
        Deed("wpm", round(len(lengths) * 60 / seconds, 2) if seconds > 0 else 0),
        Deed("avg-word-length", round(sum(lengths) / len(lengths), 2) if lengths else 0),
        words_deed(best.words),
    ]
    if par is not None:
        deeds.append(Deed("par", par, persist=True))
    return Outcome(
        solved=cleared >= left,
        modest=cleared < 3 * left,
        deeds=deeds,
        share=_share(state),
        share_by_language={"ru": _russian_share(state)},
    )


def _bar(state: State) -> str:
    """A square for each cube, coloured by its word. It is in order, so it shows no path."""
    squares = "".join(
        _SHARED_COLOURS[turn % len(_SHARED_COLOURS)] * len(found.cleared)
        for turn, found in enumerate(state.best.found)
    ).ljust(len(state.puzzle.tower), "⬜")
    width = 2 * state.puzzle.width
    return "\n".join(squares[start : start + width] for start in range(0, len(squares), width))


def _share(state: State) -> str:
    count, left, par = len(state.best.found), len(state.best.tower), state.puzzle.par
    words = "1 word" if count == 1 else f"{count} words"
    against = "" if par is None else f" (par {par})"
    line = f"{left} left after {words}" if left else f"Cleared in {words}{against} ✨"
    return f"{line}\n{_bar(state)}"


def _russian_share(state: State) -> str:
    count, left, par = len(state.best.found), len(state.best.tower), state.puzzle.par
    against = "" if par is None else f" (цель {par})"
    line = f"Осталось: {left}, слов: {count}" if left else f"Чисто! Слов: {count}{against} ✨"
    return f"{line}\n{_bar(state)}"
