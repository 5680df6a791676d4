"""Finds the front-matter between a file's `---` lines, and reads it as JSON or YAML."""

import re

from frontmatter.default_handlers import BaseHandler

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import Document
from puzzlery._base.files.json_reader import read_json
from puzzlery._base.files.source import Source
from puzzlery._base.files.yaml_reader import read_yaml

_OPENING = re.compile(r"\s*+(---)[ \t]*(?:\n|\Z)")
_CLOSING = re.compile(r"^---[ \t]*(?:\n|\Z)", re.MULTILINE)
_JSON_START = re.compile(r"\s*+(?:[{\[]|//|/\*)")
_YAML_FIELD = re.compile(r"""^[ \t]*+["']?[\w$]++["']?[ \t]*+:""", re.MULTILINE)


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


def split_header(text: str, file: str) -> tuple[Document | None, str, int]:
    """The header if there is one, the body, and the line on which the body starts."""
    whole = Source(file, text)
    handler = _Handler()
    if not handler.detect(text):
        return None, text, 1
    try:
        header, body = handler.split(text)
    except ValueError:
        message = "This front-matter is never closed. Put a line of only --- above the puzzle."
        raise FileError([whole.problem(text.index("---"), message)]) from None

    source = Source(file, header)
    root = read_json(source) if _JSON_START.match(header) else read_yaml(source)
    body_line = whole.line_of(len(header)) + 1
    return None if root is None else Document(source, root), body, body_line
