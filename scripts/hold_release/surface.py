"""Describes the public surface of the installed Puzzlery, as JSON.

Nothing here records where a name is defined, because private modules may move.
"""

import dataclasses
import dis
import inspect
import json
import typing
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.metadata import distribution
from typing import Any
from unittest import mock

import click
import httpx
import msgspec

Json = dict[str, Any]
Sql = Callable[[str], list[tuple[Any, ...]]]

PUBLIC_MODULES = ("puzzlery", "puzzlery.client", "puzzlery_expr", "puzzlery_games")
_PROTOCOL_METHODS = {
    f"__{name}__"
    for name in ("bool", "call", "contains", "enter", "exit", "getitem", "iter", "len")
}
_VIEW_COLUMNS = """
    select attrelid::regclass::text, attname::text, format_type(atttypid, atttypmod)
    from pg_attribute join pg_class on pg_class.oid = attrelid
    where relnamespace = 'analytics'::regnamespace and relkind in ('v', 'm') and attnum > 0
    order by 1, attnum
"""


def describe(url: str, sql: Sql) -> Json:
    """`url` and `sql` reach a site that the installed Puzzlery is serving."""
    return {
        "openapi": describe_api(url),
        "commands": describe_commands(),
        "python": describe_modules(),
        "entryPoints": describe_entry_points(),
        "views": describe_views(sql),
    }


def describe_api(url: str) -> Json:
    document = httpx.get(f"{url}/schema/openapi.json", timeout=60).raise_for_status().json()
    return {"paths": document["paths"], "components": document["components"]}


def describe_views(sql: Sql) -> dict[str, list[Json]]:
    views: dict[str, list[Json]] = {}
    for view, column, kind in sql(_VIEW_COLUMNS):
        views.setdefault(view, []).append({"name": column, "type": kind})
    return views


def describe_entry_points() -> list[str]:
    points = distribution("puzzlery").entry_points
    return sorted(f"{point.group}: {point.name}" for point in points)


def describe_commands() -> dict[str, Json]:
    return describe_command(_root_command(), "puzzlery")


def describe_command(command: click.Command, name: str) -> dict[str, Json]:
    """The command and all below it, each under the words that run it."""
    described = {
        name: {
            "arguments": [
                _click_parameter(each)
                for each in command.params
                if isinstance(each, click.Argument)
            ],
            "flags": {
                flag: _click_parameter(each)
                for each in command.params
                if isinstance(each, click.Option)
                for flag in (*each.opts, *each.secondary_opts)
            },
        }
    }
    if isinstance(command, click.Group):
        context = click.Context(command)
        for word in command.list_commands(context):
            if below := command.get_command(context, word):
                described |= describe_command(below, f"{name} {word}")
    return described


def _root_command() -> click.Command:
    """Its module is private, so start the program and see which command click is asked to run."""
    [script] = distribution("puzzlery").entry_points.select(
        group="console_scripts", name="puzzlery"
    )
    with mock.patch.object(click.Command, "main", autospec=True) as main:
        script.load()()
    command: click.Command = main.call_args.args[0]
    return command


def _click_parameter(parameter: click.Parameter) -> Json:
    info = parameter.to_info_dict()
    described = {
        "required": info["required"],
        "values": 0 if info.get("is_flag") else info["nargs"],
        "repeats": info["multiple"],
        "variable": info["envvar"],
        "default": _plain(info["default"]),
        "type": info["type"]["param_type"].removesuffix("Range"),
        **{key: _plain(info["type"].get(key)) for key in ("choices", "min", "max")},
    }
    return {key: value for key, value in described.items() if value is not None}


def _plain(value: object) -> Any:
    """The value as JSON, or None if it has no such form."""
    try:
        return json.loads(json.dumps(value))
    except TypeError:
        return None


def describe_modules() -> dict[str, Json]:
    described = {}
    for module in map(import_module, PUBLIC_MODULES):
        described[module.__name__] = {"kind": "module"}
        for name in getattr(module, "__all__", ()):
            described |= describe_object(getattr(module, name), f"{module.__name__}.{name}")
    return described


def describe_object(value: Any, name: str) -> dict[str, Json]:
    """The object and, for a class, its public members, each under its dotted name."""
    if typing.get_origin(value) is typing.Literal:
        return {name: {"kind": "value", "choices": list(typing.get_args(value))}}
    if inspect.isclass(value):
        members = {f"{name}.{member}": about for member, about in _members(value)}
        return {name: _class(value), **members}
    if callable(value):
        return {name: {"kind": "function", "parameters": _parameters(value)}}
    return {name: {"kind": "value"}}


def _class(cls: type) -> Json:
    described: Json = {
        "kind": "class",
        "bases": [base.__name__ for base in cls.__mro__[1:] if _is_public(base)],
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
    }
    # An exception with no constructor of its own has no signature.
    if not issubclass(cls, BaseException) or inspect.isfunction(cls.__init__):
        described["parameters"] = _parameters(cls)
    return described


def _is_public(cls: type) -> bool:
    homes = map(import_module, ("builtins", *PUBLIC_MODULES))
    return any(getattr(home, cls.__name__, None) is cls for home in homes)


def _members(cls: type) -> Iterator[tuple[str, Json]]:
    fields = _fields(cls)
    for name in sorted(_member_names(cls) | fields.keys()):
        if name.startswith("_") and name not in _PROTOCOL_METHODS:
            continue
        member = getattr(cls, name, None)
        if name in fields:
            yield name, {"kind": "value", **fields[name]}
        elif inspect.isfunction(member) or inspect.ismethod(member):
            yield name, {"kind": "function", "parameters": _parameters(member)}
        else:
            yield name, {"kind": "value"}


def _fields(cls: type) -> dict[str, Json]:
    if issubclass(cls, msgspec.Struct):
        return {each.name: {"json": each.encode_name} for each in msgspec.structs.fields(cls)}
    if dataclasses.is_dataclass(cls):
        return {each.name: {} for each in dataclasses.fields(cls)}
    return {}


def _member_names(cls: type) -> set[str]:
    """Those that the class or one of our own bases defines, declares or sets in `__init__`."""
    names: set[str] = set()
    for base in cls.__mro__:
        if base is cls or base.__module__.startswith(PUBLIC_MODULES):
            names |= {*vars(base), *inspect.get_annotations(base)}
            if inspect.isfunction(constructor := vars(base).get("__init__")):
                steps = dis.get_instructions(constructor)
                names |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
    return names


def _parameters(function: Callable[..., Any]) -> list[Json]:
    described = []
    for parameter in inspect.signature(function).parameters.values():
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        about = {
            "name": parameter.name,
            "kind": parameter.kind.name.lower(),
            "required": parameter.default is parameter.empty and not is_variadic,
        }
        if (default := _plain(parameter.default)) is not None:
            about["default"] = default
        described.append(about)
    return described
