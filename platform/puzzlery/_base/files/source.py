"""A file's text, and the values found in it with their places."""

import math
import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias

from puzzlery._base.errors import FileError
from puzzlery._base.files.limits import MAX_NESTING, MAX_PROBLEMS, MAX_VALUES
from puzzlery._base.files.spelling import quoted
from puzzlery._base.wire.problems import Problem

Severity: TypeAlias = Literal["error", "warning"]
FieldPath: TypeAlias = tuple[str | int, ...]

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_SIMPLE_KEY = re.compile(r"[\w$-]{1,60}")
_LARGEST_EXACT_INTEGER = 2**53


def refusal(file: str, message: str) -> FileError:
    """An error about a file as a whole."""
    return FileError([Problem(file, 1, 1, "error", message)])


def about_field(path: FieldPath, message: str) -> str:
    """Puts a field's name, such as `leaderboards[0].order`, before a message."""
    name = "".join(
        f"[{step}]"
        if isinstance(step, int)
        else f".{step if _SIMPLE_KEY.fullmatch(step) else quoted(step)}"
        for step in path
    )
    return f"{name.removeprefix('.')}: {message}" if path else message


@dataclass(slots=True)
class Node:
    """A value, and the span of text that it came from."""

    value: "bool | int | float | str | list[Node] | dict[str, Node] | None"
    start: int
    end: int
    key_starts: dict[str, int] = field(default_factory=dict)
    # An unquoted YAML value as written. What it means depends on what is expected there.
    bare: str | None = None

    def data(self) -> Any:
        if isinstance(self.value, dict):
            return {key: child.data() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return [child.data() for child in self.value]
        return self.value


@dataclass(frozen=True)
class Source:
    file: str
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def problem(self, offset: int, message: str, severity: Severity = "error") -> Problem:
        line = self.line_of(offset)
        column = offset - self._line_starts[line - 1] + 1
        return Problem(self.file, line, column, severity, message).quoting(self._lines[line - 1])


class Reader:
    """The rules that JSON and YAML share, and the problems met while applying them."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.problems: list[Problem] = []
        self._values = 0

    def note(self, offset: int, path: FieldPath, message: str) -> None:
        if len(self.problems) >= MAX_PROBLEMS:
            raise self.fatal(offset, f"Stopped here, after {MAX_PROBLEMS} problems.")
        self.problems.append(self.source.problem(offset, about_field(path, message)))

    def fatal(self, offset: int, message: str) -> FileError:
        return FileError([*self.problems, self.source.problem(offset, message)])

    def finish(self) -> None:
        if self.problems:
            raise FileError(sorted(self.problems, key=lambda p: (p.line, p.column)))

    def count_value(self, offset: int, depth: int) -> None:
        self._values += 1
        if self._values > MAX_VALUES:
            raise self.fatal(offset, f"A file can hold at most {MAX_VALUES:,} values.")
        if depth > MAX_NESTING:
            raise self.fatal(offset, f"Values can be nested at most {MAX_NESTING} deep.")

    def text(self, text: str, offset: int, path: FieldPath) -> str:
        if found := _UNSTORABLE.search(text):
            what = "a NUL character" if found[0] == "\0" else "half of an emoji or other character"
            self.note(offset, path, f"This text holds {what} (\\u{ord(found[0]):04x}). Remove it.")
        return text

    def number(self, written: str, offset: int, path: FieldPath) -> int | float:
        number = float(written)
        if not math.isfinite(number):
            self.note(offset, path, f"{quoted(written)} is not a number that can be stored.")
        whole = written.lstrip("+-").isdigit() and abs(number) <= _LARGEST_EXACT_INTEGER
        return int(number) if whole else number

    def add_key(self, starts: dict[str, int], key: str, offset: int, path: FieldPath) -> None:
        if key in starts:
            line = self.source.line_of(starts[key])
            self.note(offset, (*path, key), f"This is already set on line {line}. Keep one.")
        starts[key] = offset
