"""How the API describes a failure."""

from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta

from puzzlery._base.wire.common import Reply


class Problem(msgspec.Struct, frozen=True, dict=True):
    """Something wrong or doubtful at one place in a file. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    severity: Literal["error", "warning"]
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"

    @property
    def source_line(self) -> str:
        """The line that it points into, if known. It is not a field, so it stays out of JSON."""
        return str(vars(self).get("source_line", ""))

    def quoting(self, source_line: str) -> Self:
        vars(self)["source_line"] = source_line
        return self

    def in_file(self, file: str) -> Self:
        return msgspec.structs.replace(self, file=file).quoting(self.source_line)


class ProblemDetails(Reply, frozen=True, omit_defaults=True):
    type: str
    title: str
    status: int
    detail: Annotated[str, Meta(description="The cause, in English.")]
    field: Annotated[str | None, Meta(description="Such as `deeds[2].value`.")] = None
    code: Annotated[str | None, Meta(description="Why a game refused a move.")] = None
    problems: Annotated[list[Problem] | None, Meta(description="For a refused file.")] = None
    message: Annotated[
        str | None, Meta(description="The cause for a player, in the caller's language.")
    ] = None
    link: Annotated[
        str | None, Meta(description="With the code `entitlement`: where to subscribe.")
    ] = None
