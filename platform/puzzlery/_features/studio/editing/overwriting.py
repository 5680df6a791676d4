"""Which edits, made in the studio, a pushed folder has undone."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from puzzlery._base.db.pool import Connection
from puzzlery._base.files.text import decode_text
from puzzlery._catalog.players.player import AUTOMATION
from puzzlery._catalog.revisions.store import files_of
from puzzlery._features.studio.editing import store
from puzzlery._rules.content.assets import is_binary


class Overwritten(NamedTuple):
    path: str
    authors: list[str]


async def overwritten(
    connection: Connection, revision_id: int, pushed: Mapping[str, bytes]
) -> list[Overwritten]:
    """A folder does not say when it was pulled, so this goes by the lines of each edit."""
    staged, found = await files_of(connection, revision_id), []
    for path in sorted(staged.keys() | pushed.keys()):
        if staged.get(path) == pushed.get(path):
            continue
        was, now = _lines(staged.get(path), path), _lines(pushed.get(path), path)
        authors = []
        for edit in await store.edits_of(connection, path, revision_id):
            if edit.author_id == AUTOMATION.id:
                break
            before, after = _lines(edit.before, path), _lines(edit.after, path)
            if _undoes_lines(before, after, was, now) or _undoes_order(before, after, was, now):
                authors.append(edit.author_name)
        if authors:
            found.append(Overwritten(path, sorted(set(authors))))
    return found


def _undoes_lines(*versions: list[str]) -> bool:
    before, after, staged, pushed = map(Counter, versions)
    return bool((after - before) & (staged - pushed) or (before - after) & (pushed - staged))


def _undoes_order(*versions: list[str]) -> bool:
    """Whether two lines that the edit swapped are swapped back. Repeated lines are ignored."""
    unique = [{line for line, times in Counter(lines).items() if times == 1} for lines in versions]
    shared = set.intersection(*unique)
    before, after, staged, pushed = (
        {line: place for place, line in enumerate(lines) if line in shared} for lines in versions
    )
    return any(
        before[first] > before[second]
        and staged[first] < staged[second]
        and pushed[first] > pushed[second]
        for first, second in pairwise(after)
    )


def _lines(data: bytes | None, path: str) -> list[str]:
    if is_binary(path):
        return [hashlib.sha256(data).hexdigest()] if data else []
    lines = decode_text(data or b"", path).splitlines()
    return list(filter(None, (line.strip(" \t,") for line in lines)))
