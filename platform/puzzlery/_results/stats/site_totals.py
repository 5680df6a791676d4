"""Totals over all players, for all time and for each run of an event that has a goal."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Self

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.db.statements import Write
from puzzlery._base.numbers import bounded, tidy
from puzzlery._base.wire.common import Number
from puzzlery._rules.content.events import Run
from puzzlery._rules.fold.site_totals import ALL_TIME, Addition, TotalKey, goal_keys


class SiteTotals:
    """Those that one transaction works on, from their locking to their writing."""

    def __init__(self, values: dict[TotalKey, Number]) -> None:
        self._values = values
        self._changed: set[TotalKey] = set()

    @classmethod
    async def lock(cls, connection: Connection, keys: Collection[TotalKey]) -> Self:
        if not keys:
            return cls({})
        rows = await connection.fetch(
            """
            insert into site_stats as s select * from unnest($1::text[], $2::text[])
            on conflict (stable_id, during) do update set value = s.value returning *
            """,
            *columns(sorted(keys)),
        )
        return cls({TotalKey(*key): tidy(value) for *key, value in rows if value is not None})

    @property
    def all_time(self) -> dict[str, Number]:
        return {key.stable_id: v for key, v in self._values.items() if key.during == ALL_TIME}

    def update(self, totals: Mapping[str, Number], runs: Sequence[Run]) -> list[Addition]:
        """Takes one play's new totals, and gives each running goal its share."""
        additions = []
        for stable_id, total in totals.items():
            key = TotalKey(stable_id)
            amount = bounded(float(total) - self._values.get(key, 0))
            self._set(key, total)
            additions.append(Addition(stable_id, amount))
            for goal in (each for each in goal_keys(runs) if each.stable_id == stable_id):
                self.add(goal, amount)
                additions.append(Addition(stable_id, amount, goal.during))
        return [each for each in additions if each.amount]

    def add(self, key: TotalKey, amount: Number) -> None:
        self._set(key, bounded(float(self._values.get(key, 0)) + amount))

    def writes(self) -> Iterator[Write]:
        if self._changed:
            yield Write(
                """
                insert into site_stats select * from unnest($1::text[], $2::text[], $3::float8[])
                on conflict (stable_id, during) do update set value = excluded.value
                """,
                columns((*key, self._values[key]) for key in self._changed),
            )

    def _set(self, key: TotalKey, value: Number) -> None:
        self._values[key] = value
        self._changed.add(key)


async def read_totals(connection: Connection, keys: Collection[TotalKey]) -> dict[TotalKey, Number]:
    """Without those that no play has reached."""
    rows = await connection.fetch(
        """
        select s.* from unnest($1::text[], $2::text[]) as t (stable_id, during)
        join site_stats s using (stable_id, during) where value is not null
        """,
        *(columns(keys) or [(), ()]),
    )
    return {TotalKey(*key): tidy(value) for *key, value in rows}
