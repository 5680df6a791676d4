"""The comparisons with a held release fail for each kind of break, and pass additions."""

import abc
import copy
from typing import Literal

import click
import msgspec
import pytest

from hold_release import compare
from hold_release.compare_api import api_breaks
from hold_release.surface import describe_command, describe_object
from support.releases import RELEASES, differences, held

GONE = object()
MOVES = "/api/v1/plays/{id}/moves"
BOARD = "/api/v1/leaderboards/{stableID}"
TEXT = {"type": "string"}
API = held(RELEASES[0], "surface.json")["openapi"]


def api_breaks_after(keys, value):
    """The breaks that come of changing one place in the first release's document."""
    today = parent = copy.deepcopy(API)
    for key in keys[:-1]:
        parent = parent[key]
    if value is GONE:
        del parent[keys[-1]]
    else:
        parent[keys[-1]] = value(parent[keys[-1]]) if callable(value) else value
    return list(api_breaks(API, today))


def schema(name, *keys):
    return "components", "schemas", name, *keys


def field(name, *keys):
    return schema(name, "properties", *keys)


def with_parameter(required):
    new = {"name": "x", "in": "query", "required": required, "schema": TEXT}
    return lambda parameters: [*parameters, new]


@pytest.mark.parametrize(
    ("keys", "value", "message"),
    [
        (("paths", MOVES), GONE, f"POST {MOVES} is gone."),
        (("paths", MOVES, "post", "operationId"), "other", "and is now other."),
        (("paths", MOVES, "post", "x-role"), "admin", "and is now for admin."),
        (("paths", MOVES, "post", "responses", "200"), GONE, "the 200 reply is gone."),
        (("paths", BOARD, "get", "parameters"), [], "the query parameter limit is gone."),
        (("paths", BOARD, "get", "parameters"), with_parameter(True), "x is new and required."),
        (field("Move", "index"), GONE, "body.index is gone."),
        (field("Move", "index"), TEXT, "body.index may no longer be integer."),
        (field("Move", "index", "maximum"), 9, "body.index now has a maximum of 9."),
        (field("Report", "solved", "default"), False, "body.solved no longer defaults to True."),
        (field("NewPlayer", "name"), TEXT, "body.name may no longer be null."),
        (schema("Report", "required"), ["deeds", "solved"], "body.solved is now required."),
        (field("Entry", "rank"), GONE, "reply.entries[].rank is gone."),
        (field("Entry", "rank"), {"type": "number"}, "reply.entries[].rank may now be number."),
        (field("Me", "name"), {"type": ["string", "null"]}, "reply.name may now be null."),
        (field("Me", "name"), {}, "reply.name may now be any."),
        (field("Daily", "date"), TEXT, "reply.date no longer has the format date."),
        (field("Play", "status", "enum"), ["playing"], "has lost the choice 'complete'."),
        (schema("Me", "required"), [], "reply.name may now be absent."),
    ],
)
def test_a_break_in_the_api_is_named(keys, value, message):
    assert any(found.endswith(message) for found in api_breaks_after(keys, value))


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (("paths", "/api/v1/new"), {"get": {}}),
        (("paths", BOARD, "get", "parameters"), with_parameter(False)),
        (field("Move", "note"), TEXT),
        (field("Move", "index"), {"type": ["number", "null"]}),
        (field("Me", "motto"), TEXT),
        (field("Me", "handle"), TEXT),
        (field("Play", "status", "enum"), ["playing", "paused", "complete"]),
        (schema("NewName", "required"), []),
    ],
)
def test_an_addition_to_the_api_passes(keys, value):
    assert api_breaks_after(keys, value) == []


def test_a_schema_may_be_renamed():
    renamed = (
        msgspec.json.encode(API).replace(b'/Entry"', b'/Line"').replace(b'"Entry":', b'"Line":')
    )
    today = msgspec.json.decode(renamed)
    assert "Entry" not in today["components"]["schemas"]
    assert list(api_breaks(API, today)) == []


def option(flag="--size", **details):
    return click.Option([flag], **details)


def one_of(*choices):
    return option(type=click.Choice(choices))


FILE = click.Argument(["file"])


