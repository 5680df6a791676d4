"""What a reported game might have said, going by its declarations alone."""

from collections.abc import Sequence
from random import Random
from typing import Any

from puzzlery._base.wire.completions import Deed
from puzzlery._rules.content.structs import DeedDeclaration

_OPEN_RANGE = 30


def draw_deeds(declared: Sequence[DeedDeclaration], seconds: float, random: Random) -> list[Deed]:
    standard = [DeedDeclaration(id=name) for name in ("points", "time", "hints")]
    deeds = []
    for declaration in declared or standard:
        value = _value(declaration, seconds, random)
        deeds.append(Deed(declaration.id, value, str(value) if declaration.text else None))
    return deeds


def _value(declaration: DeedDeclaration, seconds: float, random: Random) -> Any:
    if declaration.kind != "number":
        others = {"boolean": random.random() < 0.4, "text": "simulated", "list": [], "object": {}}
        return others[declaration.kind]
    low, high = declaration.min, declaration.max
    if low is None:
        low = 0 if high is None or high > 0 else high - _OPEN_RANGE
    if declaration.id == "time":
        value = round(seconds, 1)
    else:
        # Most players do well, and take few hints.
        share = random.betavariate(*((1, 12) if declaration.id == "hints" else (5, 2)))
        value = round(low + share * (_OPEN_RANGE if high is None else high - low))
    return max(low, value if high is None else min(value, high))
