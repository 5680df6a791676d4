"""What a finished play reports, and the boards that every site has."""

from collections.abc import Sequence

from .._deeds import WORDS, texts, words_deed
from .._protocol import Deed, Json, Outcome
from .board import Puzzle, correct
from .scoring import MEDALS, adjusted_score, medal, score

_MEDAL_EMOJI = ("🏁", "🥉", "🥈", "🥇", "💜")
_RUSSIAN_MEDALS = ("Без медали", "Бронза", "Серебро", "Золото", "Пурпур")
_MOST_SHARED_GUESSES = 20

AUGMENTATIONS: Json = {
    "deeds": [
        {"id": "points", "min": 1, "max": 100, "description": "The score, from the time alone."},
        {"id": "time", "min": 0, "description": "Seconds from the start to the winning guess."},
        {"id": "hints", "min": 0, "max": 0, "description": "Always 0: the game has no hints."},
        {
            "id": "moves",
            "persist": True,
            "min": 1,
            "description": "Guesses, including the winning one.",
        },
        {
            "id": "medal",
            "min": 0,
            "max": 4,
            "text": True,
            "texts": texts(dict(zip(MEDALS, _RUSSIAN_MEDALS, strict=True))),
            "description": "0 for none, then bronze, silver, gold, purple. Its text is the name.",
        },
        {"id": "wrong-letters", "min": 0, "description": "Letters that missed, over all guesses."},
        {"id": "zero-guesses", "min": 0, "description": "Guesses with no letter correct."},
        {"id": "guessable-words", "min": 1, "description": "Words that the board can spell."},
        {"id": "par", "min": 1, "description": "Mean guesses of a simulated player on this board."},
        {
            "id": "adjusted-points",
            "min": 1,
            "max": 100,
            "description": "The score, with more time allowed on a board of higher par.",
        },
        WORDS,
    ],
    "leaderboards": [
        {
            "stableID": "game-slidefive:points",
            "displayName": {"en": "High score", "ru": "Лучший счёт"},
            "secondaryName": {"en": "Score", "ru": "Счёт"},
            "deedID": "points",
            "valueExp": "round(points, 2)",
            "subscoreExp": "-time",
            "order": "Higher=better",
            "formatString": "%@",
            "rules": {
                "en": "The quicker the solve, the higher the score, up to 100.",
                "ru": "Чем быстрее решение, тем выше счёт, но не больше 100.",
            },
            "sortValue": 0,
        },
        {
            "stableID": "game-slidefive:time",
            "displayName": {"en": "Fastest", "ru": "Лучшее время"},
            "secondaryName": {"en": "Time", "ru": "Время"},
            "deedID": "time",
            "order": "Lower=better",
            "formatString": "[time]",
            "rules": {
                "en": "The quickest solve wins.",
                "ru": "Побеждает самое быстрое решение.",
            },
            "sortValue": 1,
        },
    ],
}


def outcome(puzzle: Puzzle, guesses: Sequence[str], seconds: float) -> Outcome:
    counts = [correct(guess, puzzle.target) for guess in guesses]
    points = score(seconds)
    deeds = [
        Deed("points", points, persist=True),
        Deed("time", seconds, persist=True),
        Deed("hints", 0, persist=True),
        Deed("moves", len(counts), persist=True),
        Deed("medal", medal(points), MEDALS[medal(points)]),
        Deed("wrong-letters", len(puzzle.target) * len(counts) - sum(counts)),
        Deed("zero-guesses", counts.count(0)),
        Deed("guessable-words", len(puzzle.guessable)),
        Deed("par", puzzle.par),
        Deed("adjusted-points", adjusted_score(seconds, puzzle.par)),
        words_deed(guesses),
    ]
    share = _share(counts, points, seconds)
    russian = share.replace(".", ",").replace(" in ", " за ")
    return Outcome(solved=True, deeds=deeds, share=share, share_by_language={"ru": russian})


def _share(counts: Sequence[int], points: float, seconds: float) -> str:
    minutes, rest = divmod(int(seconds + 0.5), 60)
    # Rounded down, so that 69.99 does not read as a bronze score.
    shown = int(points * 10) / 10
    keycaps = "".join(f"{count}\ufe0f\u20e3" for count in counts[-_MOST_SHARED_GUESSES:])
    cut = "…" if len(counts) > _MOST_SHARED_GUESSES else ""
    return f"{_MEDAL_EMOJI[medal(points)]} {shown:g} in {minutes}:{rest:02}\n{cut}{keycaps}"
