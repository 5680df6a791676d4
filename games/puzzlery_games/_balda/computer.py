"""The opponent. Three levels keep the score close, and Ultra plays to win."""

from random import Random
from typing import NamedTuple

from .board import Level, Placement, State, two_passes
from .rules import after
from .search import common_words, placements


class Style(NamedTuple):
    goal_lead: int
    least_points: int
    common_only: bool


STYLES = {
    Level.EASY: Style(-30, 0, common_only=True),
    Level.MEDIUM: Style(0, 12, common_only=True),
    Level.HARD: Style(30, 20, common_only=False),
}
# The styles are in the usual points. Other ways of scoring give a typical word this share of them.
_SCALES = {"values-times-length": 1, "values": 1 / 4, "length": 1 / 7}
# Each costs one search. A count, unlike a clock, gives the same move on every machine.
_MOST_WEIGHED = 50


def choose(state: State, level: Level) -> Placement | None:
    """A turn for whichever seat is to move. None is a pass."""
    if two_passes(state.turns[-3::2]) and state.lead(state.seat) > 0:
        # The other side has given up, and is spared watching the board fill.
        return None
    moves = legal_moves(state)
    # Ties go to the first, so this settles them all.
    Random(f"{state.puzzle.rng}:{len(state.turns)}").shuffle(moves)
    if level is Level.ULTRA:
        return _best_after_reply(state, moves)
    return _nearest_goal(state, moves, STYLES[level])


def legal_moves(state: State) -> list[Placement]:
    """All but those that make an offensive word."""
    puzzle, played = state.puzzle, state.played
    found = placements(puzzle.words, puzzle.language, state.board, puzzle.size)
    shortest = puzzle.settings.shortest_word
    return [move for move in found if move.word not in played and len(move.word) >= shortest]


def _nearest_goal(state: State, moves: list[Placement], style: Style) -> Placement | None:
    puzzle = state.puzzle
    if style.common_only:
        common = common_words(puzzle.words)
        moves = [move for move in moves if move.word in common]
    scale = _SCALES[puzzle.language.scoring]
    points, wanted = puzzle.language.points, style.goal_lead * scale - state.lead(state.seat)
    worthy = [move for move in moves if points(move.word) >= style.least_points * scale] or moves
    return min(worthy, key=lambda move: abs(points(move.word) - wanted), default=None)


def _best_after_reply(state: State, moves: list[Placement]) -> Placement | None:
    points = state.puzzle.language.points
    # The best word for each letter in each cell, since the others leave the same board.
    candidates: dict[tuple[int, str], Placement] = {}
    for move in sorted(moves, key=lambda move: -points(move.word)):
        candidates.setdefault((move.cell, move.letter), move)

    def margin(move: Placement) -> int:
        replies = {reply.word for reply in legal_moves(after(state, move))}
        return points(move.word) - max(map(points, replies), default=0)

    return max(list(candidates.values())[:_MOST_WEIGHED], key=margin, default=None)
