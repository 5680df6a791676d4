"""What a finished game reports of the first player, and the board that every site has."""

from .._deeds import WORDS, texts, words_deed
from .._protocol import Deed, Json, Outcome
from .board import BONUSES, EMPTY, LONGEST, OPPONENT, PLAYER, State, rows

_ENDINGS = {None: (0, "Draw"), PLAYER: (1, "Win"), OPPONENT: (2, "Loss")}
_SHARED_ENDINGS = {None: "🤝 Drew with", PLAYER: "🏆 Beat", OPPONENT: "📉 Lost to"}
_RUSSIAN_ENDINGS = {None: "🤝 Ничья с", PLAYER: "🏆 Победа над", OPPONENT: "📉 Поражение в игре с"}
_RUSSIAN_LEVELS = {"Easy": "Лёгкий", "Medium": "Средний", "Hard": "Трудный", "Ultra": "Ультра"}
_SQUARES = {PLAYER: "🟩", OPPONENT: "🟧"}
_NO_WORD = "–"

AUGMENTATIONS: Json = {
    "deeds": [
        {"id": "points", "min": 0, "description": "The player's total, win or lose."},
        {"id": "time", "min": 0, "description": "Seconds from the start to the last move."},
        {"id": "hints", "min": 0, "max": len(BONUSES), "description": "Bonuses used."},
        {
            "id": "words-found",
            "persist": True,
            "min": 0,
            "description": "Words that the player made.",
        },
        {
            "id": "best-word",
            "persist": True,
            "min": 0,
            "text": True,
            "description": "Points for the player's best word, or 0. Its text is the word.",
        },
        {
            "id": "longest-word",
            "persist": True,
            "min": 0,
            "max": LONGEST,
            "text": True,
            "description": "Letters in the player's longest word, or 0. Its text is the word.",
        },
        {
            "id": "completion-type",
            "persist": True,
            "min": 0,
            "max": 2,
            "text": True,
            "texts": texts({"Draw": "Ничья", "Win": "Победа", "Loss": "Поражение"}),
            "description": "0 for a draw, 1 a win, 2 a loss. Its text says so.",
        },
        {
            "id": "mode",
            "persist": True,
            "min": 1,
            "max": 4,
            "text": True,
            "texts": texts(_RUSSIAN_LEVELS),
            "description": "The level: 1 for easy, 2 medium, 3 hard, 4 ultra. Its text names it.",
        },
        {"id": "cpu-points", "min": 0, "description": "The opponent's total."},
        {
            "id": "avg-word-length",
            "min": 0,
            "max": LONGEST,
            "description": "The mean length of the player's words, to two decimal places, or 0.",
        },
        {
            "id": "middle-letter-words",
            "min": 0,
            "description": "The player's words whose new letter was neither first nor last.",
        },
        {
            "id": "unknown-words",
            "type": "list",
            "description": "Unlisted words that the player's page says were tried, up to 100.",
        },
        WORDS,
    ],
    "leaderboards": [
        {
            "stableID": "game-balda:points",
            "displayName": {"en": "High score", "ru": "Лучший счёт"},
            "secondaryName": {"en": "Score", "ru": "Счёт"},
            "deedID": "points",
            "subscoreExp": "-time",
            "order": "Higher=better",
            "formatString": "%@",
            "rules": {
                "en": "A word scores its letters’ values times its length.",
                "ru": "Слово приносит сумму очков своих букв, умноженную на его длину.",
            },
            "sortValue": 0,
        }
    ],
}


def outcome(state: State, seconds: float) -> Outcome:
    level, points = state.puzzle.level, state.puzzle.language.points
    made = [turn.placement for turn in state.turns if turn.seat == PLAYER and turn.placement]
    words = [placement.word for placement in made]
    best, longest = max(words, key=points, default=""), max(words, key=len, default="")
    deeds = [
        Deed("points", state.score(PLAYER), persist=True),
        Deed("time", seconds, persist=True),
        Deed("hints", sum(seat == PLAYER for seat, _ in state.spent), persist=True),
        Deed("words-found", len(words), persist=True),
        Deed("best-word", points(best), best.upper() or _NO_WORD, persist=True),
        Deed("longest-word", len(longest), longest.upper() or _NO_WORD, persist=True),
        Deed("completion-type", *_ENDINGS[state.winner], persist=True),
        Deed("mode", level.value, level.name.title(), persist=True),
        Deed("cpu-points", state.score(OPPONENT)),
        Deed("avg-word-length", round(sum(map(len, words)) / max(len(words), 1), 2)),
        Deed("middle-letter-words", sum(each.cell in each.path[1:-1] for each in made)),
        Deed("unknown-words", list(state.unknown_words)),
        words_deed(words),
    ]
    name = level.name.title()
    rival = "a friend" if state.match else f"the {name.lower()} computer"
    russian = "другом" if state.match else f"компьютером ({_RUSSIAN_LEVELS[name].lower()})"
    return Outcome(
        solved=state.winner != OPPONENT,
        deeds=deeds,
        share=_share(state, f"{_SHARED_ENDINGS[state.winner]} {rival}"),
        share_by_language={"ru": _share(state, f"{_RUSSIAN_ENDINGS[state.winner]} {russian}")},
        winner=state.winner,
    )


def _share(state: State, ending: str) -> str:
    """The score, and the board coloured by who placed each letter."""
    placed = {turn.placement.cell: _SQUARES[turn.seat] for turn in state.turns if turn.placement}
    squares = "".join(
        placed.get(cell, "⬛" if letter == EMPTY else "⬜")
        for cell, letter in enumerate(state.board)
    )
    score = f"{state.score(PLAYER)}–{state.score(OPPONENT)}"
    return "\n".join([f"{ending}, {score}", *rows(squares, state.puzzle.size)])
