"""Comparisons, in sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from puzzlery._base.wire.query import Comparison
from puzzlery._features.analytics.charts import shown


class Wording(NamedTuple):
    measure: str
    groups: Sequence[str]
    row: dict[str, Any]
    # None for the rest of the row's set.
    other: dict[str, Any] | None

    def too_few(self) -> str:
        one, other = self._sides()
        return f"Too few players to compare {self._subject()} between {one} and {other}."

    def gap(self, value: float, low: float, high: float, *, is_share: bool) -> str:
        one, other = self._sides()
        factor, unit = (100, " percentage points") if is_share else (1, "")

        def amount(number: float) -> str:
            return shown(float(f"{abs(number) * factor:.3g}"))

        if value:
            way, opposite = ("higher", "lower") if value > 0 else ("lower", "higher")
            seen = f"is {amount(value)}{unit} {way} for {one} than for {other}"
        else:
            way, opposite, seen = "higher", "lower", f"is the same for {one} as for {other}"
        least, most = (low, high) if value >= 0 else (high, low)
        if low <= 0 <= high:
            truth = f"from {amount(least)} {opposite} to {amount(most)} {way}"
            return f"Could be noise: {self._subject()} {seen}, but may really be anything {truth}."
        truth = f"{amount(least)} to {amount(most)}"
        return f"More than noise: {self._subject()} {seen}. The true gap is likely to be {truth}."

    def _subject(self) -> str:
        shared = " and ".join(_label(name, self.row[name]) for name in self.groups[:-1])
        return f"“{self.measure}”" + (f" in {shared}" if shared else "")

    def _sides(self) -> tuple[str, str]:
        name = self.groups[-1]
        other = "the rest" if self.other is None else _label(name, self.other[name])
        return _label(name, self.row[name]), other


def _label(group: str, value: object) -> str:
    if value is None:
        return f"no {group}"
    if isinstance(value, bool):
        return group if value else f"not {group}"
    return f"{group} {value}"


def findings(comparisons: Sequence[Comparison], groups: Sequence[str]) -> Iterator[str]:
    """A sentence or two for each measure."""
    if not comparisons:
        yield f"There is nothing to compare: no two rows differ only in “{groups[-1]}”."
    for measure in dict.fromkeys(each.measure for each in comparisons):
        verdicts = Counter(each.verdict for each in comparisons if each.measure == measure)
        real, judged = verdicts["real"], verdicts["real"] + verdicts["noise"]
        if not judged:
            yield f"There are too few players to say whether “{measure}” differs."
            continue
        if judged == 1:
            verdict = "is more than noise" if real else "could be noise"
            finding = f"The difference in “{measure}” {verdict}."
        elif real:
            verb = "is" if real == 1 else "are"
            finding = f"{real} of the {judged} differences in “{measure}” {verb} more than noise."
        else:
            every = "Both" if judged == 2 else f"All {judged}"
            finding = f"{every} differences in “{measure}” could be noise."
        if few := verdicts["tooFew"]:
            finding += f" {few} more {'has' if few == 1 else 'have'} too few players to judge."
        yield finding
