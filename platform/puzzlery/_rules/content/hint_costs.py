"""What a hint costs. Games only count hints, so the price is whatever the rules make of them."""

from typing import NamedTuple

from puzzlery._rules.content.reads import deeds_read
from puzzlery._rules.content.sections import LEADERBOARDS, NOTABLES
from puzzlery._rules.content.structs import Augmentations

_HINTS = ("hints",)


class HintCost(NamedTuple):
    name: str
    rules: str | None


def hint_costs(augmentations: Augmentations) -> list[HintCost]:
    """The visible boards and the badges whose rules read the deed `hints`."""
    boards = (
        HintCost(board.display_name or board.stable_id, board.rules)
        for board in augmentations.leaderboards
        if not board.hidden and deeds_read(board, LEADERBOARDS, _HINTS)
    )
    badges = (
        HintCost(badge.shown_title, badge.description)
        for badge in augmentations.completion_notables
        if deeds_read(badge, NOTABLES, _HINTS)
    )
    return [*boards, *badges]
