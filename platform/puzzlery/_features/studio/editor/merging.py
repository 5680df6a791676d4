"""Joins two designers' changes to one file, where they touch different lines."""

from difflib import SequenceMatcher
from typing import NamedTuple

from puzzlery._base.errors import FileError
from puzzlery._base.files.document import read_document
from puzzlery._features.studio.editor.wire import Comparison, Versions

# Matching can take quadratic time. A longer file is treated as changed throughout.
_MOST_LINES_MATCHED = 5_000


class _Change(NamedTuple):
    start: int
    end: int
    lines: tuple[str, ...]


def compare(versions: Versions) -> Comparison:
    base = versions.base.split("\n")
    mine, my_lines = _changes(base, versions.mine.split("\n"))
    theirs, their_lines = _changes(base, versions.theirs.split("\n"))
    merged = _merged(base, list(dict.fromkeys([*theirs, *mine])))
    if merged is not None:
        try:
            read_document(merged.encode(), versions.path)
        except FileError:
            merged = None
    return Comparison(merged, my_lines, their_lines)


def _changes(base: list[str], lines: list[str]) -> tuple[list[_Change], list[int]]:
    if max(len(base), len(lines)) > _MOST_LINES_MATCHED:
        return [_Change(0, len(base), tuple(lines))], []
    blocks = [b for b in SequenceMatcher(None, base, lines).get_opcodes() if b[0] != "equal"]
    return (
        [_Change(start, end, tuple(lines[first:last])) for _, start, end, first, last in blocks],
        [line for *_, first, last in blocks for line in range(first, last)],
    )


def _merged(base: list[str], changes: list[_Change]) -> str | None:
    lines: list[str] = []
    done = 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if change.start < done:
            return None
        lines += [*base[done : change.start], *change.lines]
        done = change.end
    return "\n".join([*lines, *base[done:]])
