"""What a finished play reports, and the board that every site has."""

from .._deeds import WORDS, texts, words_deed
from .._protocol import Deed, Json, Outcome
from .race import GREEN, GREY, YELLOW, State
from .settings import LONGEST_WORD, MOST_GUESSES
from .wire import Winner

_POINTS_PER_TURN = 100
_ENDINGS: dict[Winner, tuple[int, str]] = {
    "nobody": (0, "Nobody won"),
    "player": (1, "You won"),
    "computer": (2, "The computer won"),
}
_SHARED_ENDINGS = {"nobody": "🤝 Drew with", "player": "🏆 Beat", "computer": "🤖 Lost to"}
_RUSSIAN_ENDINGS = {
    "nobody": "🤝 Ничья с",
    "player": "🏆 Победа над",
    "computer": "🤖 Поражение в игре с",
}
_RUSSIAN_LEVELS = {"Easy": "Лёгкий", "Hard": "Трудный", "Expert": "Эксперт"}
_SQUARES = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬛"}

AUGMENTATIONS: Json = {
    "deeds": [
        {
            "id": "points",
            "min": 0,
            "max": _POINTS_PER_TURN * MOST_GUESSES,
            "description": "For a win, 100 and 100 more for each guess left. Otherwise 0.",
        },
        {"id": "time", "min": 0, "description": "Seconds from the start to the last guess."},
        {
            "id": "hints",
            "min": 0,
            "max": MOST_GUESSES,
            "description": "Turns in which the player opened the assistant.",
        },
        {
            "id": "moves",
            "persist": True,
            "min": 1,
            "max": MOST_GUESSES,
            "description": "The player's guesses.",
        },
        {
            "id": "completion-type",
            "persist": True,
            "min": 0,
            "max": 2,
            "text": True,
            "texts": texts(
                {
                    "Nobody won": "Ничья",
                    "You won": "Победа",
                    "The computer won": "Победил компьютер",
                }
            ),
            "description": "Who won: 0 for nobody, 1 the player, 2 the computer. Its text says so.",
        },
        {
            "id": "mode",
            "persist": True,
            "min": 1,
            "max": 3,
            "text": True,
            "texts": texts(_RUSSIAN_LEVELS),
            "description": "The level: 1 for easy, 2 hard, 3 expert. Its text is the name.",
        },
        {
            "id": "cpu-guesses",
            "min": 0,
            "max": MOST_GUESSES,
            "description": "The computer's guesses.",
        },
        {
            "id": "greens",
            "min": 0,
            "max": LONGEST_WORD * MOST_GUESSES,
            "description": "Green tiles on the player's grid.",
        },
        {
            "id": "yellows",
            "min": 0,
            "max": LONGEST_WORD * MOST_GUESSES,
            "description": "Yellow tiles on the player's grid.",
        },
        WORDS,
    ],
    "leaderboards": [
        {
            "stableID": "game-wardle:points",
            "displayName": {"en": "High score", "ru": "Лучший счёт"},
            "secondaryName": {"en": "Score", "ru": "Счёт"},
            "deedID": "points",
            "subscoreExp": "-time",
            "order": "Higher=better",
            "formatString": "%@",
            "rules": {
                "en": "A win is worth 100, and 100 more for each guess left.",
                "ru": "Победа даёт 100 очков и ещё по 100 за каждую оставшуюся попытку.",
            },
            "sortValue": 0,
        }
    ],
}


def of_guesses(state: State) -> list[Deed]:
    tiles = [mark for row in state.player for mark in row.marks]
    return [
        Deed("hints", len(state.hinted_turns), persist=True),
        Deed("moves", len(state.player), persist=True),
        Deed("cpu-guesses", len(state.computer)),
        Deed("greens", tiles.count(GREEN)),
        Deed("yellows", tiles.count(YELLOW)),
        words_deed(row.word for row in state.player),
    ]


def outcome(state: State, winner: Winner, seconds: float) -> Outcome:
    won, guesses, level = winner == "player", len(state.player), state.puzzle.level
    unused = state.puzzle.settings.guesses - guesses
    deeds = [
        Deed("points", _POINTS_PER_TURN * (unused + 1) if won else 0, persist=True),
        Deed("time", seconds, persist=True),
        *of_guesses(state),
        Deed("completion-type", *_ENDINGS[winner], persist=True),
        Deed("mode", level.value, level.name.title(), persist=True),
    ]
    return Outcome(
        solved=won,
        deeds=deeds,
        share=_share(state, _heading(state, winner)),
        share_by_language={"ru": _share(state, _russian_heading(state, winner))},
    )


def _heading(state: State, winner: Winner) -> str:
    level = state.puzzle.level.name.lower()
    settings = state.puzzle.settings
    ending = f"{_SHARED_ENDINGS[winner]} the {level} computer"
    if not settings.computer:
        ending = "🏆 Found it" if winner == "player" else "🙈 Missed it"
    hard = ", hard mode" if settings.hard_mode else ""
    return f"{ending}, {len(state.player)}/{settings.guesses}{hard}"


def _russian_heading(state: State, winner: Winner) -> str:
    level = _RUSSIAN_LEVELS[state.puzzle.level.name.title()].lower()
    settings = state.puzzle.settings
    ending = f"{_RUSSIAN_ENDINGS[winner]} компьютером ({level})"
    if not settings.computer:
        ending = "🏆 Слово угадано" if winner == "player" else "🙈 Слово не угадано"
    hard = ", строгий режим" if settings.hard_mode else ""
    return f"{ending}, {len(state.player)}/{settings.guesses}{hard}"


def _share(state: State, heading: str) -> str:
    lines = [heading]
    for turn, row in enumerate(state.player):
        squares = "".join(_SQUARES[mark] for mark in row.marks)
        lines.append(f"{squares} 💡" if turn in state.hinted_turns else squares)
    return "\n".join(lines)
