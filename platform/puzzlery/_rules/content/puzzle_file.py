"""A puzzle file: optional front-matter between `---` lines, then a body for the game."""

import datetime as dt
from dataclasses import dataclass, field, replace

from msgspec import structs

from puzzlery._base.files.document import Document
from puzzlery._base.files.text import decode_text, refuse_oversized
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.fields import declared_fields
from puzzlery._rules.content.structs import FrontMatter, PuzzleHeader


@dataclass(frozen=True)
class PuzzleFile:
    front_matter: FrontMatter
    body: str
    file: str = "puzzle"
    # The line of the file on which the body starts, for a game's own messages.
    body_line: int = 1
    header: Document | None = field(default=None, compare=False, repr=False)
    # Whether the game made the body from another format, so that its lines are not the file's.
    is_rewritten: bool = False
    # What the game found odd in that format.
    warnings: tuple[Problem, ...] = ()
    # The day that its header asks for.
    date: dt.date | None = None

    def fault(self, message: str, line: int = 1) -> Problem:
        """An error at a line of the body."""
        at = self.body_line + (0 if self.is_rewritten else line - 1)
        return Problem(self.file, at, 1, "error", message)

    def decoded(self) -> "PuzzleFile":
        """With its header's front-matter, over any that the game supplied."""
        if self.header is None:
            return self
        own = self.header.decode(PuzzleHeader)
        written = {
            each.name: getattr(own, each.name)
            for name, each in declared_fields(FrontMatter).items()
            if name in self.header.value
        }
        front_matter = structs.replace(self.front_matter, **written)
        return replace(self, front_matter=front_matter, date=own.day)


def read_puzzle(data: bytes, file: str) -> PuzzleFile:
    return split_puzzle(data, file).decoded()


def split_puzzle(data: bytes, file: str) -> PuzzleFile:
    """The header and the body, with the front-matter not yet decoded."""
    refuse_oversized(data, file)
    return split_text(decode_text(data, file), file)


def split_text(text: str, file: str) -> PuzzleFile:
    # Imported on first use, because it brings in PyYAML, which content in JSON does not need.
    from puzzlery._rules.content.front_matter import split_header

    header, body, body_line = split_header(text, file)
    return PuzzleFile(FrontMatter(), body, file, body_line, header)
