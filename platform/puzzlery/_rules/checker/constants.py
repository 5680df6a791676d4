"""The checks on `names`, in an event or any other file."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from puzzlery._rules.checker.findings import Finding
from puzzlery._rules.checker.scopes import is_name
from puzzlery._rules.checker.survey import OUR_NAMES, Survey
from puzzlery._rules.content.names import STANDARD_DEEDS, scope_name
from puzzlery._rules.content.reads import CONTEXT_NAMES
from puzzlery._rules.content.sections import SECTIONS
from puzzlery_expr import Type

_TAKEN = (
    OUR_NAMES | set(CONTEXT_NAMES) | {each.name for section in SECTIONS for each in section.names}
)
_WORDS = frozenset({"true", "false", "null", "undefined", "this"})


def check_names(
    names: Mapping[str, Any], survey: Survey, *, may_be_null: bool = True
) -> Iterator[Finding]:
    declared = (
        str(entry.key)
        for layer in survey.layers.values()
        for entry in (*layer.deeds, *layer.persisted_deeds)
    )
    deeds = set(map(scope_name, (*STANDARD_DEEDS, *declared)))
    games = set(map(scope_name, survey.games))
    for name, value in names.items():
        path = ("names", name)
        if not is_name(name) or name in _WORDS:
            message = 'Expressions could not read this. Use a name like "doublePoints".'
            yield Finding(path, message, at_key=True)
        elif name == "words" and name in deeds:
            # Release 0.1's games had no such deed, so its events may use the name.
            yield Finding(path, "This name hides the deed `words`.", "warning", at_key=True)
        elif name in _TAKEN or name in games or name.removesuffix("Text") in deeds:
            whose = "Puzzlery's" if name in _TAKEN else "a game's" if name in games else "a deed's"
            yield Finding(
                path, f"This name is {whose}, and would hide it. Choose another.", at_key=True
            )
        elif value is None and not may_be_null:
            yield Finding(path, "Give this a value, such as true or 2.")


def name_types(layers: Iterable[Mapping[str, Any]]) -> dict[str, Type]:
    """Any of them may be missing, as only some variants or puzzles may give it."""
    types: dict[str, Type] = {}
    for name, value in (item for names in layers for item in names.items()):
        given = Type.any() if value is None else Type.of(value)
        types[name] = types.get(name, Type.missing()) | given
    return types
