import ast
import copy
import json
import math
import pickle
import subprocess
import sys
from collections import ChainMap, defaultdict

import pytest

import puzzlery_expr as expr
from expressions.exact import exact
from puzzlery_expr import UNDEFINED, _python

SCOPE = {
    "points": 300,
    "time": 95.5,
    "hints": 0,
    "won": True,
    "nothing": None,
    "word": "frog🐸",
    "counts": [4, 0, 2],
    "deeds": {"score": 72, "best-word": "lily"},
    "odd": 2**53 + 1,
    "vast": 10**400,
    "max": 5,
    "count": 2,
}


@pytest.mark.parametrize(
    ("source", "want"),
    [
        ("points * 2 - hints", 600),
        ("2 + 3 * 4 % 5", 4),
        ("points / hints", math.inf),
        ("points / -hints", -math.inf),
        ("hints / hints", math.nan),
        ("-points % 7", -6),
        ("points % hints", math.nan),
        ("hints * -1", -0.0),
        ("prior + points", 300),
        ("points + nothing", 300),
        ("prior - points", UNDEFINED),
        ("points * nothing", UNDEFINED),
        ("-prior", -0.0),
        ("won + won", 2),
        ("points + ' pts'", "300 pts"),
        (
            "'' + 1e21 + ' ' + 1e-7 + ' ' + 1e16 + ' ' + 1e-6",
            "1e+21 1e-7 10000000000000000 0.000001",
        ),
        ("counts + '!'", "4,0,2!"),
        ("' 0x10 ' * 1", 16),
        ("+'inf'", math.nan),
        ("'300' == points", True),
        ("'300' === points", False),
        ("won === 1", False),
        ("nothing == prior", True),
        ("nothing >= 0", True),
        ("prior >= 0", False),
        ("'30' < '4'", True),
        ("3 > 2 > 1", False),
        ("hints || 'none'", "none"),
        ("hints ?? 'none'", 0),
        ("[] && {} && 'both'", "both"),
        ("0 / 0 ? 1 : 2", 2),
        ("won?.5:1", 0.5),
        ("deeds.score + deeds['best-word'].length", 76),
        ("deeds.score.nope.deeper", UNDEFINED),
        ("counts[counts.length - 1]", 2),
        ("counts[-1]", UNDEFINED),
        ("word.length", 6),
        ("word[4] + word[5]", "🐸"),
        ("{points, [won]: [nothing,], 1.0: 2}", {"points": 300, "true": [None], "1": 2}),
        ("hints; this.points;", 300),
        ("", UNDEFINED),
        ("max(max, count) + count(counts)", 8),
    ],
)
def test_an_expression_means_what_it_does_in_angularjs(source, want):
    assert exact(expr.compile(source).evaluate(SCOPE)) == exact(want)


@pytest.mark.parametrize(
    ("source", "want"),
    [
        ("odd", 2.0**53),
        ("[odd]", [2.0**53]),
        ("odd - 1", 2.0**53 - 1),
        ("odd === 9007199254740992", True),
        ("odd + ''", "9007199254740992"),
        ("vast", math.inf),
        ("vast - points", math.inf),
        ("vast > points", True),
    ],
)
def test_a_big_int_is_the_nearest_double(source, want):
    assert exact(expr.compile(source).evaluate(SCOPE)) == exact(want)


def test_a_result_is_plain_data_of_its_own():
    result = expr.compile("{counts, half: points / 600, word}").evaluate(ChainMap(SCOPE))
    assert json.dumps(result, ensure_ascii=False) == (
        '{"counts": [4, 0, 2], "half": 0.5, "word": "frog🐸"}'
    )
    assert result["counts"] is not SCOPE["counts"]


def test_a_look_up_adds_nothing_to_a_defaultdict():
    scope = defaultdict(list, inner=defaultdict(list))
    assert expr.compile("a ?? this.b ?? inner.c").evaluate(scope) is UNDEFINED
    assert scope == {"inner": {}}


@pytest.mark.parametrize(
    "source", ["scope", "type", "v1", "__builtins__", "word.__class__", "module.pi", "module"]
)
def test_an_expression_reaches_only_data(source):
    assert expr.compile(source).evaluate({"word": "a", "module": math}) is UNDEFINED


def test_no_text_from_an_expression_becomes_python_source_or_a_python_name(monkeypatch):
    parsed, parse = [], ast.parse
    monkeypatch.setattr(ast, "parse", lambda text, **how: parsed.append(text) or parse(text, **how))
    _python._parsed.cache_clear()
    code = expr.compile("mine1.mine2 * 2 > 1 ? {mine3: 'mine4'} : max(mine5, 1)").evaluate.__code__
    assert parsed
    assert "mine" not in repr([parsed, code.co_names, code.co_varnames])


def test_an_expression_is_compiled_once_and_keeps_its_source():
    assert expr.compile("points + 1") is expr.compile("points + 1")
    assert expr.compile("points + 1").source == "points + 1"


def test_undefined_is_one_falsy_value_even_when_copied():
    assert not UNDEFINED
    assert copy.deepcopy(UNDEFINED) is pickle.loads(pickle.dumps(UNDEFINED)) is UNDEFINED


def test_importing_the_package_does_not_load_the_parser():
    script = "import sys, puzzlery_expr; print('lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
