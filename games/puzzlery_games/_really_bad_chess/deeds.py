"""What a play reports, and the board that every site has."""

from .._deeds import texts
from .._protocol import Deed, Json, Outcome
from .rules import MAX_HINTS, MAX_MOVES, Ending, State

_MOST_POINTS, _FEWEST_POINTS = 3_000, 100
_MOVE_COST, _HINT_COST = 50, 100

# In English and Russian. A deed's value is the place in its table.
_PIECES = {
    "": ("–", "–"),
    "P": ("Pawn", "Пешка"),
    "N": ("Knight", "Конь"),
    "B": ("Bishop", "Слон"),
    "R": ("Rook", "Ладья"),
    "Q": ("Queen", "Ферзь"),
    "K": ("King", "Король"),
}
_ENDINGS: dict[Ending | None, tuple[str, str]] = {
    "resigned": ("Resigned", "Партия сдана"),
    "win": ("Checkmate", "Мат"),
    "loss": ("Checkmated", "Мат вашему королю"),
    "stalemate": ("Stalemate", "Пат"),
    "repetition": ("Draw by repetition", "Ничья повторением"),
    "fifty-moves": ("Draw by fifty moves", "Ничья: 50 ходов"),
    "material": ("Draw by lack of pieces", "Ничья: нечем матовать"),
    "move-limit": ("Out of moves", "Ходы кончились"),
}
_COUNTS = {
    "moves": "The player's moves, including those that were undone.",
    "captures": "Black's pieces that the player took.",
    "losses": "The player's pieces that Black took.",
    "promotions": "The player's pawns that were promoted.",
    "castles": "1 if the player castled.",
    "en-passants": "The player's captures en passant.",
    "checks": "The player's moves that gave check or mate.",
    "undos": "Moves that the player took back.",
}
_MOVES_IN_A_LINE, _MOVES_SHARED = 10, 40

AUGMENTATIONS: Json = {
    "deeds": [
        {
            "id": "points",
            "min": 0,
            "max": _MOST_POINTS,
            "description": f"For a win, {_MOST_POINTS} less {_MOVE_COST} a move and {_HINT_COST} "
            f"a hint, but at least {_FEWEST_POINTS}. Otherwise 0.",
        },
        {"id": "time", "min": 0, "description": "Seconds from the start to the end."},
        {"id": "hints", "min": 0, "max": MAX_HINTS, "description": "Moves that were suggested."},
        *(
            {"id": id, "persist": True, "min": 0, "max": MAX_MOVES, "description": text}
            for id, text in _COUNTS.items()
        ),
        {
            "id": "mate-piece",
            "persist": True,
            "min": 0,
            "max": len(_PIECES) - 1,
            "text": True,
            "texts": texts(dict(_PIECES.values())),
            "description": "The piece whose move mated Black: 1 pawn, 2 knight, 3 bishop, 4 rook, "
            "5 queen, 6 king, or 0 for none. Its text names it.",
        },
        {
            "id": "completion-type",
            "persist": True,
            "min": 0,
            "max": len(_ENDINGS) - 1,
            "text": True,
            "texts": texts(dict(_ENDINGS.values())),
            "description": "0 resigned, 1 won, 2 lost, 3 stalemate, 4 repetition, 5 fifty idle "
            "moves, 6 too few pieces to mate, 7 out of moves. Its text says so.",
        },
    ],
    "leaderboards": [
        {
            "stableID": "game-really-bad-chess:moves",
            "displayName": {"en": "Fewest moves", "ru": "Меньше всего ходов"},
            "secondaryName": {"en": "To mate", "ru": "До мата"},
            "deedID": "moves",
            "subscoreExp": "time",
            "filterExp": "completionType == 1 && hints == 0",
            "order": "Lower=better",
            "formatString": {"en": "%@ %p(move|moves)", "ru": "%@ %p(ход|хода|ходов)"},
            "rules": {
                "en": "Mate in the fewest moves, with no hint. Undone moves count.",
                "ru": "Поставьте мат за меньшее число ходов и без подсказок. "
                "Отменённые ходы считаются.",
            },
            "sortValue": 0,
        }
    ],
}


def counts(state: State) -> list[Deed]:
    own, replies = state.plies[::2], state.plies[1::2]
    values = {
        "moves": state.moves,
        "captures": sum(bool(ply.captured) for ply in own),
        "losses": sum(bool(ply.captured) for ply in replies),
        "promotions": sum(bool(ply.move[2]) for ply in own),
        "castles": sum(ply.is_castling for ply in own),
        "en-passants": sum(ply.is_en_passant for ply in own),
        "checks": sum(ply.notation[-1] in "+#" for ply in own),
        "undos": state.undos,
        "hints": state.hints,
    }
    return [Deed(id, value, persist=True) for id, value in values.items()]


def outcome(state: State, seconds: float) -> Outcome:
    has_won = state.ending == "win"
    points = _MOST_POINTS - _MOVE_COST * state.moves - _HINT_COST * state.hints
    piece = state.plies[-1].piece if has_won else ""
    english, russian = _ENDINGS[state.ending]
    deeds = [
        Deed("points", max(points, _FEWEST_POINTS) if has_won else 0, persist=True),
        Deed("time", seconds, persist=True),
        *counts(state),
        Deed("mate-piece", list(_PIECES).index(piece), _PIECES[piece][0], persist=True),
        Deed("completion-type", list(_ENDINGS).index(state.ending), english, persist=True),
    ]
    english += f" {'in' if has_won else 'after'} {state.moves} move{'s' * (state.moves != 1)}"
    return Outcome(
        solved=has_won,
        deeds=deeds,
        share=_share(state, english),
        share_by_language={"ru": _share(state, f"{russian}, ходов: {state.moves}")},
    )


def _share(state: State, summary: str) -> str:
    """A square for each of the last moves, which shows who took a piece but not where."""
    marks = []
    for place in range(0, len(state.plies), 2):
        own, *reply = state.plies[place : place + 2]
        has_lost_piece = any(ply.captured for ply in reply)
        marks.append(("🟨🟩" if own.captured else "🟥⬜")[not has_lost_piece])
    if state.ending == "win":
        marks[-1] = "👑"
    shown = "".join(marks[-_MOVES_SHARED:])
    lines = [shown[at : at + _MOVES_IN_A_LINE] for at in range(0, len(shown), _MOVES_IN_A_LINE)]
    return "\n".join([*lines, summary + (" " + "💡" * state.hints).rstrip()])
