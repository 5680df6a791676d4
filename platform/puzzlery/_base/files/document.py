"""A JSON or YAML file that can point at any of its own values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from puzzlery._base.errors import FileError
from puzzlery._base.files.decoder import decode
from puzzlery._base.files.json_reader import read_json
from puzzlery._base.files.source import FieldPath, Node, Severity, Source, about_field, refusal
from puzzlery._base.files.text import decode_text, refuse_oversized
from puzzlery._base.wire.problems import Problem

T = TypeVar("T")

# One character of a value, as each style of quoting may write it.
_WRITTEN = {
    '"': re.compile(
        r"\\u[dD][89abAB]..\\u....|\\u(?P<code>....)|\\U.{8}|\\x..|(?P<space>\\[nrtf\s])|\\?\S"
    ),
    "'": re.compile(r"''|\S"),
}
_WRITTEN_BARE = re.compile(r"\S")
_YAML_ANCHOR_OR_TAG = re.compile(r"(?:[&!]\S*\s+)*")


@dataclass(frozen=True)
class Document:
    source: Source
    root: Node

    @cached_property
    def value(self) -> Any:
        return self.root.data()

    def decode(self, kind: type[T]) -> T:
        """Raises FileError with every misfit. Null in an optional field counts as absent."""
        return decode(self.source, self.root, kind)

    def problem(
        self,
        path: FieldPath,
        message: str,
        severity: Severity = "error",
        *,
        at_key: bool = False,
        within: tuple[int, int] | None = None,
    ) -> Problem:
        """A problem at a value, or at what holds it if it is absent. The message gains its name.

        `within` is a line and column inside a text value, such as an expression, from 1.
        """
        node, key_start = self.root, self.root.start
        for step in path:
            if isinstance(node.value, dict) and isinstance(step, str) and step in node.value:
                node, key_start = node.value[step], node.key_starts[step]
            elif isinstance(node.value, list) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                key_start = node.start
            else:
                break
        offset = key_start if at_key else node.start
        if within is not None and isinstance(node.value, str):
            offset = self._offset_within(node, node.value, *within)
        return self.source.problem(offset, about_field(path, message), severity)

    def _offset_within(self, node: Node, text: str, line: int, column: int) -> int:
        # YAML folds and indents white space, so only the other characters are counted.
        lines = text.split("\n")
        before = "".join(lines[: line - 1]) + "".join(lines[line - 1 : line])[: column - 1]
        passed = sum(not character.isspace() for character in before)
        spans = list(islice(self._characters(node), passed + 1))
        if len(spans) > passed:
            return spans[passed][0]
        return spans[-1][1] if spans else node.start

    def _characters(self, node: Node) -> Iterator[tuple[int, int]]:
        text, end = self.source.text, node.end
        start = next(_YAML_ANCHOR_OR_TAG.finditer(text, node.start, end)).end()
        if start == end:
            return
        if text[start] in _WRITTEN:
            matches = _WRITTEN[text[start]].finditer(text, start + 1, end - 1)
        else:
            is_block = text[start] in "|>"
            start = max(start, text.find("\n", start, end)) if is_block else start
            matches = _WRITTEN_BARE.finditer(text, start, end)
        for match in matches:
            escaped_space = match.lastgroup == "code" and chr(int(match["code"], 16)).isspace()
            if match.lastgroup != "space" and not escaped_space:
                yield match.span()


def read_document(data: bytes, file: str) -> Document:
    """YAML if the file's name says so, and otherwise JSON with comments and trailing commas."""
    refuse_oversized(data, file)
    source = Source(file, decode_text(data, file))
    root = _read_yaml(source) if file.lower().endswith((".yaml", ".yml")) else read_json(source)
    if root is None:
        raise refusal(file, "The file is empty. If it has nothing to say, write {} in it.")
    return Document(source, root)


def _read_yaml(source: Source) -> Node | None:
    # Imported on first use, so that content in JSON does not wait for PyYAML.
    from puzzlery._base.files.yaml_reader import read_yaml

    try:
        return read_yaml(source)
    except FileError as error:
        # JSON is meant to be valid YAML, but PyYAML refuses it when it is indented with tabs.
        try:
            return read_json(source)
        except FileError:
            raise error from None
