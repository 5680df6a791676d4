"""What a play reports."""

from itertools import groupby

from .._deeds import number_deed, texts
from .._protocol import Deed, Json, Outcome
from .cards import Hand
from .rules import State
from .scoring import QUALITY_DOLLARS, Line, Score

_NAMES: dict[Hand | None, tuple[str, str]] = {
    None: ("None", "Нет"),
    "pair": ("Pair", "Пара"),
    "two-pair": ("Two pair", "Две пары"),
    "flush": ("Flush", "Флеш"),
    "three-of-a-kind": ("Three of a kind", "Тройка"),
    "straight": ("Straight", "Стрит"),
    "full-house": ("Full house", "Фул-хаус"),
    "four-of-a-kind": ("Four of a kind", "Каре"),
    "straight-flush": ("Straight flush", "Стрит-флеш"),
}
_SIGNS = {"row": "↔️", "column": "↕️", "corners": "🔲", "discards": "🗑️"}


AUGMENTATIONS: Json = {
    "deeds": [
        number_deed("time", "Seconds from the start to the end."),
        number_deed("hints", "Always 0: the game has no hints.", max=0),
        number_deed("points", "The winnings in dollars, already multiplied."),
        number_deed(
            "hands", "Hands that pay: up to 10, or 12 on a 5×5 grid.", max=12, persist=True
        ),
        number_deed(
            "quality-hands",
            f"Paying hands worth ${QUALITY_DOLLARS} or more, before any doubling or tripling.",
            max=12,
            persist=True,
        ),
        number_deed(
            "multiplier", "What the hands' sum was multiplied by.", min=1, max=6, persist=True
        ),
        number_deed(
            "best-hand",
            "The highest payout of one hand, before doubling or tripling. Its text is the hand.",
            text=True,
            texts=texts(dict(_NAMES.values())),
            persist=True,
        ),
        number_deed("straight-flushes", "Straight flushes that pay.", max=12, persist=True),
        number_deed("corner-dollars", "What the corners pay, doubled.", persist=True),
        number_deed("discard-dollars", "What the discards pay, tripled. Usually 0.", persist=True),
        number_deed("rounds", "Rounds played.", max=5),
    ],
}


def deeds_of(state: State, seconds: float) -> list[Deed]:
    score = state.score
    paying = [line for line in score.lines if line.payout]
    best = max(paying, key=lambda line: line.payout, default=Line("row", None, 0))
    *_, corners, discards = score.lines
    straight_flushes = sum(line.hand == "straight-flush" for line in paying)
    return [
        Deed("time", seconds, persist=True),
        Deed("hints", 0, persist=True),
        Deed("points", score.points, persist=True),
        Deed("hands", score.hands, persist=True),
        Deed("quality-hands", sum(line.is_quality for line in paying), persist=True),
        Deed("multiplier", score.multiplier, persist=True),
        Deed("best-hand", best.payout, _NAMES[best.hand][0], persist=True),
        Deed("straight-flushes", straight_flushes, persist=True),
        Deed("corner-dollars", corners.dollars, persist=True),
        Deed("discard-dollars", discards.dollars, persist=True),
        Deed("rounds", state.rounds_played),
    ]


def outcome(state: State, seconds: float) -> Outcome:
    score = state.score
    squares, most = _squares(score), len(score.lines)
    dollars = f"{score.points:,}"
    russian = f"{dollars},$".replace(",", "\N{NO-BREAK SPACE}")
    return Outcome(
        # The cards are luck, so a bad deal ends nobody's streak.
        solved=True,
        modest=2 * score.hands < most,
        deeds=deeds_of(state, seconds),
        share=f"${dollars} with {score.hands} of {most} hands\n{squares}",
        share_by_language={"ru": f"{russian}, комбинаций: {score.hands} из {most}\n{squares}"},
    )


def _squares(score: Score) -> str:
    """Which lines paid, and none of their cards."""
    rows, columns, corners, discards = (
        _SIGNS[kind] + "".join(map(_square, lines))
        for kind, lines in groupby(score.lines, key=lambda line: line.kind)
    )
    return f"{rows} {corners}\n{columns} {discards}"


def _square(line: Line) -> str:
    return "⭐" if line.is_quality else "🟩" if line.payout else "⬜"
