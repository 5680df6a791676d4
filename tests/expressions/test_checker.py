import math
import random

import pytest

import puzzlery_expr as expr
from puzzlery_expr import Type

SCOPE = Type.object(
    {
        "points": Type.number(0, 100),
        "time": Type.number(0),
        "delta": Type.number(),
        "wordsFound": Type.number(),
        "wordsLongerThan4": Type.number(),
        "won": Type.boolean(),
        "word": Type.text(),
        "counts": Type.list(Type.number()),
        "prior": Type.number() | Type.missing(),
        "deeds": Type.object({"bestWord": Type.number()}),
        "event": Type.any(),
    }
)


@pytest.mark.parametrize(
    ("source", "column", "severity", "words"),
    [
        ("1 + pionts", 5, "error", "no name `pionts` here. Did you mean `points`?"),
        ("words_found", 1, "error", "Did you mean `wordsFound`?"),
        (
            "words-found * 2",
            1,
            "error",
            "read as a subtraction. In an expression, write `wordsFound`",
        ),
        ("words-longer-than-4", 1, "error", "write `wordsLongerThan4`"),
        ("deeds.best-word", 7, "error", "write `bestWord`"),
        ("deeds.bestWrod", 7, "error", "`deeds` has no field `bestWrod`. Did you mean `bestWord`?"),
        ("deeds.zzz", 7, "error", "The fields here are `bestWord`."),
        ("won == True", 8, "error", "Write `true`, in small letters."),
        ("sqrt", 1, "error", "To call the function, write `sqrt(number)`."),
        ("points.value", 8, "error", "`points` is a number, which has no field `value`"),
        ("counts.size", 8, "error", "write `counts.length`"),
        ("points +", 8, "error", "+"),
        ("1 < delta < 5", 1, "warning", "Comparisons do not chain"),
        (
            "points > 100",
            1,
            "warning",
            "never true, because `points` is no less than 0 and no more",
        ),
        ("time >= 0", 1, "warning", "always true"),
        ("delta > 9 && delta < 5", 14, "warning", "never true, because `delta` is no less than 9"),
        ("delta == 1 && delta == 2", 15, "warning", "never true, because `delta` is 1 here"),
        ("won === 1", 1, "warning", "never true, because `won` is true or false"),
        ("delta == 'gold'", 1, "warning", "never true, because `delta` is a number"),
        ("delta == 1 || 2", 15, "warning", "`2` always counts as true"),
        ("!delta == 1", 1, "warning", "Did you mean `!(delta == 1)`?"),
        ("word > 5", 1, "warning", "Did you mean `word.length`?"),
        ("counts * 2", 1, "warning", "Use `sum(counts)`"),
        ("round(word)", 7, "warning", "`word` is text, which is no use in arithmetic"),
        ("points + '1'", 10, "warning", "joins it on instead of adding"),
        ("points / 0", 10, "warning", "divides by zero"),
        ("counts ? 1 : 0", 1, "warning", "write `counts.length > 0`"),
        ("points; time", 1, "warning", "`points` has no effect"),
    ],
)
def test_a_slip_gets_one_finding_at_its_place(source, column, severity, words):
    [finding] = expr.check(source, SCOPE).findings
    assert (finding.line, finding.column, finding.severity) == (1, column, severity)
    assert words in finding.message


@pytest.mark.parametrize(
    "source",
    [
        "points-time",
        "max(prior, deeds.bestWord)",
        "prior > points ? prior : points",
        "delta > -1 ? delta : undefined",
        "points * (event.multiplier || 1)",
        "sum(counts) + counts[0] + word.length",
        "delta > 1 && delta < 5 || word == 'QUIZ'",
        "(delta > 1) == won",
    ],
)
def test_sound_formulas_get_none(source):
    assert expr.check(source, SCOPE).findings == ()


@pytest.mark.parametrize(
    ("source", "described"),
    [
        ("prior + 1", "a number"),
        ("prior * 2", "a number or undefined"),
        ("word + 1", "text"),
        ("points / 0", "infinite or NaN"),
        ("points > 200 && won", "false"),
        ("won ? [1] : null", "a list or null"),
        ("event", "anything"),
    ],
)
def test_types_are_inferred(source, described):
    assert expr.check(source, SCOPE).type.describe() == described


