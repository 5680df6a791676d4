"""A puzzle file: optional front-matter between `---` lines, then a body for the game."""

import datetime as dt
import re
from dataclasses import dataclass, field, replace

from frontmatter.default_handlers import BaseHandler
from msgspec import structs

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import Document
from puzzlery._base.files.json_reader import read_json
from puzzlery._base.files.source import Source
from puzzlery._base.files.text import decode_text, refuse_oversized
from puzzlery._base.files.yaml_reader import read_yaml
from puzzlery._base.wire.problems import Problem
from puzzlery._rules.content.structs import FrontMatter, PuzzleHeader

_OPENING = re.compile(r"\s*+(---)[ \t]*(?:\n|\Z)")
_CLOSING = re.compile(r"^---[ \t]*(?:\n|\Z)", re.MULTILINE)
_JSON_START = re.compile(r"\s*+(?:[{\[]|//|/\*)")
_YAML_FIELD = re.compile(r"""^[ \t]*+["']?[\w$]++["']?[ \t]*+:""", re.MULTILINE)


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
            for each in structs.fields(FrontMatter)
            if each.encode_name in self.header.value
        }
        front_matter = structs.replace(self.front_matter, **written)
        return replace(self, front_matter=front_matter, date=own.day)


class _Handler(BaseHandler):
    """Called directly, because `frontmatter.loads` trims the body and guesses at the format."""

    FM_BOUNDARY = _CLOSING
    START_DELIMITER = END_DELIMITER = "---"

    def detect(self, text: str) -> bool:
        """Dashes may also frame a grid, so they open front-matter only if fields follow."""
        opening = _OPENING.match(text)
        if opening is None:
            return False
        closing = _CLOSING.search(text, opening.end())
        block = text[opening.end() : closing.start() if closing else len(text)]
        return not block.strip() or bool(_JSON_START.match(block) or _YAML_FIELD.search(block))

    def split(self, text: str) -> tuple[str, str]:
        """The header keeps its place in the file: its opening dashes become spaces."""
        header, body = _CLOSING.split(text.replace("---", "   ", 1), maxsplit=1)
        return header, body


def read_puzzle(data: bytes, file: str) -> PuzzleFile:
    return split_puzzle(data, file).decoded()


def split_puzzle(data: bytes, file: str) -> PuzzleFile:
    """The header and the body, with the front-matter not yet decoded."""
    refuse_oversized(data, file)
    return split_text(decode_text(data, file), file)


def split_text(text: str, file: str) -> PuzzleFile:
    whole = Source(file, text)
    handler = _Handler()
    if not handler.detect(text):
        return PuzzleFile(FrontMatter(), text, file)
    try:
        header, body = handler.split(text)
    except ValueError:
        message = "This front-matter is never closed. Put a line of only --- above the puzzle."
        raise FileError([whole.problem(text.index("---"), message)]) from None

    source = Source(file, header)
    root = read_json(source) if _JSON_START.match(header) else read_yaml(source)
    body_line = whole.line_of(len(header)) + 1
    document = None if root is None else Document(source, root)
    return PuzzleFile(FrontMatter(), body, file, body_line, document)
