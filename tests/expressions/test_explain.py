import pytest

import puzzlery_expr as expr

SCOPE = {"completionType": 0, "deeds": {"score": 7.5}, "runs": [4, 9], "i": 1, "long": "x" * 500}


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("completionType == 1", "completionType (0) == 1 → false"),
        ("max(prior, deeds.score)", "max(prior (undefined), deeds.score (7.5)) → 7.5"),
        ("sum(runs) *\n  2", "sum(runs ([4, 9])) (13) * 2 → 26"),
        ("runs[i] + 'a  b'", "runs[i (1)] (9) + 'a  b' → \"9a  b\""),
        ("!long", f'!long ("{"x" * 58}…) → false'),
        ("1 + 2", "1 + 2 → 3"),
    ],
)
def test_each_part_is_shown_with_its_value(source, shown):
    assert expr.explain(source, SCOPE) == shown
