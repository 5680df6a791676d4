"""Whether the rows of an answer differ by more than noise."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Any, NamedTuple

import numpy as np
from asyncpg import Record

from puzzlery._base.wire.query import Comparison, Query
from puzzlery._features.analytics.noise.by_player import ByPlayer
from puzzlery._features.analytics.noise.estimates import MISS, Estimate, Totals, difference
from puzzlery._features.analytics.noise.words import Wording

MOST_PAIRED_ROWS = 6
MAX_COMPARED_ROWS = 400

Row = dict[str, Any]


class _Pair(NamedTuple):
    row: int
    # None for the rest of the row's set, taken together.
    other: int | None


def compare(
    query: Query, by_player: ByPlayer, records: Sequence[Record], rows: Sequence[Row]
) -> list[Comparison]:
    """Rows are compared with those that differ from them only in the last group."""
    groups = list(query.group_by or ())
    sets = [(m, places) for m in by_player.ratios for places in _sets(rows, groups[:-1], m)]
    count = sum(len(_pairs(places)) for _, places in sets)
    if count and (before := by_player.rows_before_limit(records[0])) > len(rows):
        # The top few of many rows were picked for standing out, so every pair has had its chance.
        count = max(count, comb(before, 2) * len(by_player.ratios))
    found = []
    for measure, places in sets:
        ratio = by_player.ratios[measure]
        totals = {place: by_player.totals(records[place], measure) for place in places}
        for (row, other), first, second in _estimates(by_player, measure, totals):
            wording = Wording(measure, groups, rows[row], None if other is None else rows[other])
            if first is None or second is None:
                found.append(Comparison(measure, row, other, "tooFew", wording.too_few()))
                continue
            # Bonferroni's rule: the comparisons share one chance in twenty of a false alarm.
            gap = difference(first, second, MISS / count)
            value = gap.value * ratio.scale
            low, high = sorted((gap.low * ratio.scale, gap.high * ratio.scale))
            words = wording.gap(value, low, high, is_share=ratio.reads_as_share)
            verdict: Any = "noise" if low <= 0 <= high else "real"
            found.append(
                Comparison(
                    measure, row, other, verdict, words, value, low, high, gap.shared_players
                )
            )
    return found


def _sets(rows: Sequence[Row], shared_groups: Sequence[str], measure: str) -> list[list[int]]:
    sets = defaultdict(list)
    for place, row in enumerate(rows):
        if row[measure] is not None:
            # As text, because Python takes true for 1.
            sets[repr([row[name] for name in shared_groups])].append(place)
    return [places for places in sets.values() if len(places) > 1]


def _pairs(places: Sequence[int]) -> list[_Pair]:
    if len(places) > MOST_PAIRED_ROWS:
        return [_Pair(place, None) for place in places]
    return [_Pair(*pair) for pair in combinations(places, 2)]


def _estimates(
    by_player: ByPlayer, measure: str, totals: dict[int, Totals]
) -> Iterator[tuple[_Pair, Estimate | None, Estimate | None]]:
    own = {place: by_player.estimate(each, measure) for place, each in totals.items()}
    everyone = _pooled(list(totals.values()))
    for pair in _pairs(list(totals)):
        if pair.other is None:
            rest = _without(everyone, totals[pair.row])
            yield pair, own[pair.row], by_player.estimate(rest, measure)
        else:
            yield pair, own[pair.row], own[pair.other]


def _pooled(rows: Sequence[Totals]) -> Totals:
    players, places = np.unique(np.concatenate([row.players for row in rows]), return_inverse=True)
    tops, bottoms = np.zeros((2, len(players)))
    np.add.at(tops, places, np.concatenate([row.tops for row in rows]))
    np.add.at(bottoms, places, np.concatenate([row.bottoms for row in rows]))
    return Totals(players, tops, bottoms)


def _without(everyone: Totals, row: Totals) -> Totals:
    places = np.searchsorted(everyone.players, row.players)
    tops, bottoms = everyone.tops.copy(), everyone.bottoms.copy()
    tops[places] -= row.tops
    bottoms[places] -= row.bottoms
    return Totals(everyone.players, tops, bottoms)
