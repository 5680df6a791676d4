import json
import math

import puzzlery_expr as expr
from expressions.exact import exact

BEYOND_JSON = {
    "undefined": expr.UNDEFINED,
    "NaN": math.nan,
    "Infinity": math.inf,
    "-Infinity": -math.inf,
    "-0": -0.0,
}


def decode(text, parse_int=float):
    def revive(fields):
        return BEYOND_JSON[fields["$"]] if fields.keys() == {"$"} else fields

    return json.loads(text, parse_int=parse_int, object_hook=revive)


def read_cases(path):
    return [decode(line) for line in path.read_bytes().splitlines()]


def answer(source, scope):
    try:
        expression = expr.compile(source)
    except expr.ExpressionError:
        return "refused"
    return [exact(expression.evaluate(scope))]


def test_every_recorded_answer_is_given_for_scopes_of_floats_and_of_ints(shared):
    text = (shared / "conformance/scopes.json").read_bytes()
    floats, ints = decode(text), decode(text, parse_int=int)
    cases = read_cases(shared / "conformance/expressions.jsonl")
    wrong = [
        case
        for case in cases
        for scopes in (floats, ints)
        if answer(case["expr"], scopes[case.get("scope", "empty")])
        != ("refused" if "error" in case else [exact(case["want"])])
    ]
    assert len(cases) == 4000
    assert wrong == []
    assert exact(floats) == exact(ints) == exact(decode(text))


def test_every_recorded_number_is_formatted_alike(shared):
    cases = read_cases(shared / "conformance/en-us-numbers.jsonl")
    assert len(cases) == 150
    assert [expr.format_value("%@", case["value"]) for case in cases] == [
        case["want"] for case in cases
    ]
