"""Tutorials, and the checkpoints that advance them."""

from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.completions import BoardResult, Deeds


class ChecklistStep(Reply, frozen=True):
    title: str | None
    subtitle: str | None
    help: Annotated[str | None, Meta(description="Markdown.")]
    target: int


class Checklist(Reply, frozen=True):
    stable_id: str
    title: str | None
    steps: list[ChecklistStep]
    done: Annotated[int, Meta(description="How many of its steps are.")]
    count: Annotated[int, Meta(description="Toward the next step's `target`.")]


class Checkpoint(Body, frozen=True):
    deeds: Annotated[Deeds, Meta(description="The play's so far. None for a refereed game.")] = []


class CheckpointResult(Reply, frozen=True):
    checklists: Annotated[list[Checklist], Meta(description="Before the play is complete.")]
    leaderboards: Annotated[list[BoardResult], Meta(description="`postCompletion` ones, after.")]
