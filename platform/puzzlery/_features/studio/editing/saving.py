"""Changing staging. A change is checked as a whole, and is saved as a whole or not at all."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from puzzlery._base.db.pool import Lock, take_lock
from puzzlery._base.errors import (
    InvalidError,
    NotFoundError,
    StaleError,
    UnavailableError,
    refuse_errors,
)
from puzzlery._base.wire.editing import Saved
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.revisions import store
from puzzlery._features.site import Site
from puzzlery._features.studio.cases.reports import report_on, warnings_of
from puzzlery._rules.checker.checks import check_content
from puzzlery._rules.content.assets import is_asset, refuse_unfit
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.layout import address_of

Files = Mapping[str, bytes]

_TRIES = 25


class Edit(NamedTuple):
    path: str
    # None deletes the file.
    data: bytes | None
    # The etag that was read. Empty insists on a new file, and `*` on an existing one.
    if_match: str | None = None


def etag_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


async def save(site: Site, author_id: int, edits: Sequence[Edit], message: str) -> Saved:
    paths = [edit.path for edit in edits]
    if len(set(paths)) < len(paths):
        raise InvalidError("files: a change can name each path only once.", field="files")
    verb = "Delete" if all(edit.data is None for edit in edits) else "Edit"
    summary = f"{verb} {paths[0]}" if len(paths) == 1 else f"{verb} {len(paths)} files"
    return await _stage(
        site, author_id, lambda files: _edited(files, edits), message.strip() or summary
    )


async def replace_all(
    site: Site, author_id: int, files: Files, message: str, *, expected: Files | None = None
) -> Saved:
    """With `expected`, it refuses unless staging still holds exactly those files."""

    def replaced(staged: Files) -> Files:
        if expected is not None and staged != expected:
            raise StaleError("Someone has just saved to staging, so nothing was pushed. Try again.")
        return files

    return await _stage(site, author_id, replaced, message)


async def _stage(
    site: Site, author_id: int, change: Callable[[Files], Files], message: str
) -> Saved:
    """The check is slow, so it runs under no lock, and runs again if staging moves meanwhile."""
    for _ in range(_TRIES):
        async with site.database.connection() as connection:
            base = await store.staging_id(connection)
            before = await store.files_of(connection, base)
        after = change(before)
        problems = await site.workers.slow(_problems_made, before, after)
        warnings = [str(warning) for warning in refuse_errors(problems)]
        warnings = list(dict.fromkeys([*warnings, *warnings_of(await report_on(site, after))]))
        async with site.database.transaction() as connection:
            await take_lock(connection, Lock.CONTENT)
            if await store.staging_id(connection) == base:
                unchanged = after == before
                revision = (
                    base if unchanged else await store.stage(connection, after, author_id, message)
                )
                return Saved(revision, warnings)
    raise UnavailableError("Staging keeps changing. Nothing was saved; try again.")


def _edited(files: Files, edits: Sequence[Edit]) -> Files:
    edited = dict(files)
    for path, data, if_match in edits:
        address_of(path)
        current = etag_of(files[path]) if path in files else ""
        if if_match not in (None, current) and not (if_match == "*" and current):
            raise StaleError(f"Someone has changed {path} since you read it.", field=path)
        if data is not None:
            if is_asset(path):
                refuse_unfit(path, data)
            edited[path] = data
        elif edited.pop(path, None) is None:
            raise NotFoundError(f"Staging has no file {path}.", field="path")
    return edited


def _problems_made(before: Files, after: Files) -> list[Problem]:
    """An old fault in an untouched file, which an upgrade may reveal, blocks nobody else's work."""
    if not after:
        raise InvalidError("A site needs at least one game's config.", field="path")
    touched = {path for path in after if after[path] != before.get(path)}
    problems = check_content(after)
    elsewhere = any(problem.file not in touched for problem in problems)
    known = set(map(str, check_content(before))) if elsewhere else set()
    made = [each for each in problems if each.file in touched or str(each) not in known]
    refuse_errors(made)
    Content.load(after)  # A stored revision must always open.
    return made
