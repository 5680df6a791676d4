"""How a run of a designer's test cases went."""

from typing import Annotated, Any

from msgspec import Meta

from puzzlery._base.wire.common import Reply
from puzzlery._base.wire.problems import Problem


class CaseFailure(Reply, frozen=True):
    line: int
    column: int
    field: Annotated[str, Meta(description="Such as `expect.userStats.total` or `plays[1].date`.")]
    message: str
    expected: Annotated[Any, Meta(description="Null also if a play could not be played.")] = None
    actual: Any = None
    why: Annotated[list[str], Meta(description="The rule's steps, with the values it saw.")] = []


class CaseResult(Reply, frozen=True):
    name: str
    file: str
    line: int
    passed: bool
    failures: list[CaseFailure]


class CaseReport(Reply, frozen=True):
    passed: int
    failed: int
    cases: list[CaseResult]
    problems: Annotated[list[Problem], Meta(description="Why some files could not be run.")]
