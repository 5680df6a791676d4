import pytest

import puzzlery_expr as expr
from puzzlery_expr._limits import (
    CACHED_EXPRESSIONS,
    CHARACTERS_PER_STEP,
    MAX_DEPTH,
    MAX_SOURCE_LENGTH,
    MAX_STEPS,
    MAX_VALUE_DEPTH,
    MAX_VALUE_SIZE,
)


def nest(shape, levels):
    source = "a"
    for _ in range(levels - 1):
        source = shape.replace("_", source)
    return source


def nested_list(levels):
    value = [1]
    for _ in range(levels - 1):
        value = [value]
    return value


def from_deep_in_the_stack(action, frames=300):
    return from_deep_in_the_stack(action, frames - 1) if frames else action()


def test_source_may_reach_the_length_limit_but_not_pass_it():
    assert expr.compile("1".ljust(MAX_SOURCE_LENGTH)).evaluate({}) == 1
    with pytest.raises(expr.ExpressionError, match=r"2,001 characters\. The limit is 2,000"):
        expr.compile("1".ljust(MAX_SOURCE_LENGTH + 1))


@pytest.mark.parametrize(
    ("shape", "want"),
    [
        ("_+a", MAX_DEPTH),
        ("a/(_)", 1),
        ("_<=a", True),
        ("a&&(_)", 1),
        ("_||a", 1),
        ("!_", False),
        ("-_", -1),
        ("a?_:0", 1),
        ("z?0:_", 1),
        ("_.a", expr.UNDEFINED),
        ("a[_]", expr.UNDEFINED),
        ("max(_,a)", 1),
        ("abs(_)", 1),
        ("[_]", nested_list(MAX_DEPTH - 1)),
        ("{[_]:1}", {"[object Object]": 1}),
    ],
)
def test_an_expression_may_reach_the_depth_limit_but_not_pass_it(shape, want):
    deepest = nest(shape, MAX_DEPTH)
    assert from_deep_in_the_stack(lambda: expr.compile(deepest).evaluate({"a": 1})) == want
    with pytest.raises(expr.ExpressionError, match="more than 100 steps deep"):
        expr.compile(nest(shape, MAX_DEPTH + 1))


@pytest.mark.parametrize("source", ["!" * 1999 + "a", "a" + "+a" * 999, "[" * 1000 + "]" * 1000])
def test_the_deepest_source_that_fits_is_refused(source):
    with pytest.raises(expr.ExpressionError, match="steps deep"):
        expr.compile(source)


def test_brackets_statements_and_arguments_add_no_depth():
    assert expr.compile("(" * 999 + "1" + ")" * 999).evaluate({}) == 1
    assert expr.compile("1;" * 1000).evaluate({}) == 1
    assert expr.compile(f"sum({'a,' * 900})").evaluate({"a": 1}) == 900


def test_built_text_may_reach_the_size_limit():
    half = "x" * (MAX_VALUE_SIZE // 2)
    assert expr.compile("half + half").evaluate({"half": half}) == half * 2


@pytest.mark.parametrize(
    "source",
    [
        "(half + half + 1).length",
        "[half, half]",
        "([half, half] + '').length",
        "upper(half + 'x').length",
        "[{[half]: 1}, {[half]: 1}]",
        "[items, items]",
    ],
)
def test_a_value_past_the_size_limit_is_refused(source):
    scope = {"half": "ß" * (MAX_VALUE_SIZE // 2), "items": [0] * (MAX_VALUE_SIZE // 2)}
    with pytest.raises(expr.ExpressionError, match="limit is 100,000 characters and items"):
        expr.compile(source).evaluate(scope)


@pytest.mark.parametrize("source", ["deep", "deep + ''", "deep > 0", "deep == 1", "sum([deep])"])
def test_a_scope_value_past_the_depth_limit_is_refused(source):
    evaluate = expr.compile(source).evaluate
    assert evaluate({"deep": nested_list(MAX_VALUE_DEPTH)})
    for levels in (MAX_VALUE_DEPTH + 1, 20_000):
        with pytest.raises(expr.ExpressionError, match="more than 100 levels deep"):
            evaluate({"deep": nested_list(levels)})


def test_a_deep_value_can_still_be_looked_into_compared_formatted_and_printed():
    scope = {"deep": nested_list(20_000), "twin": nested_list(20_000)}
    source = "deep && deep[0].length && deep != twin && !includes([deep], twin)"
    assert expr.compile(source).evaluate(scope) is True
    assert expr.format_value("%@", scope["deep"]) == "…"
    assert expr.to_text(scope["deep"]) == "[" * 20_000 + "1" + "]" * 20_000


def test_work_may_reach_its_limit_but_not_pass_it_and_each_evaluation_starts_afresh():
    evaluate = expr.compile("sum(items) + count(items) + includes(text, 'y')").evaluate
    text = "x" * (MAX_STEPS // 2 * CHARACTERS_PER_STEP)
    scope = {"items": [1] * (MAX_STEPS // 4), "text": text}
    assert evaluate(scope) == evaluate(scope) == MAX_STEPS // 2
    with pytest.raises(expr.ExpressionError, match="limit is 100,000 list items in all"):
        evaluate(scope | {"items": [1, *scope["items"]]})


@pytest.mark.parametrize(
    "part",
    [
        "items",
        "nested",
        "texts",
        "items=='a'",
        "items<1",
        "-items",
        "items*2",
        "max(items,1)",
        "abs(items)",
        "includes(items,0)",
        "this[items]",
        "{[items]:1}",
        "text",
        "text<'a'",
        "text.length",
        "text[0]",
        "!(text+1)",
        "!upper(text)",
        "1/0+-items",
    ],
)
def test_every_way_to_read_a_long_value_again_and_again_is_refused(part):
    items, text = [1] * 2_000, "é" * 99_000
    scope = {"items": items, "nested": [[items]], "text": text, "texts": [text]}
    assert expr.compile(f"count({part}) >= 0").evaluate(scope) is True
    with pytest.raises(expr.ExpressionError, match="reads too much"):
        expr.compile(f"sum({','.join([part] * 105)})").evaluate(scope)


def test_picking_from_a_long_list_is_no_work():
    scope = {"items": [7] * (MAX_STEPS + 1), "at": 5}
    assert expr.compile("items[at] + items.length").evaluate(scope) == MAX_STEPS + 8


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(expr.ExpressionError, match="reads too much"):
        expr.compile("loop + ''").evaluate({"loop": loop})


def test_the_cache_lets_old_expressions_go():
    first = expr.compile("'first'")
    for number in range(CACHED_EXPRESSIONS):
        expr.compile(f"'filler {number}'")
    assert expr.compile("'first'") is not first
