from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply

Decision = Literal["accept", "reject"]


class PersonalWord(Reply, frozen=True):
    list: str
    word: str


class PersonalWords(Reply, frozen=True):
    words: list[PersonalWord]


class Verdict(Body, frozen=True):
    decision: Annotated[Decision | None, Meta(description="Null takes a decision back.")]


class ReviewedWord(Reply, frozen=True):
    list: str
    word: str
    reports: Annotated[int, Meta(description="How many players were refused it.")]
    decision: Decision | None


class ReviewedWords(Reply, frozen=True):
    words: list[ReviewedWord]
    total: Annotated[int, Meta(description="With those past the limit.")]


class ImportedDecisions(Reply, frozen=True):
    accepted: int
    rejected: int
