"""Checks the entries in one file's sections."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import msgspec

import puzzlery_expr as expr
from puzzlery._content import structs
from puzzlery._content.fields import Shape
from puzzlery._content.merge import LIST_SECTIONS
from puzzlery._content.names import SLUG
from puzzlery._files.source import FieldPath, Severity
from puzzlery._files.spelling import quoted

_NOT_ACTED_ON = frozenset(
    {"completionNotables", "checklists", "news", "siteStats", "championsLeague", "postCompletion"}
)
_REQUIRED: dict[type[structs.Entry], tuple[str, ...]] = {
    structs.Leaderboard: ("displayName",),
    structs.SidebarRow: ("displayName",),
    structs.TableRow: ("title", "persistedDeedID"),
    structs.UserStatDisplay: ("userAggregateStatStableID",),
    structs.Notable: ("valueExp", "notableName"),
    structs.Checklist: ("items",),
}
_KEY_FIELDS = ("stableID", "displayID", "id", "deedID")
_BOARD_ID = re.compile(rf"game-({SLUG.pattern}):.+")
_UNFIT_FOR_URL = frozenset(" /\\?#%")


class Finding(NamedTuple):
    """A problem that knows its field, but not yet its line."""

    path: FieldPath
    message: str
    severity: Severity = "error"
    at_key: bool = False
    within: tuple[int, int] | None = None


def check_sections(
    game: str, places: Mapping[FieldPath, structs.Augmentations]
) -> Iterator[Finding]:
    for section in LIST_SECTIONS:
        taken: set[str | int] = set()
        for place, augmentations in places.items():
            path = (*place, section.encode_name)
            entries: tuple[structs.Entry, ...] = getattr(augmentations, section.name)
            if section.encode_name in _NOT_ACTED_ON and any(not e.disabled for e in entries):
                yield _not_acted_on(path)
            for index, entry in enumerate(entries):
                yield from _check_key(entry, (*path, index), taken)
                if isinstance(entry, structs.Leaderboard):
                    yield from _check_board_id(entry.stable_id, game, (*path, index, "stableID"))
                if not entry.disabled:
                    yield from _check_entry(entry, (*path, index))


def _check_key(entry: structs.Entry, path: FieldPath, taken: set[str | int]) -> Iterator[Finding]:
    if entry.key is None:
        if entry.disabled or isinstance(entry, structs.PersistedDeed):
            purpose = "the entry to disable" if entry.disabled else "the deed to keep"
            yield Finding(path, f'Add a "stableID" that names {purpose}.')
        return
    fields = _fields(entry)
    path = (*path, next(name for name in _KEY_FIELDS if fields.get(name) is not None))
    key = str(entry.key)
    if entry.key in taken:
        yield Finding(path, f"An entry above already has the id {quoted(key)}. Change one of them.")
    taken.add(entry.key)
    if unfit := next((c for c in key if c in _UNFIT_FOR_URL or not c.isprintable()), None):
        what = "a space" if unfit == " " else quoted(unfit)
        yield Finding(path, f"An id cannot hold {what}, as it goes in web addresses. Use a hyphen.")


def _check_board_id(stable_id: str, game: str, path: FieldPath) -> Iterator[Finding]:
    match = _BOARD_ID.fullmatch(stable_id)
    name = stable_id.split(":", 1)[-1] or "points"
    example = quoted(f"game-{game}:{name}")
    if match is None:
        yield Finding(path, f"A board's id has the form game-<slug>:<name>. Write {example}.")
    elif match[1] != game:
        message = f"This names the game {quoted(match[1])}, not {quoted(game)}."
        yield Finding(path, f"{message} Did you mean {example}?", "warning")


def _check_entry(entry: structs.Entry, path: FieldPath) -> Iterator[Finding]:
    fields = _fields(entry)
    for name in _REQUIRED.get(type(entry), ()):
        if not fields[name]:
            yield Finding(path, f"The field {quoted(name)} is missing or empty.")
    for name, value in fields.items():
        if name in _NOT_ACTED_ON and value:
            yield _not_acted_on((*path, name))
    yield from _check_expressions(entry, path)
    match entry:
        case structs.NewsRule():
            pass  # News may be only words, with no number in it.
        case structs.Measure(deed_id=None, value_exp=None):
            yield Finding(path, 'Nothing gives this a value. Add a "deedID" or a "valueExp".')
        case structs.Checklist(items=items):
            for index, item in enumerate(items):
                yield from _check_expressions(item, (*path, "items", index))
        case structs.DeedDeclaration(min=float(low), max=float(high)) if low > high:
            yield Finding((*path, "min"), 'This is above "max", so no value would be accepted.')


def _check_expressions(shape: Shape, path: FieldPath) -> Iterator[Finding]:
    for name, source in _fields(shape).items():
        if not name.endswith("Exp") or not isinstance(source, str):
            continue
        if not source.strip():
            yield Finding((*path, name), "This expression is empty. Write one, or remove it.")
            continue
        try:
            expr.compile(source)
        except expr.ExpressionError as error:
            yield Finding((*path, name), error.message, within=(error.line, error.column))


def _not_acted_on(path: FieldPath) -> Finding:
    message = "Puzzlery reads this but does not act on it yet, so it has no effect."
    return Finding(path, message, "warning", at_key=True)


def _fields(shape: Shape) -> dict[str, object]:
    """Each value under the name that the file uses."""
    return {name: getattr(shape, attribute) for attribute, name in _spellings(type(shape))}


@cache
def _spellings(kind: type[Shape]) -> list[tuple[str, str]]:
    return [(field.name, field.encode_name) for field in msgspec.structs.fields(kind)]
