"""Joins two designers' changes to one file, unless they changed the same thing.

The data decides what the joined file must say. The text is then made so as to keep comments and
layout, and is offered only if it says exactly that.
"""

import re
from collections import Counter
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.document import read_document
from puzzlery._features.studio.editor.data_merge import edits_between, is_same, merge_data
from puzzlery._features.studio.editor.splicing import COMMENT, splice
from puzzlery._features.studio.editor.wire import Comparison, FormEdit, Versions

_TEXT_OR_COMMENT = re.compile(rf'"(?>(?:[^"\\\n]|\\.)*)"|({COMMENT})')
# Each edit reads the whole file again.
_MOST_EDITS = 100
_MOST_CONFLICTS_NAMED = 10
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
    path, texts = versions.path, (versions.base or "{}", versions.mine, versions.theirs)
    try:
        old, ours, others = (_data(text, path) for text in texts)
    except FileError:
        return Comparison(None, my_lines, their_lines, [])
    wanted, conflicts = merge_data(old, ours, others)
    if conflicts:
        return Comparison(None, my_lines, their_lines, conflicts[:_MOST_CONFLICTS_NAMED])
    merged = _by_line(base, list(dict.fromkeys([*theirs, *mine])))
    if not _says(merged, path, wanted):
        merged = _by_edit(versions, others, wanted)
    return Comparison(merged if _says(merged, path, wanted) else None, my_lines, their_lines, [])


def _data(text: str, path: str) -> Any:
    return read_document(text.encode(), path).value


def _says(text: str | None, path: str, wanted: Any) -> bool:
    with suppress(FileError):
        return text is not None and is_same(_data(text, path), wanted)
    return False


def _by_edit(versions: Versions, their_data: Any, wanted: Any) -> str | None:
    """Their text, changed as the form would change it. None if that would lose a comment's edit."""
    edits, text = list(edits_between(their_data, wanted)), versions.theirs
    if len(edits) > _MOST_EDITS or versions.path.lower().endswith((".yaml", ".yml")):
        return None
    try:
        for action, field, value in edits:
            text = splice(FormEdit(text, action, list(field), value)).text
    except InvalidError:
        return None
    base, mine, theirs = map(_comments, (versions.base, versions.mine, versions.theirs))
    expected = (theirs - base | mine - base) + (base & mine & theirs)
    return text if _comments(text) == expected else None


def _comments(text: str) -> Counter[str]:
    return Counter(filter(None, _TEXT_OR_COMMENT.findall(text)))


def _changes(base: list[str], lines: list[str]) -> tuple[list[_Change], list[int]]:
    if max(len(base), len(lines)) > _MOST_LINES_MATCHED:
        return [_Change(0, len(base), tuple(lines))], []
    blocks = [b for b in SequenceMatcher(None, base, lines).get_opcodes() if b[0] != "equal"]
    return (
        [_Change(start, end, tuple(lines[first:last])) for _, start, end, first, last in blocks],
        [line for *_, first, last in blocks for line in range(first, last)],
    )


def _by_line(base: list[str], changes: list[_Change]) -> str | None:
    lines: list[str] = []
    done = 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if change.start < done:
            return None
        lines += [*base[done : change.start], *change.lines]
        done = change.end
    return "\n".join([*lines, *base[done:]])
