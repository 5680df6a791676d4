"""Stats as they would be without one play, as far as the deeds allow. No I/O.

Each function also returns, in words, what may still include the play.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlery._base.numbers import tidy
from puzzlery._features.accounts import merged_stats
from puzzlery._features.accounts.merged_stats import Recount, sums_in
from puzzlery._history.finished_plays import PastPlay, reads_of
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.content.structs import AggregateStat
from puzzlery._rules.evaluation.effects import Priors, Stats
from puzzlery._rules.evaluation.evaluate import evaluate
from puzzlery._rules.fold.records import Extremes, Mark, Record, RecordKey, Tally


class Counted(NamedTuple):
    play: PastPlay
    # As they were when it finished, but for the stats that were backfilled since.
    rules: Resolved
    seconds_since_open: float | None
    # By section and id, the backfilled stats that read a deed which `rules` works out otherwise.
    reworked: frozenset[tuple[str, str]]

    def lacks(self, stats: Sequence[AggregateStat], section: str) -> set[str]:
        """Those of these stats that read a deed that is gone, or was reworked."""
        gone = self.play.gone
        return {
            stat.stable_id
            for stat in stats
            if (section, stat.stable_id) in self.reworked
            or (gone and gone & reads_of(stat, section))
        }

    def to_recount(self) -> merged_stats.PastPlay:
        rules = self.rules.augmentations
        # A recount expects what the persistedDeeds section made to be among the deeds.
        deeds = evaluate(rules, self.play.deeds, Priors()).scope
        return merged_stats.PastPlay(
            rules, deeds, self.play.solved, True, self.play.deeds.event_values
        )


def record_without(
    voided: Counted, plays: Sequence[Counted], record: Record, others: Mapping[str, Stats]
) -> tuple[Record, list[str]]:
    """`plays` is all that the record counts, in order."""
    rest = [each for each in plays if each.play.play_id != voided.play.play_id]
    if not rest:
        return Record(changed=True), []
    recount = Recount(RecordKey.of(voided.rules), others)
    whole, kept, alone = (
        recount.after(Record(), (each.to_recount() for each in some))
        for some in (plays, rest, [voided])
    )
    sums = sums_in([each.to_recount() for each in plays])
    own_lacks, *_ = lacks = [
        each.lacks(each.rules.augmentations.user_aggregate_stats, "userAggregateStats")
        for each in (voided, *rest)
    ]
    stats, stuck = dict(record.stats), []
    touched = {stat.stable_id for stat in voided.rules.augmentations.user_aggregate_stats}
    for name in sorted(touched & stats.keys()):
        if name in sums and name not in own_lacks:
            stats[name] = tidy(stats[name] - whole.stats.get(name, 0) + kept.stats.get(name, 0))
        elif any(name in each for each in lacks) or whole.stats.get(name) != stats[name]:
            stuck.append(f"the player's stat {name}")
        elif name in kept.stats:
            stats[name] = kept.stats[name]
        else:
            del stats[name]

    extremes, own, theirs = {}, _marks(alone, [voided]), _marks(kept, rest)
    for name, ends in record.extremes.items():
        unexplained = [
            mark
            for mark in (ends.lowest, ends.highest)
            if mark not in own.get(name, []) and mark not in theirs.get(name, [])
        ]
        if unexplained and voided.play.gone and name not in own:
            stuck.append(f"the player's best for {name}")
        if marks := sorted([*theirs.get(name, []), *unexplained], key=lambda mark: mark.value):
            extremes[name] = Extremes(marks[0], marks[-1])
    return Record(kept.played, kept.seconds, stats, extremes, changed=True), stuck


def tally_without(
    voided: Counted, plays: Sequence[Counted] | None, tally: Tally
) -> tuple[Tally, list[str]]:
    """`plays` is all that the tally counts, in order, or None if they were not read."""
    if tally.completions == 1:
        return Tally(0, {}), []
    stats, stuck = dict(tally.stats), []
    everyone = plays or [voided]
    rest = [each for each in everyone if each.play.play_id != voided.play.play_id]
    alone, whole, kept = _totals([voided]), _totals(everyone), _totals(rest)
    lacks = {
        each.play.play_id: each.lacks(
            each.rules.augmentations.puzzle_aggregate_stats, "puzzleAggregateStats"
        )
        for each in everyone
    }
    for stat in voided.rules.augmentations.puzzle_aggregate_stats:
        if (name := stat.stable_id) not in stats:
            continue
        if not stat.value_exp and name not in lacks[voided.play.play_id]:
            stats[name] = tidy(stats[name] - alone.get(name, 0))
        elif not plays or any(name in n for n in lacks.values()) or whole.get(name) != stats[name]:
            stuck.append(f"the puzzle's stat {name}")
        elif name in kept:
            stats[name] = kept[name]
        else:
            del stats[name]
    return Tally(tally.completions - 1, stats), stuck


def _totals(plays: Sequence[Counted]) -> Stats:
    totals: Stats = {}
    for play, rules, seconds, _ in plays:
        priors = Priors(puzzle=totals, seconds_since_open=seconds)
        totals = evaluate(rules.augmentations, play.deeds, priors).puzzle_stats
    return totals


def _marks(recounted: Record, plays: Sequence[Counted]) -> dict[str, list[Mark]]:
    """A receipt still has what a play posted when its deeds are gone."""
    marks = {name: [ends.lowest, ends.highest] for name, ends in recounted.extremes.items()}
    for each in plays:
        for post in each.play.receipt.posted:
            marks.setdefault(post.stable_id, []).append(Mark(post.value, post.text))
    return marks
