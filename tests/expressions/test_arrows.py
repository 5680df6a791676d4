import pytest

import puzzlery_expr as expr
from puzzlery_expr import Type

PLAY = {"words": ["noon", "quiz"], "points": 7, "deeds": {"bonus": 2}}
SCOPE = Type.of(PLAY)


def value(source, scope=PLAY):
    return expr.compile(source).evaluate(scope)


def test_a_parameter_hides_a_name_only_inside_its_arrow():
    assert value("[map([1], points => points), points]") == [[1], 7]
    assert value("map([1], points => this.points)") == [7]
    assert value("map([1, 2], a => sum(map([10], a => a)) + a)") == [11, 12]
    assert value("map([1, 2], a => map([10, 20], (b) => a + b))") == [[11, 21], [12, 22]]
    assert value("map([1], n => {n})") == [{"n": 1}]


@pytest.mark.parametrize("name", ["filter", "map", "any", "all", "sort", "join", "letters"])
def test_a_deed_may_have_a_functions_name(name):
    assert value(f"{name} + sum(map([1], n => n * {name}))", {name: 3}) == 6
    checked = expr.check(f"{name} * 2", Type.of({name: 3}))
    assert (checked.findings, checked.reads) == ((), {(name,)})


@pytest.mark.parametrize(
    ("source", "column", "advice"),
    [
        ("w => w", 3, "An arrow goes only in"),
        ("[w => w]", 4, "An arrow goes only in"),
        ("max(points => 5)", 12, "Write `>=`"),
        ("map(words, (w => w))", 15, "An arrow goes only in"),
        ("map(words, a => b => 1)", 19, "An arrow goes only in"),
        ("filter(words, w => w.length => 5)", 29, "Write `>=`"),
        ("filter(words, w.length => 5)", 24, "Write `>=`"),
        ("filter(words, this => 5)", 20, "An arrow goes only in"),
        ("filter(words, length > 5)", 15, "Write `filter(list, item => condition)`"),
        ("filter(w => w, words)", 8, "takes a list and then an arrow"),
        ("any(words)", 1, "takes 2 values, not 1"),
        ("map(words, (w, i) => i)", 12, "An arrow has one name"),
        ("map(words, w -> w)", 14, "An arrow is written `=>`"),
        ("map(words, w =>)", 16, "A value is missing"),
        ("words.every(w => w)", 7, "Did you mean `all(list, item => condition)`?"),
        ("startswith(a, b)", 1, "Did you mean `startsWith("),
    ],
)
def test_a_misplaced_arrow_is_pointed_at(source, column, advice):
    with pytest.raises(expr.ExpressionError) as refusal:
        expr.compile(source)
    assert advice in refusal.value.message
    assert refusal.value.column == column


@pytest.mark.parametrize(
    ("source", "column", "severity", "advice"),
    [
        ("any(points, n => n)", 5, "error", "`any` needs a list, but `points` is a number."),
        ("sort('abc')", 6, "error", "write `letters('abc')`"),
        ("startsWith(words, 'q')", 12, "error", "needs text, but `words` is a list"),
        ("any(words, w => w.size)", 19, "error", "write `w.length`"),
        ("any(words, item => itme)", 20, "error", "Did you mean `item`?"),
        ("any(words, w => true) && w", 26, "error", "There is no name `w`"),
        ("any(words, w => w > 4)", 17, "warning", "Did you mean `w.length`?"),
        ("map(words, w => w * 2)", 17, "warning", "no use in arithmetic"),
        ("filter(words, w => w) ? 1 : 0", 1, "warning", "always counts as true"),
    ],
)
def test_the_checker_knows_an_items_type(source, column, severity, advice):
    [finding] = expr.check(source, SCOPE).findings
    assert advice in finding.message
    assert (finding.column, finding.severity) == (column, severity)


def test_what_is_known_of_a_name_is_not_applied_to_a_parameter_that_hides_it():
    assert expr.check("points > 5 && any([1, 9], points => points < 3)", SCOPE).findings == ()


def test_a_parameter_is_not_a_name_that_is_read():
    checked = expr.check("map(words, points => points.length + deeds.bonus)", SCOPE)
    assert (checked.reads, checked.reads_everything) == ({("words",), ("deeds", "bonus")}, False)
    assert expr.check("map([deeds], d => d.bonus)", SCOPE).reads == {("deeds",)}
    assert expr.check("map(words, w => this[w])", SCOPE).reads_everything


def test_an_explanation_shows_only_the_parts_that_have_one_value():
    assert expr.explain("count(filter(words, w => count(letters(w)) < points))", PLAY) == (
        'count(filter(words (["noon", "quiz"]), w => count(letters(w)) < points (7)) '
        '(["noon", "quiz"])) → 2'
    )


def nested(depth, items="items"):
    return f"all({items}, a => " * depth + "tally.seen" + ")" * depth


class Tally(dict):
    reads = 0

    def get(self, _name, _default):
        self.reads += 1
        return True


@pytest.mark.parametrize(("depth", "length"), [(1, 100_001), (2, 400), (6, 10), (40, 2)])
def test_nested_arrows_stop_at_the_limit_on_work(depth, length):
    tally = Tally()
    with pytest.raises(expr.ExpressionError, match="reads too much"):
        value(nested(depth), {"items": [0] * length, "tally": tally})
    assert tally.reads <= (100_000 if depth > 1 else 0)


def test_arrows_may_be_as_deep_as_any_expression():
    assert value(nested(48, "[1]"), {"tally": {"seen": 1}}) is True


def test_a_long_body_costs_more_than_a_short_one():
    scope = {"items": [1] * 10_000}
    assert value("all(items, n => n + n)", scope) is True
    with pytest.raises(expr.ExpressionError, match="reads too much"):
        value(f"all(items, n => {' + '.join('n' * 40)})", scope)


@pytest.mark.parametrize(
    "source",
    [
        "map(" * 30 + "['ab']" + ", t => t + t)" * 30,
        "map(" * 30 + "[1]" + ", t => [t, t])" * 30,
        "join(" + "map(" * 30 + "[1]" + ", t => [t, t])" * 30 + ")",
        "join(items, text)",
        "map(items, n => letters(text))",
    ],
)
def test_a_value_cannot_be_grown_past_the_limits(source):
    with pytest.raises(expr.ExpressionError, match=r"too much|too large"):
        value(source, {"items": [0] * 40_000, "text": "x" * 90_000})
