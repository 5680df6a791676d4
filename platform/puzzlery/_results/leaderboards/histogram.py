"""How a board's results are spread. It asks for a few ranks, so a large board costs no more."""

from bisect import bisect_right

from puzzlery._base.db.pool import Connection
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import LARGEST
from puzzlery._base.wire.results import Histogram
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.keys import just_after, key_of
from puzzlery._results.leaderboards.views import Everyone
from puzzlery._rules.boards.results import Result

_BARS = 13
# Left to the bars at either end, so that one wild result does not flatten the rest.
_TAIL_SHARE = 0.02
_LONGEST_TAIL = 1_000


async def histogram(connection: Connection, board: Board, player_id: int) -> Histogram | None:
    view = Everyone(connection, board)
    mine = await view.entry_of(player_id)
    if mine is None:
        return None
    best, worst = await view.scores_within(min(int(board.size * _TAIL_SHARE), _LONGEST_TAIL))
    edges = bar_edges(best, worst)
    ahead = [await view.rank(key_of(Result(edge, -LARGEST))) - 1 for edge in edges]
    counts = [b - a for a, b in zip([0, *ahead], [*ahead, board.size], strict=True)]
    bar = bisect_right(edges, mine.result.score)
    beaten = board.size + 1 - await view.rank(just_after(mine.place.key))
    labels = [
        format_value(board.format_string, board.value(Result(score, 0))) for score in (best, worst)
    ]
    if board.lower_is_better:
        return Histogram(counts, bar, labels[0], labels[1], beaten)
    return Histogram(counts[::-1], len(counts) - 1 - bar, labels[1], labels[0], beaten)


def bar_edges(best: float, worst: float) -> list[float]:
    """Where each bar but the first begins."""
    step = worst / _BARS - best / _BARS
    if best.is_integer() and worst.is_integer() and step < 1:
        return [best + bar for bar in range(1, int(worst - best) + 1)]
    return sorted({best + step * bar for bar in range(1, _BARS)} - {best})
