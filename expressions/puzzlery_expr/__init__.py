"""Small, safe expressions over JSON-like values, with AngularJS's meaning.

>>> compile("points * 2").evaluate({"points": 3})
6.0
>>> format_value("%@ %p(word|words)", 1200)
'1,200 words'
"""

from ._checker import Checked, check
from ._errors import ExpressionError
from ._explain import explain
from ._expression import Expression, compile  # noqa: A004
from ._formats import format_value
from ._printing import to_text
from ._slips import Finding
from ._types import Type
from ._values import UNDEFINED

__all__ = [
    "UNDEFINED",
    "Checked",
    "Expression",
    "ExpressionError",
    "Finding",
    "Type",
    "check",
    "compile",
    "explain",
    "format_value",
    "to_text",
]
