"""A three-way merge of a content file's data, which matches entries by id and not by position."""

import json
from collections.abc import Iterator
from typing import Any

from puzzlery._base.files.source import FieldPath
from puzzlery._features.studio.editor.wire import Action

# The first of these that an entry has is what it is known by.
_ID_FIELDS = (
    "stableID",
    "displayID",
    "id",
    "notableName",
    "game",
    "title",
    "displayName",
    "deedID",
)
_ABSENT: Any = object()


def merge_data(base: Any, mine: Any, theirs: Any) -> tuple[Any, list[str]]:
    """The merged data, which is of use only if the list of conflicting places is empty."""
    conflicts: list[str] = []
    return _merged(base, mine, theirs, (), conflicts), conflicts


def is_same(one: Any, other: Any) -> bool:
    """Stricter than `==`, to which true is 1."""
    if one is _ABSENT or other is _ABSENT:
        return one is other
    return json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True)


def edits_between(
    old: Any, new: Any, path: FieldPath = ()
) -> Iterator[tuple[Action, FieldPath, Any]]:
    """The form's edits (action, field and value) that turn `old` into `new`, in order."""
    if is_same(old, new):
        return
    if new is _ABSENT:
        yield "remove", path, None
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from edits_between(old.get(key, _ABSENT), new.get(key, _ABSENT), (*path, key))
    elif (before := _by_id(old)) is not None and (after := _by_id(new)) is not None:
        # From the end, so that a removal does not shift an entry that is still to be edited.
        for index, id_ in reversed(list(enumerate(before))):
            yield from edits_between(before[id_], after.get(id_, _ABSENT), (*path, index))
        yield from (("append", path, entry) for id_, entry in after.items() if id_ not in before)
    else:
        yield "set", path, new


def _merged(base: Any, mine: Any, theirs: Any, path: tuple[str, ...], conflicts: list[str]) -> Any:
    if is_same(mine, base) or is_same(mine, theirs):
        return theirs
    if is_same(theirs, base):
        return mine
    if (
        isinstance(mine, dict)
        and isinstance(theirs, dict)
        and (base is _ABSENT or isinstance(base, dict))
    ):
        old = {} if base is _ABSENT else base
        return _merged_members(old, mine, theirs, path, conflicts)
    was, ours, others = (_by_id(each) for each in ([] if base is _ABSENT else base, mine, theirs))
    if was is not None and ours is not None and others is not None:
        # Two new entries that happen to share an id are not two halves of one entry.
        clashes = [id_ for id_ in ours if id_ in others and id_ not in was]
        conflicts += [_place(*path, id_) for id_ in clashes if not is_same(ours[id_], others[id_])]
        entries = _merged_members(
            was, ours | {i: others[i] for i in clashes}, others, path, conflicts
        )
        if (order := _merged_order(list(was), list(ours), list(others))) is not None:
            return [entries[id_] for id_ in order if id_ in entries]
    conflicts.append(_place(*path))
    return mine


def _merged_members(
    base: dict[str, Any],
    mine: dict[str, Any],
    theirs: dict[str, Any],
    path: tuple[str, ...],
    conflicts: list[str],
) -> dict[str, Any]:
    merged = {}
    for key in theirs | mine:
        old, ours, others = (each.get(key, _ABSENT) for each in (base, mine, theirs))
        if (value := _merged(old, ours, others, (*path, key), conflicts)) is not _ABSENT:
            merged[key] = value
    return merged


def _merged_order(base: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    """None if both sides reordered the entries, in different ways."""
    shared = set(base) & set(mine) & set(theirs)
    was, ours, others = ([id_ for id_ in each if id_ in shared] for each in (base, mine, theirs))
    if was not in (ours, others) and ours != others:
        return None
    order, other = (list(theirs), mine) if ours == was else (list(mine), theirs)
    # Each of the other side's additions goes before the entry that follows it there.
    place = len(order)
    for id_ in reversed(other):
        if id_ in order:
            place = order.index(id_)
        else:
            order.insert(place, id_)
    return order


def _by_id(value: Any) -> dict[str, Any] | None:
    """None unless it is a list of entries that can each be told apart."""
    if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
        return None
    ids = [
        next((str(e[name]) for name in _ID_FIELDS if e.get(name) is not None), "") for e in value
    ]
    return dict(zip(ids, value, strict=True)) if all(ids) and len(set(ids)) == len(ids) else None


def _place(*path: str) -> str:
    return " → ".join(path) or "the whole file"
