"""The Rebus header, which says what each sign in the grid stands for."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ..._lines import Line
from ..._protocol import BodyError
from ..letters import cell_text
from ..limits import MAX_CELLS, MAX_REBUS_LENGTH, MAX_SOLUTIONS

# For each sign, its answer in each of the puzzle's solutions.
Rebuses = Mapping[str, tuple[str, ...]]

# Old archives separate the rules with commas.
_BETWEEN_RULES = re.compile(r"\s+|(?<![=\\]),(?=\s*+\S=)")
_RULE = re.compile(r"(.[^=]*)=(.+)")
_RESERVED = r"[|,()\\]"
_OPTION = re.compile(r"(?:\\.|[^|])+")
# One cell's part of an option for several cells: text in brackets, or one character.
_SEGMENT = re.compile(rf"\((?>(?:\\.|[^()\\])*)\)|\\{_RESERVED}|.")


def read_rebuses(headers: Sequence[Line]) -> Rebuses:
    rebuses: dict[str, tuple[str, ...]] = {}
    for number, text in headers:
        for rule in filter(None, _BETWEEN_RULES.split(text)):
            for sign, answers in _read_rule(rule, number):
                rebuses[sign] = (*rebuses.get(sign, ()), *answers)
                check_answers(rebuses[sign], number)
            if len(rebuses) > MAX_CELLS:
                raise BodyError(f"There can be at most {MAX_CELLS:,} rebus signs.", number)
    return rebuses


def write_rebuses(signs: Mapping[tuple[str, ...], str]) -> str:
    return " ".join(
        f"{sign}=" + re.sub(_RESERVED, r"\\\g<0>", answer)
        for answers, sign in signs.items()
        for answer in answers
    )


def check_answers(answers: Sequence[str], line: int) -> None:
    if len(answers) > MAX_SOLUTIONS:
        raise BodyError(f"A cell can have at most {MAX_SOLUTIONS} answers.", line)
    if max(map(len, answers)) > MAX_REBUS_LENGTH:
        raise BodyError(f"A cell can hold at most {MAX_REBUS_LENGTH} characters.", line)


def _read_rule(rule: str, line: int) -> Iterator[tuple[str, Sequence[str]]]:
    """`1=O|A` is a cell that takes either letter. `12=SE|CG` is two cells that change together."""
    malformed = BodyError(f"A rebus is written as 1=HEART, not {rule[:24]!r}.", line)
    if not (found := _RULE.fullmatch(rule)):
        raise malformed
    signs, options = found[1], _OPTION.findall(found[2]) or [found[2]]
    if len(signs) == 1:
        answers = [_answer(option, line) for option in options]
        # An answer's own slash would be taken for the one that joins them.
        yield signs, answers if "/" in found[2] else ["/".join(answers)]
        return
    segments = [_SEGMENT.findall(option) for option in options]
    if any(len(each) != len(signs) for each in segments):
        raise malformed
    for place, sign in enumerate(signs):
        yield sign, [_answer(each[place], line) for each in segments]


def _answer(text: str, line: int) -> str:
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    if not (answer := cell_text(re.sub(rf"\\({_RESERVED})", r"\1", text))):
        raise BodyError("A cell that is right when it is left empty cannot be played.", line)
    return answer
