import math

import pytest

from puzzlery_expr import UNDEFINED, to_text


@pytest.mark.parametrize(
    ("value", "want"),
    [
        (6.0, "6"),
        (1.5, "1.5"),
        (-0.0, "-0"),
        (1e21, "1e+21"),
        (math.nan, "NaN"),
        (-math.inf, "-Infinity"),
        (True, "true"),
        (None, "null"),
        (UNDEFINED, "undefined"),
        ('café "🐸"\n', '"café \\"🐸\\"\\n"'),
        ("\x1b[2J\x9b\u202e\ud83c", '"\\u001b[2J\\u009b\\u202e\\ud83c"'),
        ([1, 2.0], "[1, 2]"),
        ({"a": [], "b": {"c": UNDEFINED}}, '{"a": [], "b": {"c": undefined}}'),
    ],
)
def test_a_value_is_written_as_a_literal(value, want):
    assert to_text(value) == want
