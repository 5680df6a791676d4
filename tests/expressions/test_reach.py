import math

import pytest

import puzzlery_expr as expr
from expressions.exact import exact
from puzzlery_expr._functions import FUNCTIONS
from puzzlery_expr._operators import ARITHMETIC, COMPARISONS


def touched(*_):
    raise AssertionError("An expression ran a method of an opaque object.")


class Opaque:
    secret = "hidden"
    __bool__ = __len__ = __iter__ = __contains__ = __getitem__ = __getattr__ = __call__ = touched
    __eq__ = __ne__ = __lt__ = __gt__ = __add__ = __radd__ = __mul__ = __rmul__ = touched
    __str__ = __float__ = __index__ = __neg__ = touched
    __hash__ = object.__hash__


OWNERS = [{}, [1], (1,), "text", 1, 1.5, True, None, Opaque(), Opaque, math, len, b"x", {1}]


@pytest.mark.parametrize(
    "name", ["__class__", "__dict__", "__proto__", "constructor", "toString", "get", "secret", "pi"]
)
def test_no_attribute_of_any_value_can_be_reached(name):
    for source in (name, f"this.{name}", f"a.{name}", "a[key]", "a[[key]]", f"[a][0].{name}"):
        for owner in OWNERS:
            assert expr.compile(source).evaluate({"a": owner, "key": name}) is expr.UNDEFINED


@pytest.mark.parametrize("name", ["meter", "Meter", "FREE_TYPES", "retry", "truthy", "len"])
def test_the_compilers_own_names_cannot_be_reached(name):
    assert expr.compile(name).evaluate({}) is expr.UNDEFINED


def test_a_field_with_a_special_name_is_ordinary_data():
    assert expr.compile("{__proto__: {a: 1}}.a").evaluate({}) is expr.UNDEFINED
    assert expr.compile("a.__class__").evaluate({"a": {"__class__": 5}}) == 5


@pytest.mark.parametrize("source", ["a()", "a.upper()", "a['upper']()", "eval('1')", "a = 1"])
def test_nothing_in_a_scope_can_be_called_or_changed(source):
    with pytest.raises(expr.ExpressionError):
        expr.compile(source)


def test_an_opaque_object_acts_as_an_empty_one_and_none_of_its_methods_runs():
    pairs = [("a", "a"), ("a", "1"), ("1", "a"), ("a", "'x'"), ("'x'", "a"), ("['x']", "a")]
    sources = ["!a", "-a", "a ? 1 : 2", "a && 1", "a.length", "a[0]", "this[a]", "{[a]: 1}"]
    for left, right in pairs:
        sources += [f"{left} {operator} {right}" for operator in ARITHMETIC | COMPARISONS]
        for name, function in FUNCTIONS.items():
            arguments = [left, right, right][: function.most]
            if function.takes_arrow:
                sources.append(f"'' + {name}([{left}, {right}], item => item)")
            else:
                sources.append(f"{name}({', '.join(arguments)})")
        sources.append(f"join(sort(unique([{left}, {right}])))")
    for source in sources:
        evaluate = expr.compile(source).evaluate
        assert exact(evaluate({"a": Opaque()})) == exact(evaluate({"a": {}})), source


def test_an_opaque_object_never_comes_out():
    result = expr.compile("this").evaluate({"a": [Opaque()], "b": {Opaque(): 1}})
    assert result == {"a": [expr.UNDEFINED], "b": {"[object Object]": 1}}
