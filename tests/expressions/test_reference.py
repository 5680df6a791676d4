"""Every row of the language reference's tables gives the value that it shows."""

import re
from pathlib import Path

import pytest

import puzzlery_expr as expr
from puzzlery._rules.evaluation.deeds_file import read_scope
from puzzlery_expr._functions import FUNCTIONS

PAGE = (Path(__file__).parents[2] / "docs/designers/expressions.md").read_text()
PLAY = re.search(r"`play.json`:\n\n```json\n(.*?)```", PAGE, re.DOTALL)[1]
ROWS = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", PAGE.replace("\\|", "|"), re.MULTILINE)


@pytest.mark.parametrize(("source", "shown"), ROWS)
def test_a_row_is_true(source, shown):
    scope = read_scope(PLAY.encode(), "play.json")
    assert expr.to_text(expr.compile(source).evaluate(scope)) == shown


def test_every_function_has_a_row():
    assert FUNCTIONS.keys() <= {source.partition("(")[0] for source, _ in ROWS}
