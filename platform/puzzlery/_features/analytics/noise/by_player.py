"""The part of a query's statement that brings each player's totals along with each row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from asyncpg import Record

from puzzlery._base.errors import InvalidError
from puzzlery._base.numbers import is_finite
from puzzlery._features.analytics.noise.estimates import Ends, Estimate, Totals, estimate
from puzzlery._features.analytics.noise.ratios import Ratio

MAX_INTERVALS = 10_000
MAX_PLAYER_TOTALS = 2_000_000

# Not plain `player_id`, which may be one of the query's own groups.
_PLAYER = "float8send(player_id)"
ROLLUP = f"rollup({_PLAYER})"


def columns_by_player(ratios: Sequence[Ratio]) -> list[str]:
    """For the query that groups by ROLLUP. It has a row for each player, and one for them all."""
    sums = [sql for ratio in ratios for sql in (ratio.top, ratio.bottom)]
    packed = " || ".join([_PLAYER, *(f"float8send(coalesce({sql}, 0))" for sql in sums)])
    return [f"grouping({_PLAYER}) = 1 as is_whole", f"{packed} as packed"]


def gathered(sql: str, keys: Sequence[str], aggregates: Sequence[str]) -> str:
    """One row for each group again, with its players' totals packed into bytes."""
    columns = [
        *keys,
        # Not `min`, which PostgreSQL lacks for true and false.
        *(f"(array_agg({name}) filter (where is_whole))[1] as {name}" for name in aggregates),
        "string_agg(packed, '') filter (where not is_whole) as packed",
        "count(*) - 1 as players",
    ]
    grouping = f" group by {', '.join(keys)}" if keys else ""
    return f"select {', '.join(columns)} from ({sql}) by_player{grouping}"


def outputs(ratios: int) -> list[str]:
    """The packed totals, unless there are too many to send, and the number of rows."""
    fits = f"sum(players) over () * {ratios} <= {MAX_PLAYER_TOTALS}"
    return [f"case when {fits} then coalesce(packed, '') end", "count(*) over ()"]


def end_names(measure: str) -> tuple[str, str]:
    return f"{measure}_low", f"{measure}_high"


class ByPlayer(NamedTuple):
    """Reads what `outputs` put in a record."""

    ratios: dict[str, Ratio]
    place: int
    limit: int | None

    def rows_before_limit(self, record: Record) -> int:
        return int(record[self.place + 1])

    def check_size(self, record: Record) -> None:
        rows = min(self.rows_before_limit(record), self.limit or MAX_INTERVALS + 1)
        if rows * len(self.ratios) > MAX_INTERVALS:
            excess = f"over {MAX_INTERVALS:,} intervals"
        elif record[self.place] is None:
            excess = f"over {MAX_PLAYER_TOTALS:,} totals, one for each player, row and measure"
        else:
            return
        advice = "Choose fewer days, groups or measures."
        message = f"intervals: this needs {excess}, which is the limit. {advice}"
        raise InvalidError(message, field="intervals")

    def totals(self, record: Record, measure: str) -> Totals:
        table = np.frombuffer(record[self.place], ">f8").reshape(-1, 1 + 2 * len(self.ratios))
        top = 1 + 2 * list(self.ratios).index(measure)
        tops, bottoms = (table[:, column].astype(np.float64) for column in (top, top + 1))
        return Totals(table[:, 0].astype(np.int64), tops, bottoms)

    def estimate(self, totals: Totals, measure: str) -> Estimate | None:
        is_share = self.ratios[measure].may_be_share and bool(np.all(totals.tops <= totals.bottoms))
        return estimate(totals, is_share=is_share)

    def ends(self, record: Record, measure: str) -> Iterator[tuple[str, float | None]]:
        found = self.estimate(self.totals(record, measure), measure)
        ends: Ends | tuple[()] = found.ends() if found and found.has_interval else ()
        scaled = sorted(map(self.ratios[measure].scaled, ends))
        shown = scaled if scaled and all(map(is_finite, scaled)) else [None, None]
        return zip(end_names(measure), shown, strict=True)
