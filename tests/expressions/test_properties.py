import copy
import itertools
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlery_expr as expr
from expressions.exact import exact
from expressions.walker import BINARY, walk
from puzzlery_expr._functions import FUNCTIONS

pytestmark = pytest.mark.filterwarnings("error", "ignore::pytest.PytestUnraisableExceptionWarning")

EDGE_NUMBERS = [0, 1, -7, 2**53, 2**53 + 1, -(2**53) - 1, 10**400, -(10**400)]
EDGE_NUMBERS += [0.0, -0.0, 2.5, 2.0**53, 1e308, 5e-324, math.inf, -math.inf, math.nan]
EDGE_VALUES = [
    *EDGE_NUMBERS,
    True,
    False,
    None,
    expr.UNDEFINED,
    "",
    "7",
    "a🎉",
    [],
    [2**53 + 1],
    {},
]
OPERATORS = [*BINARY, "&&", "||", "??"]

texts = st.text(st.characters() | st.sampled_from('\ud83c"\\\b\x1b\u202e'), max_size=6)
numbers = st.sampled_from(EDGE_NUMBERS) | st.integers() | st.floats()


def nested(leaves):
    def containers(inner):
        return st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab0"), inner)

    return st.recursive(leaves, containers, max_leaves=6)


def scopes(values):
    return st.fixed_dictionaries(dict.fromkeys("abc", values))


values = nested(st.sampled_from(EDGE_VALUES) | numbers | texts)
json_values = nested(
    st.none()
    | st.booleans()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.integers(-(2**53), 2**53)
    | texts
)


def filled(templates, inner):
    def fill(template, parts):
        return template.format(*parts)

    return st.builds(fill, st.sampled_from(templates), st.tuples(inner, inner, inner))


ARITHMETIC_SHAPES = [f"({{}} {operator} {{}})" for operator in OPERATORS]
ARITHMETIC_SHAPES += ["-{}", "+{}", "!{}", "({} ? {} : {})", "min({}, {})", "max({}, {})"]
OTHER_SHAPES = ["({}).a", "({}).length", "({})[0]", "({})[{}]", "[{}, {}]", "{{a: {}, [{}]: {}}}"]
OTHER_SHAPES += [
    f"{function.name}({', '.join(['{}'] * count)})"
    for function in FUNCTIONS.values()
    for count in (1, 2, 3)
    if function.takes(count) and not function.takes_arrow
]
OTHER_SHAPES += [
    f"{function}({items}, {parameter} => {{}})"
    for function in ("filter", "map", "any", "all")
    for items, parameter in (("{}", "a"), ("[{}, {}]", "b"))
]
NUMBER_LEAVES = ["a", "b", "c", "0", "1", "2.5", "9007199254740992", "1e999"]
OTHER_LEAVES = ["this", "missing", "true", "null", "undefined", "''", "'7'", "'🎉'"]


def sources(leaves, shapes):
    return st.recursive(st.sampled_from(leaves), lambda inner: filled(shapes, inner), max_leaves=20)


def doubles(value):
    if type(value) is int:
        return float(str(value))
    if isinstance(value, list):
        return [doubles(item) for item in value]
    if isinstance(value, dict):
        return {key: doubles(item) for key, item in value.items()}
    return value


def assert_agrees(source, scope):
    compiled = expr.compile(source).evaluate(scope)
    assert exact(compiled) == exact(walk(source, doubles(scope))), (source, scope)


@pytest.mark.parametrize("shape", ARITHMETIC_SHAPES)
def test_each_fast_path_agrees_with_the_walker_on_every_pair_of_edge_values(shape):
    pairs = [("a", "b"), ("a", "7"), ("7", "a"), ("a", "9007199254740992"), ("a", "'7'")]
    for operands, (a, b) in itertools.product(pairs, itertools.product(EDGE_VALUES, repeat=2)):
        if "b" in operands or b is None:
            assert_agrees(shape.format(*operands, "a"), {"a": a, "b": copy.copy(b)})


@settings(max_examples=300)
@given(sources(NUMBER_LEAVES, ARITHMETIC_SHAPES), scopes(numbers))
def test_formulas_over_numbers_agree_with_the_walker(source, scope):
    assert_agrees(source, scope)


@settings(max_examples=300)
@given(sources(NUMBER_LEAVES + OTHER_LEAVES, ARITHMETIC_SHAPES + OTHER_SHAPES), scopes(values))
def test_any_expression_agrees_with_the_walker_and_leaves_its_scope_alone(source, scope):
    # A deep copy would keep one list shared between two names, which `doubles` does not.
    scope = {name: copy.deepcopy(value) for name, value in scope.items()}
    before = repr(scope)
    assert_agrees(source, scope)
    assert repr(scope) == before


PIECES = [*"()[]{}?:.,;'\"`\\=&|!+-*/%<>#“ \n\0\ud83cé", "a", "1", "max", "and", "??", "'x'", "${"]
PIECES += ["=>", "map(a,", "a=>"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_source_compiles_or_is_refused_at_a_place_inside_it(source):
    try:
        assert_agrees(source, {"a": 1})
    except expr.ExpressionError as error:
        line, column, message = error.line, error.column, error.message
        assert 1 <= column <= len(source.split("\n")[line - 1])
        assert message.isprintable()


@given(json_values)
def test_a_printed_json_value_reads_back_as_json_and_as_an_expression(value):
    printed = expr.to_text(value)
    assert exact(json.loads(printed.encode(), parse_int=float)) == exact(value)
    assert exact(expr.compile(printed).evaluate({})) == exact(value)


@given(st.sampled_from(["%@ %TD", "%+ %p(a|%.)", "%.", "[time]", "%\ud83c%p("]), values, texts)
def test_any_value_formats_to_text_that_can_be_encoded(format_string, value, text):
    formatted = expr.format_value(format_string, value, text)
    assert formatted.encode(errors="replace").decode() == formatted