@pytest.mark.parametrize(
    ("before", "now", "message"),
    [
        ([option()], [option("--width")], "--size is gone."),
        ([option()], [option(required=True)], "--size is now required."),
        ([], [option(required=True)], "--size is new and required."),
        ([option(multiple=True)], [option()], "--size can no longer be repeated."),
        ([option(default=1)], [option(default=2)], "--size had the default 1, and now has 2."),
        ([option(envvar="A")], [option()], "--size had the variable 'A', and now has None."),
        ([option()], [option(type=int)], "--size had the type String, and now has Int."),
        ([option()], [option(nargs=2)], "--size takes a different number of values."),
        ([one_of("s", "m")], [one_of("s")], "--size has lost the choice 'm'."),
        ([option(type=int)], [option(type=click.IntRange(1))], "--size now has a minimum of 1."),
        ([FILE], [], "argument 1 is gone."),
        ([FILE], [FILE, click.Argument(["to"])], "argument 2 is new and required."),
        ([FILE], [click.Argument(["files"], nargs=-1), option()], None),
        ([one_of("s")], [one_of("s", "m")], None),
    ],
)
def test_commands_are_compared_by_how_they_can_be_called(before, now, message):
    old, new = (describe_command(click.Command("c", params=each), "c") for each in (before, now))
    assert list(compare.command_breaks(old, new)) == ([f"`c`: {message}"] if message else [])


def test_a_lost_command_or_entry_point_is_named():
    groups = click.Group("p", [click.Command("add")]), click.Group("p", [click.Command("put")])
    old, new = (describe_command(group, "p") for group in groups)
    assert list(compare.command_breaks(old, new)) == ["The command `p add` is gone."]
    assert list(compare.entry_point_breaks(["a", "b"], ["b", "c"])) == [
        "The entry point a is gone."
    ]


def struct(*fields, **options):
    return msgspec.defstruct("Struct", fields, **options)


def game(**members):
    return type("Game", (abc.ABC,), members)


class DetailedError(ValueError):
    def __init__(self):
        self.line = 1


class BareError(Exception):
    def __init__(self):
        pass


@pytest.mark.parametrize(
    ("before", "now", "message"),
    [
        (lambda a, b: 0, lambda a: 0, "x: the argument b is gone."),
        (lambda a, b: 0, lambda b, a: 0, "x: the argument a is no longer in position 1."),
        (lambda a: 0, lambda *, a: 0, "x: the argument a is no longer in position 1."),
        (lambda a=1: 0, lambda a: 0, "x: the argument a is now required."),
        (lambda a=1: 0, lambda a=2: 0, "x: the argument a no longer defaults to 1."),
        (lambda: 0, lambda *, a: 0, "x: the argument a is new and required."),
        (lambda: 0, 0, "x was a function, and is now a value."),
        (Literal["a", "b"], Literal["a"], "x has lost the choice 'b'."),
        (struct("a", "b"), struct("a"), "x.b is gone."),
        (struct("a", "b"), struct("b", "a"), "x: the argument b is no longer in position 2."),
        (struct("a"), struct("a", rename="upper"), "x.a is no longer the JSON field 'a'."),
        (game(view=lambda self: 0), game(), "x.view is gone."),
        (game(), game(f=abc.abstractmethod(lambda self: 0)), "x: a subclass must now define f."),
        (DetailedError, BareError, "x.line is gone."),
        (DetailedError, BareError, "x is no longer a subclass of ValueError."),
    ],
)
def test_a_break_in_python_is_named(before, now, message):
    assert message in compare.python_breaks(describe_object(before, "x"), describe_object(now, "x"))


@pytest.mark.parametrize(
    ("before", "now"),
    [
        (lambda a, *rest, b: 0, lambda a=1, *others, c=2, b: 0),
        (lambda *, a: 0, lambda a, b=1: 0),
        (struct("a"), struct("a", ("b", int, 0), module="elsewhere")),
        (game(_private=1), game(view=lambda self: 0)),
    ],
)
def test_an_addition_in_python_passes(before, now):
    assert not list(compare.python_breaks(describe_object(before, "x"), describe_object(now, "x")))


def view(**columns):
    return {"v": [{"name": name, "type": kind} for name, kind in columns.items()]}


@pytest.mark.parametrize(
    ("today", "breaks"),
    [
        ({}, ["The view v is gone."]),
        (view(a="date"), ["The column v.b is gone."]),
        (view(a="date", c="text", b="text"), ["The column v.b was number 2, and is now 3."]),
        (view(a="text", b="text"), ["The column v.a was date, and is now text."]),
        (view(a="date", b="text", c="text"), []),
    ],
)
def test_a_view_may_only_gain_columns_at_its_end(today, breaks):
    assert list(compare.view_breaks(view(a="date", b="text"), today)) == breaks


@pytest.mark.parametrize(
    ("actual", "found"),
    [
        ({"rows": [{"n": 1, "new": 2}], "new": 3}, []),
        ({"rows": [{"n": 2}]}, ["reply.rows[0].n was 1, and is now 2"]),
        ({"rows": [{}]}, ["reply.rows[0].n is missing"]),
        ({"rows": []}, ["reply.rows was [{'n': 1}], and is now []"]),
    ],
)
def test_a_recorded_reply_may_only_gain_fields(actual, found):
    assert list(differences({"rows": [{"n": 1}]}, actual)) == found
