import math

import pytest

from puzzlery_expr import UNDEFINED, format_value


@pytest.mark.parametrize(
    ("format_string", "value", "want"),
    [
        ("%@", 1234567.8915, "1,234,567.892"),
        ("%@", 100.0, "100"),
        ("%@", 1e21, "1,000,000,000,000,000,000,000"),
        ("%@", -(10**400), "-∞"),
        ("%@", "1200", "1200"),
        ("%@", True, "true"),
        ("%@", [1, "a"], "1,a"),
        ("%@", None, ""),
        ("%@", UNDEFINED, ""),
        ("$%@", 1200, "$1,200"),
        ("%@%", 50, "50%"),
        ("%x %T %p(a) %", 1, "%x %T %p(a) %"),
        ("%+%@", 5, "+5"),
        ("%+%@", -5, "-5"),
        ("%+%@", 0, "0"),
        ("%+%.", 119, "+1.19"),
        ("%+ over par", 1200, "+1,200 over par"),
        ("%+", -5, "-5"),
        ("%+", 0, "0"),
        ("%.", 119, "1.19"),
        ("%.", 120, "1.20"),
        ("%.", 100.5, "1.01"),
        ("%.", -5, "-0.05"),
        ("%.", -0.1, "0.00"),
        ("%.", 123456, "1,234.56"),
        ("%.", "fast", "fast"),
        ("%@ %p(word|words)", 1, "1 word"),
        ("%@ %p(word|words)", 0, "0 words"),
        ("%@ word%p(|s)", 1200, "1,200 words"),
        ("%p(one|other)", True, "other"),
        ("%p(a hint|%@ hints)", 3, "3 hints"),
        ("[time]", 282.5, "4:43"),
        ("[time]", 5, "0:05"),
        ("[time]", 59.5, "1:00"),
        ("[time]", 3599.6, "1:00:00"),
        ("[time]", 90061, "25:01:01"),
        ("[time]", -65, "-1:05"),
        ("[time]", math.nan, "NaN"),
        ("in [time]", 5, "in [time]"),
        ("%TD", 5, ""),
    ],
)
def test_a_format_string_is_filled_in(format_string, value, want):
    assert format_value(format_string, value) == want


def test_a_deeds_text_is_shown_as_it_is():
    assert format_value("%TD (%@)", 540, text="%@ \\1") == "%@ \\1 (540)"


def test_half_a_surrogate_pair_is_replaced():
    assert format_value("%@ %TD", "\ud83c", text="\udf89") == "\ufffd \ufffd"