def test_every_finding_comes_in_one_run_with_the_names_that_are_read():
    checked = expr.check("pionts +\n  deeds.bestWord + tmie", SCOPE)
    assert [(f.line, f.column, f.unknown) for f in checked.findings] == [
        (1, 1, ("pionts",)),
        (2, 20, ("tmie",)),
    ]
    assert checked.reads == {("pionts",), ("deeds", "bestWord"), ("tmie",)}


def random_source(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        names = "points time delta won word counts prior event deeds.bestWord counts[0] word.length"
        return rng.choice(
            [
                *names.split(),
                *[
                    "0",
                    "1",
                    "5",
                    "-2",
                    "0.5",
                    "true",
                    "null",
                    "undefined",
                    "''",
                    "'5'",
                    "'a'",
                    "[]",
                    "{}",
                ],
            ]
        )
    a, b, c = (f"({random_source(rng, depth - 1)})" for _ in range(3))
    operator = rng.choice(
        [
            "+",
            "-",
            "*",
            "/",
            "%",
            "<",
            "<=",
            ">",
            ">=",
            "==",
            "!=",
            "===",
            "!==",
            "&&",
            "&&",
            "||",
            "??",
        ]
    )
    function = rng.choice(["min", "max", "sum", "avg", "count", "round", "log", "includes"])
    single = rng.choice(["-", "+", "!", "abs", "floor", "sqrt", "lower"])
    forms = f"{a} ? {b} : {c}", f"{function}({a}, {b})", f"{single}{a}", f"{a}[{b}]", f"[{a}, {b}]"
    items = rng.choice([a, "counts", f"[{a}, {c}]"])
    arrowed = rng.choice(["filter", "map", "any", "all"])
    listed = rng.choice(["unique", "sort", "reverse", "join", "letters"])
    pick = rng.choice(["", "[0]"])
    forms += (
        f"{arrowed}({items}, {rng.choice(['delta', 'word'])} => {b}){pick}",
        f"{listed}({items}){pick}",
        f"{rng.choice(['join', 'startsWith'])}({items}, {b})",
    )
    return rng.choice([*forms, *[f"{a} {operator} {b}"] * 7])


def random_scope(rng):
    return {
        "points": rng.choice([0, 1, 5, 100]),
        "time": rng.choice([0, 0.5, 1e308]),
        "delta": rng.choice([-2, -0.0, 0, 1, 5]),
        "won": rng.random() < 0.5,
        "word": rng.choice(["", "5", "quiz", "length"]),
        "counts": rng.choice([[], [5], [1, 2]]),
        "prior": rng.choice([expr.UNDEFINED, -1, 3]),
        "deeds": {"bestWord": rng.choice([0, 7])},
        "event": rng.choice([None, "x", -4, True, [[]], {"a": 1}, math.nan]),
    }


def allows(type_, value):
    if isinstance(value, bool):
        return type_.can_be_true if value else type_.can_be_false
    if isinstance(value, int | float) and not math.isnan(value):
        return type_.low <= value <= type_.high and (type_.can_be_finite or math.isinf(value))
    kinds = {float: "number", str: "text", list: "list", dict: "object", type(None): "null"}
    return kinds.get(type(value), "undefined") in type_.kinds


def test_no_expression_has_a_value_that_its_inferred_type_rules_out():
    rng = random.Random(3)
    for _ in range(1_500):
        source = random_source(rng, 3)
        inferred = expr.check(source, SCOPE).type
        for _ in range(12):
            scope = random_scope(rng)
            value = expr.compile(source).evaluate(scope)
            assert allows(inferred, value), (source, scope, value, inferred)


def test_a_message_that_quotes_half_a_character_can_still_be_sent():
    [finding] = expr.check(r"x['\ud800']", Type.object({"x": Type.object({})})).findings
    assert "has no field `\ufffd`" in finding.message
