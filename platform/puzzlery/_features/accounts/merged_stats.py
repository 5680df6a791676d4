"""One record from two players' records of a game. No I/O."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.numbers import bounded
from puzzlery._rules.content.structs import Augmentations
from puzzlery._rules.evaluation.deeds import PlayDeeds
from puzzlery._rules.evaluation.effects import Priors, Stats
from puzzlery._rules.evaluation.evaluate import evaluate
from puzzlery._rules.fold.records import Extremes, Record, RecordKey


class PastPlay(NamedTuple):
    # As they were when it finished.
    augmentations: Augmentations
    # Those that can still be had.
    deeds: dict[str, Any]
    solved: bool
    counts: bool
    event_values: dict[str, Any]


class Side(NamedTuple):
    record: Record
    plays: Sequence[PastPlay]


def merged_record(key: RecordKey, own: Side, guest: Side, others: Mapping[str, Stats]) -> Record:
    """`others` is the stats of every game, by symbol, for a stat that reads another game's."""
    recount = Recount(key, others)
    mine, theirs = recount.without_dropped(own), recount.without_dropped(guest)
    merged = theirs
    if mine.played:
        joining = [play for play in guest.plays if play.counts]
        merged = recount.after(mine, joining)
        # Sums and bests come from the two records, so that they need no deed that may be gone.
        merged.stats = theirs.stats | merged.stats
        for stat in sums_in(joining) & theirs.stats.keys():
            merged.stats[stat] = bounded(mine.stats.get(stat, 0) + theirs.stats[stat])
        merged.extremes = mine.extremes | {
            name: _widest(marks, mine.extremes.get(name, marks))
            for name, marks in theirs.extremes.items()
        }
    merged.changed = True
    return merged


class Recount(NamedTuple):
    key: RecordKey
    others: Mapping[str, Stats]

    def after(self, start: Record, plays: Iterable[PastPlay]) -> Record:
        record = copy.deepcopy(start)
        for play in plays:
            # What the persistedDeeds section made is among the deeds already.
            rules = msgspec.structs.replace(play.augmentations, persisted_deeds=())
            by_symbol = {**self.others, self.key.symbol: record.stats}
            priors = Priors(player=record.stats, player_by_symbol=by_symbol)
            effects = evaluate(
                rules, PlayDeeds(play.deeds, frozenset(), (), events=play.event_values), priors
            )
            record.add(effects, solved=play.solved)
        return record

    def without_dropped(self, side: Side) -> Record:
        record, plays = side
        dropped = [play for play in plays if not play.counts]
        if not dropped:
            return record
        kept = self.after(Record(), (play for play in plays if play.counts))
        whole = self.after(Record(), plays)
        if not kept.played:
            return kept
        # What the deeds no longer account for is kept, since a recount would lose it.
        sums = sums_in(plays)
        for stat, value in record.stats.items():
            recounted = whole.stats.get(stat, 0)
            if stat not in whole.stats or (recounted != value and stat not in sums):
                kept.stats[stat] = value
            elif recounted != value:
                kept.stats[stat] = bounded(value - recounted + kept.stats.get(stat, 0))
        for name, marks in record.extremes.items():
            if marks != whole.extremes.get(name):
                kept.extremes[name] = marks
        return kept


def sums_in(plays: Iterable[PastPlay]) -> set[str]:
    """The stats that each of these plays only added to."""
    stats = [stat for play in plays for stat in play.augmentations.user_aggregate_stats]
    formulas = {stat.stable_id for stat in stats if stat.value_exp}
    return {stat.stable_id for stat in stats} - formulas


def _widest(one: Extremes, other: Extremes) -> Extremes:
    return Extremes(
        min(other.lowest, one.lowest, key=lambda mark: mark.value),
        max(other.highest, one.highest, key=lambda mark: mark.value),
    )
