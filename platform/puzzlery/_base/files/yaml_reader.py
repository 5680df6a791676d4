"""YAML, read so that a word stays a word.

Nodes are built from PyYAML's events. Its own loaders would turn `no` into false and `1:30` into
90, keep the last of two equal keys, and expand aliases without limit.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import yaml

from puzzlery._base.files.limits import MAX_FILE_BYTES
from puzzlery._base.files.source import FieldPath, Node, Reader, Source
from puzzlery._base.files.spelling import quoted

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|nan)", re.IGNORECASE)
_TEXT_TAG = "tag:yaml.org,2002:str"
_MERGE_KEY = "<<"
_LEADING_TABS = re.compile(r"^\t+", re.MULTILINE)
_LEADING_SPACES = re.compile(r"^ +[^\s#]", re.MULTILINE)
# Indentation, a list's dash and a field's name: text pasted from a page has no-break spaces there.
_LINE_START = re.compile(r"^(?:[ \xa0]|-(?=[ \xa0]))*(?:[\w$]+:[ \xa0]+)?", re.MULTILINE)
_ADVICE = {
    "\t": "Use spaces in place of this tab.",
    "`": "Remove any lines of ``` that came with pasted text.",
    ":": "Check the indentation, and put any text that holds a colon in quotes.",
}
_GENERAL_ADVICE = "Check the indentation, and put text that starts with a symbol in quotes."


def read_yaml(source: Source) -> Node | None:
    """None if there is nothing but space and comments."""
    reader = _YamlReader(source)
    try:
        root = reader.read()
    except yaml.MarkedYAMLError as error:
        unclosed = error.context_mark and error.problem == "found unexpected end of stream"
        mark = error.context_mark if unclosed else error.problem_mark
        offset = reader.offset_of(mark.index) if mark else 0
        advice = _ADVICE.get(source.text[offset : offset + 1], _GENERAL_ADVICE)
        advice = "Close the quote." if unclosed else advice
        raise reader.fatal(offset, f"This is not valid YAML: {error.problem}. {advice}") from None
    except yaml.reader.ReaderError as error:
        offset = reader.offset_of(error.position)
        raise reader.fatal(offset, "YAML does not allow this character.") from None
    reader.finish()
    return root


def _spaced(text: str) -> tuple[str, list[int]]:
    """The text with the plain spaces that YAML wants, and where characters were added to it."""
    text = _LINE_START.sub(lambda start: start[0].replace("\xa0", " "), text)
    if _LEADING_SPACES.search(text):
        return text, []  # Among lines indented with spaces, a tab's width would be a guess.
    tabs = [offset for run in _LEADING_TABS.finditer(text) for offset in range(*run.span())]
    widened = _LEADING_TABS.sub(lambda run: "  " * len(run[0]), text)
    return widened, [offset + earlier for earlier, offset in enumerate(tabs)]


class _YamlReader(Reader):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        text, self._inserted = _spaced(source.text)
        self._events: Iterator[Any] = yaml.parse(text, Loader=yaml.SafeLoader)
        self._anchors: dict[str, Node] = {}
        self._offset = 0
        self._repeated_characters = 0

    def read(self) -> Node | None:
        root = None
        while not isinstance(event := self._next(), yaml.StreamEndEvent):
            if not isinstance(event, yaml.NodeEvent):
                continue
            node = self._node(event, ())
            if node.bare == "":
                continue
            if root is not None:
                raise self.fatal(node.start, "A second YAML document starts here. Keep to one.")
            root = node
        return root

    def offset_of(self, index: int) -> int:
        """The place in the file of a place in the text that PyYAML was given."""
        return index - bisect_left(self._inserted, index)

    def _start(self, event: Any) -> int:
        return self.offset_of(event.start_mark.index)

    def _next(self) -> Any:
        try:
            event = next(self._events)
        except (ValueError, OverflowError):  # PyYAML passes any \U escape to chr().
            raise self.fatal(self._offset, "An escape after this is not a character.") from None
        self._offset = self.offset_of(event.end_mark.index)
        return event

    def _node(self, event: Any, path: FieldPath) -> Node:
        start = self._start(event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", start, len(path))
        self.count_value(start, len(path))
        self._check_tag(event, path)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, path)
        elif isinstance(event, yaml.SequenceStartEvent):
            items: list[Node] = []
            while not isinstance(item := self._next(), yaml.SequenceEndEvent):
                items.append(self._node(item, (*path, len(items))))
            node = Node(items, start, self._offset)
        else:
            node = self._mapping(start, path)
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _check_tag(self, event: Any, path: FieldPath) -> None:
        # `hideExp: !value` is an empty value with a tag, as YAML sees it.
        if event.tag not in {None, _TEXT_TAG}:
            self.note(self._start(event), path, "Put text that starts with ! in quotes.")

    def _scalar(self, event: Any, path: FieldPath) -> Node:
        start, end, written = self._start(event), self._offset, event.value
        if event.style or event.tag:
            return Node(self._text(event, path), start, end)
        if _NUMBER.fullmatch(written):
            return Node(self.number(written, start, path), start, end, bare=written)
        if _NOT_FINITE.fullmatch(written):
            self.note(start, path, f"{quoted(written)} is not a number that can be stored.")
        return Node(_WORDS.get(written, written), start, end, bare=written)

    def _text(self, event: Any, path: FieldPath) -> str:
        # PyYAML leaves the two halves of an escaped emoji apart.
        joined = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return self.text(joined, self._start(event), path)

    def _mapping(self, start: int, path: FieldPath) -> Node:
        fields: dict[str, Node] = {}
        key_starts: dict[str, int] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            offset = self._start(event)
            if not isinstance(event, yaml.ScalarEvent):
                raise self.fatal(offset, "A field's name must be plain text.")
            self._check_tag(event, path)
            key = self._text(event, path)
            self.add_key(key_starts, key, offset, path)
            fields[key] = self._node(self._next(), (*path, key))
        if _MERGE_KEY in fields and self.source.text.startswith(_MERGE_KEY, key_starts[_MERGE_KEY]):
            merged = fields.pop(_MERGE_KEY)
            for base in merged.value if isinstance(merged.value, list) else [merged]:
                if not isinstance(base.value, dict):
                    raise self.fatal(key_starts[_MERGE_KEY], "<< can only copy fields.")
                for key, node in base.value.items():
                    fields.setdefault(key, node)
                    key_starts.setdefault(key, base.key_starts[key])
        return Node(fields, start, self._offset, key_starts)

    def _alias(self, anchor: str, offset: int, depth: int) -> Node:
        if anchor not in self._anchors:
            message = f"No finished value above has the anchor {quoted('&' + anchor)}."
            raise self.fatal(offset, f"{message} Put text that starts with * in quotes.")
        self._count_again(self._anchors[anchor], offset, depth)
        return self._anchors[anchor]

    def _count_again(self, node: Node, offset: int, depth: int) -> None:
        """An alias counts toward the limits as if its value were written out."""
        self.count_value(offset, depth)
        text = node.value if isinstance(node.value, str) else node.bare or ""
        self._repeated_characters += len(text) + sum(map(len, node.key_starts))
        if self._repeated_characters > MAX_FILE_BYTES:
            raise self.fatal(offset, f"Aliases can repeat at most {MAX_FILE_BYTES:,} characters.")
        if isinstance(node.value, dict | list):
            for child in node.value.values() if isinstance(node.value, dict) else node.value:
                self._count_again(child, offset, depth + 1)
