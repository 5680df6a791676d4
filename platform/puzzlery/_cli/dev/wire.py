"""What the panel sends and gets."""

from typing import Literal

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.completions import Deeds


class Status(Reply, frozen=True):
    """The page is stale if its build, puzzle or player is not this one."""

    build: str | None
    puzzle: int | None
    player: int | None
    chosen: str | None
    puzzles: list[str]
    # As HTML.
    problems: str


class Reported(Body, frozen=True):
    moment: Literal["during", "completion", "after"]
    deeds: Deeds
    solved: bool = True
    # After the finish, a checkpoint must ask to reach the boards.
    is_counted: bool = True
