"""The Design section: a style sheet, then a grid of the letters that it names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..._lines import Line
from ..._protocol import BodyError
from ..markup import color_of
from ..model import Cell

Rule = dict[str, str]

_PROPERTIES = (
    *("background", "background-color", "background-light", "background-dark"),
    *("bar-top", "bar-left"),
)
# Before version 4, the rules were wrapped in a style tag.
_END_OF_RULE = re.compile(r"\}|</style>", re.IGNORECASE)
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")


def read_design(lines: Sequence[Line]) -> tuple[dict[str, Rule], Sequence[Line]]:
    """The rule for each letter, and the grid's lines."""
    ends = [place for place, line in enumerate(lines) if _END_OF_RULE.search(line.text)]
    if not ends:
        message = "A design starts with rules, as in O { background: circle }."
        raise BodyError(message, lines[0].number)
    sheet = re.sub("(?i)</?style>", "", ";".join(line.text for line in lines[: ends[-1] + 1]))
    # A picture's address is not used, and it may hold any of the signs that separate rules.
    sheet = _QUOTED.sub(lambda found: re.sub(r"[^#\w]", "", found[0]), sheet)
    rules: dict[str, Rule] = {}
    for block in sheet.split("}"):
        selectors, _, declarations = block.partition("{")
        pairs = (each.lower().partition(":") for each in re.split("[;,]", declarations))
        rule = {name.strip(): value.strip() for name, _, value in pairs}
        known = {name: rule[name] for name in _PROPERTIES if name in rule}
        for letter in re.findall(r"[^\s,;]+", selectors):
            rules.setdefault(letter, {}).update(known)
    return rules, lines[ends[-1] + 1 :]


def styled(cell: Cell, rule: Rule) -> Cell:
    background = rule.get("background", "")
    light = rule.get("background-light") or rule.get("background-color")
    light = light or ("" if background == "circle" else background)
    dark = rule.get("background-dark", "")
    return replace(
        cell,
        circle=cell.circle or background == "circle",
        shaded=cell.shaded or bool(light or dark),
        color=color_of(light),
        dark_color=color_of(dark),
        bar_top=rule.get("bar-top", "false") != "false",
        bar_left=rule.get("bar-left", "false") != "false",
    )


def rule_of(cell: Cell) -> str:
    """The declarations that `styled` reads back. Empty for a plain cell."""
    declarations = {
        "background": cell.circle and "circle",
        "background-light": cell.shaded and (cell.color or "shaded"),
        "background-dark": cell.dark_color,
        "bar-top": cell.bar_top and "true",
        "bar-left": cell.bar_left and "true",
    }
    return "; ".join(f"{name}: {value}" for name, value in declarations.items() if value)
