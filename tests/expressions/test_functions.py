import math

import pytest

import puzzlery_expr as expr
from expressions.exact import exact
from puzzlery_expr import UNDEFINED
from puzzlery_expr._functions import FUNCTIONS

SCOPE = {"deeds": {"score": 72}, "counts": [4, None, 2], "word": "Frog"}

CASES = [
    ("filter(counts, n => n)", [4, 2]),
    ("filter(word, n => true)", UNDEFINED),
    ("map(counts, n => n * deeds.score)", [288, UNDEFINED, 144]),
    ("map(prior, n => 1)", UNDEFINED),
    ("map([0, 2], n => 4 / n)", [math.inf, 2]),
    ("any(counts, n => n > 3)", True),
    ("any([], n => true)", False),
    ("all(counts, n => n > 1)", False),
    ("all([], n => false)", True),
    ("all(prior, n => true)", False),
    ("unique([1, '1', true, 1, 0, -0, null, null, 'a', 'a'])", [1, "1", True, 0, None, "a"]),
    ("unique([0 / 0, 0 / 0, [], []]).length", 3),
    ("sort([10, 'b', null, 9, 'B', -1, true])", [-1, 9, 10, "B", "b", None, True]),
    ("sort(['\\uff5e', '🎉'])", ["🎉", "\uff5e"]),
    ("reverse(counts)", [2, None, 4]),
    ("reverse('a🎉b')", "b🎉a"),
    ("reverse(120)", "021"),
    ("reverse(prior)", UNDEFINED),
    ("join(counts)", "4,,2"),
    ("join([word, 1.5], ' + ')", "Frog + 1.5"),
    ("join(counts, prior)", UNDEFINED),
    ("letters('a🎉')", ["a", "🎉"]),
    ("letters(prior)", UNDEFINED),
    ("startsWith(word, 'Fr')", True),
    ("startsWith(word, 'fr')", False),
    ("startsWith('undefined', prior)", False),
    ("endsWith(word, 'og')", True),
    ("endsWith(prior, '')", False),
    ("max(prior, deeds.score)", 72),
    ("min(prior, deeds.score)", 72),
    ("max(100, deeds.score)", 100),
    ("max(counts, 3)", 4),
    ("min(counts, '3')", 2),
    ("max(prior, null, [])", UNDEFINED),
    ("max(1, word)", math.nan),
    ("min(1, 0 / 0)", math.nan),
    ("sum(counts, 1, prior)", 7),
    ("sum([])", 0),
    ("sum(prior)", UNDEFINED),
    ("sum(0.1, 0.2, 0.3) == 0.1 + 0.2 + 0.3", True),
    ("avg(counts)", 3),
    ("avg([])", UNDEFINED),
    ("count(counts)", 2),
    ("count(prior)", 0),
    ("abs(-2.5)", 2.5),
    ("abs(prior)", UNDEFINED),
    ("round(2.5)", 3),
    ("round(2.6)", 3),
    ("round(deeds.score)", 72),
    ("round(-2.5)", -3),
    ("round(-0.2)", 0),
    ("round(0.49999999999999994)", 0),
    ("round(1.005, 2)", 1.01),
    ("round(1250, -2)", 1300),
    ("round(1e308, 1e9)", 1e308),
    ("round(1, -1 / 0)", 0),
    ("round(1 / 0)", math.inf),
    ("round(prior)", UNDEFINED),
    ("floor(-1.5)", -2),
    ("floor(1 / 0)", math.inf),
    ("ceil(1.2)", 2),
    ("ceil(-0.2)", 0),
    ("clamp(deeds.score, 0, 50)", 50),
    ("clamp(-1, 0, 50)", 0),
    ("clamp(deeds.score, 0, prior)", 72),
    ("clamp(prior, 0, 50)", UNDEFINED),
    ("clamp(word, 0, 50)", math.nan),
    ("sqrt(9)", 3),
    ("sqrt(-1)", math.nan),
    ("log(10)", math.log(10)),
    ("log(1000, 10)", 3),
    ("log(8, 2)", 3),
    ("log(0)", -math.inf),
    ("log(-1)", math.nan),
    ("log(2, 1)", math.inf),
    ("includes(counts, 4)", True),
    ("includes(counts, '4')", False),
    ("includes([1], true)", False),
    ("includes(word, 'ro')", True),
    ("includes(prior, 'ro')", False),
    ("includes('undefined', prior)", False),
    ("lower(word)", "frog"),
    ("upper(word + 'ß')", "FROGSS"),
    ("upper(prior)", UNDEFINED),
]


@pytest.mark.parametrize(("source", "want"), CASES)
def test_a_function_gives_its_answer(source, want):
    assert exact(expr.compile(source).evaluate(SCOPE)) == exact(want)


def test_every_function_has_a_case():
    assert {source.partition("(")[0] for source, _ in CASES} == set(FUNCTIONS)
