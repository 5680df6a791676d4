"""A board with `championsLeague` has a second board, on which its recent winners rank."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from puzzlery._base.languages import reworded
from puzzlery._rules.content.structs import Leaderboard

CHAMPIONS_SUFFIX = ":champions"
# How long a day's winners stay on it.
CHAMPION_DAYS = 7


def has_league(board: Leaderboard) -> bool:
    """Only a daily board has a day's winners."""
    is_daily = board.rotation in (None, "Daily")
    return board.champions_league and is_daily and not board.post_completion


def champions_board(board: Leaderboard) -> Leaderboard:
    return replace(
        board,
        stable_id=board.stable_id + CHAMPIONS_SUFFIX,
        display_name=_crowned(board.display_name),
        secondary_name=board.secondary_name and _crowned(board.secondary_name),
    )


def _crowned(name: str) -> str:
    return reworded(name, lambda each: f"{each} 👑")


def main_id(board: Leaderboard) -> str:
    """The id that the config gives it, even if this is its champions' board."""
    return board.stable_id.removesuffix(CHAMPIONS_SUFFIX if has_league(board) else "")


def with_champions(boards: Iterable[Leaderboard]) -> Iterator[Leaderboard]:
    for board in boards:
        yield board
        if has_league(board):
            yield champions_board(board)
