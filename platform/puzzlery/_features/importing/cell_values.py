"""Numbers and truth values, as spreadsheets write them in different countries."""

import math
import re
from dataclasses import dataclass, field
from typing import Literal

from puzzlery._base.errors import InvalidError
from puzzlery._base.files.spelling import quoted
from puzzlery._features.importing.plays_file import AmbiguousError

DecimalMark = Literal["point", "comma"]

# Excel writes these in the language of its menus.
_TRUE = ("true", "истина", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "yes")
_FALSE = ("false", "ложь", "falsch", "faux", "falso", "onwaar", "no")
TRUTHS = dict.fromkeys(_TRUE, True) | dict.fromkeys(_FALSE, False)
_SHORT_TRUTHS = dict.fromkeys(("1", "t", "y"), True) | dict.fromkeys(("0", "f", "n"), False)

_MARKS: dict[DecimalMark, tuple[str, str]] = {"point": (".", ","), "comma": (",", ".")}
# Thousands may be set apart by the other mark, by any kind of space, or by a Swiss apostrophe.
_NUMBERS = {
    name: re.compile(
        rf"(?P<sign>[-+−]?)(?=[{mark}]?[0-9])"
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}\s'’][0-9]{{3}})+)"
        rf"(?P<rest>(?:[{mark}][0-9]+)?(?:[eE][-+]?[0-9]+)?)"
    )
    for name, (mark, other) in _MARKS.items()
}
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
# As accounting formats write a number below zero: (5) and 5-.
_NEGATIVE = re.compile(r"\A\((.+)\)\Z|\A(.+)-\Z")
# Also 12%, $5 and 1:23, so that such a column is refused and does not quietly become text.
_LIKE_A_NUMBER = re.compile(r"(?=\D*[0-9])[-+−(]?[$€£₽]?[-+0-9eE.,:'’\s]+[%$€£₽)]?")


def looks_like_a_number(cell: str) -> bool:
    return bool(_LIKE_A_NUMBER.fullmatch(cell.translate(_FULL_WIDTH)))


def read_truth(cell: str) -> bool:
    truth = TRUTHS.get(cell.lower(), _SHORT_TRUTHS.get(cell.lower()))
    if truth is None:
        raise InvalidError(f"{quoted(cell)} is neither TRUE nor FALSE.")
    return truth


def marks_shown_by(cell: str) -> set[DecimalMark]:
    """The decimal mark, if this number can be read with only one, as 12,5 can."""
    marks = set(_readings(cell))
    return marks if len(marks) == 1 else set()


@dataclass
class NumberReader:
    mark: DecimalMark | None
    # The marks that the file is known to use.
    shown: set[DecimalMark] = field(default_factory=set)
    # Whether the file is laid out as programs write it, so that 1.234 has a decimal point.
    is_plain: bool = False

    def number(self, cell: str) -> float:
        readings = _readings(cell)
        if not readings:
            advice = (
                "Write a time in seconds." if ":" in cell else "Write digits, or leave it empty."
            )
            raise InvalidError(f"{quoted(cell)} is not a number. {advice}")
        if self.mark:
            if self.mark not in readings:
                raise InvalidError(f"{quoted(cell)} is not a number with a decimal {self.mark}.")
            return readings[self.mark]
        if len(values := set(readings.values())) == 1:
            return values.pop()
        if len(self.shown) == 1:
            return readings[next(iter(self.shown))]
        if self.is_plain and not self.shown and "." in cell:
            return readings["point"]
        raise AmbiguousError(
            f"{quoted(cell)} is {readings['point']} with --decimal point, and {readings['comma']} "
            "with --decimal comma. Add the one that you mean."
        )


def _readings(cell: str) -> dict[DecimalMark, float]:
    text = _NEGATIVE.sub(r"-\1\2", cell.translate(_FULL_WIDTH))
    readings: dict[DecimalMark, float] = {}
    for name, pattern in _NUMBERS.items():
        if found := pattern.fullmatch(text):
            whole = found["sign"].replace("−", "-") + re.sub(r"\D", "", found["whole"])
            value = float(whole + found["rest"].replace(",", "."))
            if math.isfinite(value):
                readings[name] = int(value) if value.is_integer() and abs(value) < 2**53 else value
    return readings
