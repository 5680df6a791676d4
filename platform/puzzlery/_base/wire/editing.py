from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply

MAX_MESSAGE_CHARACTERS = 2_000
MAX_FILES_A_CHANGE = 200

Message = Annotated[str, Meta(max_length=MAX_MESSAGE_CHARACTERS, description="Why, for history.")]


class StagedFile(Reply, frozen=True):
    path: str
    etag: str
    changed: Annotated[bool, Meta(description="Whether it differs from production's.")]


class Staging(Reply, frozen=True):
    revision: int
    production: int
    files: list[StagedFile]


class FileChange(Body, frozen=True):
    path: Annotated[str, Meta(max_length=300)]
    text: Annotated[str | None, Meta(description="Null deletes the file.")]
    if_match: Annotated[
        str | None, Meta(description="The etag that was read, or empty if the file must be new.")
    ] = None


class Change(Body, frozen=True):
    files: Annotated[list[FileChange], Meta(min_length=1, max_length=MAX_FILES_A_CHANGE)]
    message: Message = ""


class Saved(Reply, frozen=True):
    revision: int
    warnings: list[str]
