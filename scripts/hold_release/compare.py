"""Finds what today's surface breaks of a held one. Additions break nothing.

Each function takes the same part of both surfaces, and yields one sentence for each break.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_POSITIONAL = ("positional_only", "positional_or_keyword")


def entry_point_breaks(held: list[str], today: list[str]) -> Iterator[str]:
    yield from (f"The entry point {point} is gone." for point in held if point not in today)


def view_breaks(held: Json, today: Json) -> Iterator[str]:
    """A new column must come last, or `select *` would give its columns in another order."""
    for view, columns in held.items():
        if view not in today:
            yield f"The view {view} is gone."
            continue
        places = {column["name"]: place for place, column in enumerate(today[view])}
        for place, column in enumerate(columns):
            name, where = column["name"], f"{view}.{column['name']}"
            if name not in places:
                yield f"The column {where} is gone."
            elif places[name] != place:
                yield f"The column {where} was number {place + 1}, and is now {places[name] + 1}."
            elif (kind := today[view][place]["type"]) != column["type"]:
                yield f"The column {where} was {column['type']}, and is now {kind}."


def command_breaks(held: Json, today: Json) -> Iterator[str]:
    for command, old in held.items():
        if command not in today:
            yield f"The command `{command}` is gone."
            continue
        before, now = _command_inputs(old), _command_inputs(today[command])
        for name, parameter in before.items():
            if name in now:
                yield from _input_breaks(parameter, now[name], f"`{command}`: {name}")
            else:
                yield f"`{command}`: {name} is gone."
        for name, parameter in now.items():
            if name not in before and parameter["required"]:
                yield f"`{command}`: {name} is new and required."


def _command_inputs(command: Json) -> Json:
    arguments = enumerate(command["arguments"], 1)
    inputs: Json = {f"argument {place}": each for place, each in arguments} | command["flags"]
    return inputs


def _input_breaks(old: Json, new: Json, where: str) -> Iterator[str]:
    if new["required"] and not old["required"]:
        yield f"{where} is now required."
    if old["repeats"] and not new["repeats"]:
        yield f"{where} can no longer be repeated."
    # An argument with -1 values takes any number of them.
    if new["values"] not in (old["values"], -1):
        yield f"{where} takes a different number of values."
    # Plain text accepts whatever another type did.
    if new["type"] not in (old["type"], "String"):
        yield f"{where} had the type {old['type']}, and now has {new['type']}."
    for key in ("default", "variable"):
        if key in old and new.get(key) != old[key]:
            yield f"{where} had the {key} {old[key]!r}, and now has {new.get(key)!r}."
    if "choices" in new:
        yield from _lost_choices(old, new, where)
    if "min" in new and ("min" not in old or new["min"] > old["min"]):
        yield f"{where} now has a minimum of {new['min']}."
    if "max" in new and ("max" not in old or new["max"] < old["max"]):
        yield f"{where} now has a maximum of {new['max']}."


def _lost_choices(old: Json, new: Json, where: str) -> Iterator[str]:
    for choice in old.get("choices", ()):
        if choice not in new.get("choices", ()):
            yield f"{where} has lost the choice {choice!r}."


def python_breaks(held: Json, today: Json) -> Iterator[str]:
    for name, old in held.items():
        new = today.get(name)
        if new is None:
            yield f"{name} is gone."
        elif new["kind"] != old["kind"]:
            yield f"{name} was a {old['kind']}, and is now a {new['kind']}."
        else:
            yield from _lost_choices(old, new, name)
            yield from _class_breaks(old, new, name)
            if "json" in old and new.get("json") != old["json"]:
                yield f"{name} is no longer the JSON field {old['json']!r}."
            if "parameters" in old and "parameters" in new:
                yield from _signature_breaks(old["parameters"], new["parameters"], name)


def _class_breaks(old: Json, new: Json, name: str) -> Iterator[str]:
    for base in old.get("bases", ()):
        if base not in new["bases"]:
            yield f"{name} is no longer a subclass of {base}."
    for method in new.get("abstract", ()):
        if method not in old["abstract"]:
            yield f"{name}: a subclass must now define {method}."


def _signature_breaks(held: list[Json], today: list[Json], function: str) -> Iterator[str]:
    before = {_key(each, place): (place, each) for place, each in enumerate(held)}
    now = {_key(each, place): (place, each) for place, each in enumerate(today)}
    for key, (place, old) in before.items():
        where = f"{function}: the argument {old['name']}"
        if key not in now:
            yield f"{where} is gone."
            continue
        new_place, new = now[key]
        if old["kind"] in _POSITIONAL and (new["kind"] not in _POSITIONAL or new_place != place):
            yield f"{where} is no longer in position {place + 1}."
        if new["required"] and not old["required"]:
            yield f"{where} is now required."
        elif not old["required"] and new.get("default") != old.get("default"):
            yield f"{where} no longer defaults to {old.get('default')!r}."
    for key, (_, new) in now.items():
        if key not in before and new["required"]:
            yield f"{function}: the argument {new['name']} is new and required."


def _key(parameter: Json, place: int) -> str:
    """How a caller refers to it. The names of `*args` and of positional-only ones are private."""
    if parameter["kind"] == "positional_only":
        return str(place)
    return str(parameter["kind" if parameter["kind"].startswith("var_") else "name"])
