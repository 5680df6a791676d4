"""A player's record in one game, and a puzzle's tally over all players."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from puzzlery._base.formats import format_value
from puzzlery._base.numbers import LARGEST
from puzzlery._base.web.text import site_text
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.completions import PersonalBest
from puzzlery._base.wire.stats import Best
from puzzlery._rules.content.champions import main_id
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.names import best_name, scope_name
from puzzlery._rules.content.reads import names_in
from puzzlery._rules.content.site import has_bests
from puzzlery._rules.content.structs import Leaderboard
from puzzlery._rules.evaluation.effects import Effects, Posting

# So that no number of plays can take a sum past the largest double.
_MOST_SUMMED = 1e290


class RecordKey(NamedTuple):
    game: str
    # Empty, except for a variant with uniqueStats.
    variant: str

    @classmethod
    def of(cls, rules: Resolved) -> "RecordKey":
        return cls(rules.game, (rules.variant or "") if rules.unique_stats else "")

    @property
    def symbol(self) -> str:
        """The record's name in the scope of `userAggregateStats`."""
        symbol = scope_name(self.game)
        return f"{symbol}-{self.variant}" if self.variant else symbol


class Measure(msgspec.Struct, frozen=True):
    """Something that a player can have a personal best in."""

    id: str
    title: str
    format_string: str
    lower_is_better: bool

    @classmethod
    def of(cls, board: Leaderboard) -> "Measure":
        lower_is_better = board.order == "Lower=better"
        return cls(main_id(board), board.display_name, board.format_string, lower_is_better)


POINTS = Measure("points", site_text("measure.points"), "%@", lower_is_better=False)
TIME = Measure("time", site_text("measure.time"), "[time]", lower_is_better=True)


def _sole_deed(board: Leaderboard) -> str | None:
    """A best on `round(points, 2)` is a best in points, and need not be told twice."""
    names = names_in(board.value_exp) if board.value_exp else {board.deed_id}
    return next(iter(names)) if len(names) == 1 else None


class Mark(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    value: Number
    text: str | None = None

    def formatted(self, measure: Measure) -> str:
        return format_value(measure.format_string, self.value, self.text)


class Extremes(msgspec.Struct, array_like=True):
    lowest: Mark
    highest: Mark

    def best(self, measure: Measure) -> Mark:
        return self.lowest if measure.lower_is_better else self.highest


@dataclass(slots=True)
class Record:
    played: int = 0
    seconds: float = 0
    stats: dict[str, Number] = field(default_factory=dict)
    extremes: dict[str, Extremes] = field(default_factory=dict)
    # For `points` and `time`, their sum and how many plays it has in it.
    sums: dict[str, tuple[float, int]] = field(default_factory=dict)
    changed: bool = False

    def add(self, effects: Effects, *, solved: bool) -> None:
        # Giving up quickly would flatter an average time.
        for name in ("points", "time") if solved else ("points",):
            if (value := effects.scope.get(name)) is not None:
                total, count = self.sums.get(name, (0.0, 0))
                self.sums[name] = total + max(-_MOST_SUMMED, min(value, _MOST_SUMMED)), count + 1
        self.played += 1
        self.seconds = min(self.seconds + max(effects.scope.get("time", 0), 0), LARGEST)
        self.stats = effects.user_stats
        self.changed = True

    def add_bests(self, effects: Effects, prefix: str, *, solved: bool) -> list[PersonalBest]:
        """Returns the earlier bests that the play beat. `prefix` is its rules' `bests_prefix`."""
        beaten: list[PersonalBest | None] = []
        on_show: list[Posting] = []
        for posting in effects.postings:
            board = posting.board
            if not has_bests(board):
                continue
            before = self._mark(prefix + main_id(board), Mark(posting.value, posting.text))
            if posting.shown:
                on_show.append(posting)
                if before:
                    beaten.append(self._gain(prefix, Measure.of(board), before))
        # Giving up quickly is no best time.
        for measure in (POINTS, TIME) if solved else (POINTS,):
            own = effects.scope.get(measure.id)
            before = None if own is None else self._mark(prefix + measure.id, Mark(own))
            if before and not any(_tells(posting, measure, own) for posting in on_show):
                beaten.append(self._gain(prefix, measure, before))
        return [best for best in beaten if best]

    def bests(self, boards: Iterable[Leaderboard], prefix: str) -> list[Best]:
        shown = [board for board in boards if not board.hidden and has_bests(board)]
        covered = {_sole_deed(b) for b in shown if prefix + b.stable_id in self.extremes}
        measures = [*map(Measure.of, shown), *(m for m in (POINTS, TIME) if m.id not in covered)]
        marks = self._best_marks(measures, prefix)
        return [Best(m.title, mark.formatted(m), prefix + m.id, mark.value) for m, mark in marks]

    def best_values(self, rules: Resolved) -> dict[str, Number]:
        """`points` and `time` are the deeds' own, even where a board has that name."""
        if not self.extremes:
            return {}
        measures = [*map(Measure.of, rules.augmentations.leaderboards), POINTS, TIME]
        marks = self._best_marks(measures, rules.bests_prefix)
        return {best_name(measure.id): mark.value for measure, mark in marks}

    def _best_marks(self, measures: Iterable[Measure], prefix: str) -> list[tuple[Measure, Mark]]:
        found = ((measure, self.extremes.get(prefix + measure.id)) for measure in measures)
        return [(measure, extremes.best(measure)) for measure, extremes in found if extremes]

    def _mark(self, name: str, mark: Mark) -> Extremes | None:
        """The earlier extremes, if this is beyond them."""
        before = self.extremes.get(name)
        if before is None:
            self.extremes[name] = Extremes(mark, mark)
        elif mark.value < before.lowest.value:
            self.extremes[name] = Extremes(mark, before.highest)
        elif mark.value > before.highest.value:
            self.extremes[name] = Extremes(before.lowest, mark)
        else:
            return None
        return before

    def _gain(self, prefix: str, measure: Measure, before: Extremes) -> PersonalBest | None:
        best, previous = self.extremes[prefix + measure.id].best(measure), before.best(measure)
        if best is previous:
            return None
        return PersonalBest(measure.title, best.formatted(measure), previous.formatted(measure))


def _tells(posting: Posting, measure: Measure, value: object) -> bool:
    """Whether a best on this board is also the best in a deed."""
    same_way = (posting.board.order == "Lower=better") == measure.lower_is_better
    return (same_way and posting.value == value) or _sole_deed(posting.board) == measure.id


@dataclass(slots=True)
class Tally:
    completions: int = 0
    stats: dict[str, Number] = field(default_factory=dict)
    changed: bool = False

    def add(self, effects: Effects) -> None:
        self.completions += 1
        self.stats = effects.puzzle_stats
        self.changed = True
