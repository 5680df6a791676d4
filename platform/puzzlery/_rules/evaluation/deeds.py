"""What a game reported, turned into a scope."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

import puzzlery_expr as expr
from puzzlery._base.errors import InvalidError
from puzzlery._base.numbers import is_finite, is_number, tidy
from puzzlery._base.wire.completions import Deed
from puzzlery._rules.content.names import STANDARD_DEEDS, scope_name
from puzzlery._rules.content.structs import DeedDeclaration

_ALWAYS_PERSISTED = frozenset({"points", "time", "hints"})
_STANDARD_NAMES = frozenset(map(scope_name, STANDARD_DEEDS))
KINDS = {
    int: "number",
    float: "number",
    bool: "boolean",
    str: "text",
    list: "list",
    dict: "object",
}
_DESCRIBED = {
    "number": "a number",
    "boolean": "true or false",
    "text": "text",
    "list": "a list",
    "object": "an object",
}


class DeedError(InvalidError):
    def __init__(self, index: int, deed: Deed, fault: str) -> None:
        field = f"deeds[{index}].value"
        self.index = index
        self.fault = f"The deed {deed.id!r} {fault}."
        super().__init__(f"{field}: {self.fault}", field=field)


class PlayDeeds(msgspec.Struct, frozen=True):
    scope: dict[str, Any]
    # The names in the scope that are kept for good.
    persisted: frozenset[str]
    # Ids that asked to persist but are neither declared nor standard.
    undeclared: tuple[str, ...]
    solved: bool = True
    # Every name that the site's events give. Those of events that are not running are undefined.
    events: Mapping[str, Any] = {}
    # What else every expression sees: the content's `names`, `$play`, `$player` and `$today`.
    given: Mapping[str, Any] = {}
    # For a past play, the names of the deeds that it had and that cannot be had again.
    gone: frozenset[str] = frozenset()

    @property
    def event_values(self) -> dict[str, Any]:
        return {name: value for name, value in self.events.items() if value is not expr.UNDEFINED}


def text_name(name: str) -> str:
    return f"{name}Text"


def read_deeds(
    deeds: Sequence[Deed], declarations: Sequence[DeedDeclaration], *, trusted: bool = False
) -> PlayDeeds:
    """Raises DeedError for a value that its declaration, or being persisted, rules out.

    A referee's deeds are `trusted`, so that no bound in a config can keep a play from finishing.
    """
    declared = {scope_name(declaration.id): declaration for declaration in declarations}
    latest: dict[str, tuple[int, Deed]] = {}
    texts: dict[str, str] = {}
    asked_to_persist = set(_ALWAYS_PERSISTED)
    for index, deed in enumerate(deeds):
        if deed.value is None:
            continue
        name = scope_name(deed.id)
        if deed.text_representation is not None:
            texts[text_name(name)] = deed.text_representation
        elif name in latest and latest[name][1].value != deed.value:
            texts.pop(text_name(name), None)  # It described the value that this one replaces.
        latest[name] = index, deed
        if deed.persist:
            asked_to_persist.add(name)

    scope: dict[str, Any] = {}
    persisted: set[str] = set()
    undeclared = []
    for name, (index, deed) in latest.items():
        value = deed.value
        asked = name in asked_to_persist or (name in declared and declared[name].persist)
        persists = asked and (not declared or name in declared or name in _STANDARD_NAMES)
        declaration = None if trusted else declared.get(name)
        finite = is_finite(value)
        if (declaration or not finite) and (fault := _fault(value, declaration, persists=persists)):
            raise DeedError(index, deed, fault)
        scope[name] = tidy(value) if finite else value
        if persists:
            persisted.add(name)
            if texts and text_name(name) in texts:
                persisted.add(text_name(name))
        elif asked:
            undeclared.append(deed.id)
    return PlayDeeds(scope | texts, frozenset(persisted), tuple(undeclared))


def _fault(value: object, declaration: DeedDeclaration | None, *, persists: bool) -> str | None:
    kind = KINDS[type(value)]
    if kind == "number" and not is_finite(value):
        return "is too large to be a number"
    if persists and kind != "number":
        return f"is persisted, so it must be a number, not {_DESCRIBED[kind]}"
    if declaration is None:
        return None
    if kind != declaration.kind:
        return f"is declared as {_DESCRIBED[declaration.kind]}, but is {_DESCRIBED[kind]}"
    if is_number(value):
        if declaration.min is not None and value < declaration.min:
            return f"is {tidy(value)}, below its declared minimum of {tidy(declaration.min)}"
        if declaration.max is not None and value > declaration.max:
            return f"is {tidy(value)}, above its declared maximum of {tidy(declaration.max)}"
    return None
