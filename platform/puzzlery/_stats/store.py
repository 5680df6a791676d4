"""Records and tallies in the database."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

import msgspec

from puzzlery._content.content import Resolved
from puzzlery._dailies.calendar import DAY
from puzzlery._db.pool import Connection, columns
from puzzlery._stats.records import Extremes, Record, RecordKey, Tally
from puzzlery._stats.streaks import Streaks, streaks
from puzzlery._wire import Number, PuzzleStats

Records = dict[RecordKey, Record]


class Ledger:
    """The stats that one transaction works on, from their locking to their writing."""

    def __init__(self, tallies: dict[int, Tally], records: dict[int, Records]) -> None:
        self.tallies = tallies
        self._records = records

    @classmethod
    async def lock(
        cls, connection: Connection, puzzle_ids: Collection[int], player_ids: Collection[int]
    ) -> "Ledger":
        """The players' own locks, which the caller holds, cover their records."""
        records = await records_of(connection, player_ids)
        rows = await connection.fetch(
            """
            select puzzle_id, completions, stats from puzzle_stats where puzzle_id = any($1)
            order by puzzle_id for no key update
            """,
            list(puzzle_ids),
        )
        return cls({row[0]: Tally(row["completions"], row["stats"]) for row in rows}, records)

    def record(self, player_id: int, rules: Resolved) -> Record:
        return self._records[player_id].setdefault(RecordKey.of(rules), Record())

    def stats_by_symbol(self, player_id: int) -> dict[str, dict[str, Number]]:
        return {key.symbol: record.stats for key, record in self._records[player_id].items()}

    async def write(self, connection: Connection) -> None:
        tallies = [(id_, t.completions, t.stats) for id_, t in self.tallies.items() if t.changed]
        records = [
            (player_id, *key, record.played, record.seconds, record.stats, record.extremes)
            for player_id, by_key in self._records.items()
            for key, record in by_key.items()
            if record.changed
        ]
        if not records:
            return
        await connection.execute(
            """
            with tallies as (
                update puzzle_stats p set completions = t.completions, stats = t.stats
                from unnest($1::integer[], $2::integer[], $3::json[]) as t (id, completions, stats)
                where p.puzzle_id = t.id and p.puzzle_id = any($1)
            )
            insert into player_stats (player_id, game, variant, played, seconds, stats, extremes)
            select * from unnest(
                $4::integer[], $5::text[], $6::text[], $7::integer[], $8::float8[], $9::json[],
                $10::json[]
            )
            on conflict (player_id, game, variant) do update set
                played = excluded.played, seconds = excluded.seconds,
                stats = excluded.stats, extremes = excluded.extremes
            """,
            *(columns(tallies) or [()] * 3),
            *(columns(records) or [()] * 7),
        )


async def records_of(connection: Connection, player_ids: Collection[int]) -> dict[int, Records]:
    rows = await connection.fetch(
        """
        select player_id, game, variant, played, seconds, stats, extremes from player_stats
        where player_id = any($1)
        """,
        list(player_ids),
    )
    records: dict[int, Records] = defaultdict(dict)
    for player_id, game, variant, played, seconds, stats, extremes in rows:
        marks = msgspec.convert(extremes, dict[str, Extremes])
        records[player_id][RecordKey(game, variant)] = Record(played, seconds, stats, marks)
    return records


async def puzzle_stats(connection: Connection, puzzle_id: int) -> PuzzleStats:
    [row] = await connection.fetch(
        "select completions, stats from puzzle_stats where puzzle_id = $1", puzzle_id
    )
    return PuzzleStats(*row)


async def streaks_of(connection: Connection, player_id: int, game: str, today: dt.date) -> Streaks:
    [(solved, finished_today, puzzles_today, bridged)] = await connection.fetch(
        """
        select coalesce(array_agg(date) filter (where solved and not voided), '{}'),
               count(*) filter (where date = $3),
               (select count(*) from puzzles where date = $3 and game = $2),
               array(select date from puzzles where game = $2 and voided)
        from completions where player_id = $1 and game = $2 and kind = 'daily'
        """,
        player_id,
        game,
        today,
    )
    lost_today = 0 < puzzles_today <= finished_today
    return streaks(set(solved), today, lost_today=lost_today, bridged=bridged)


class StreakKey(NamedTuple):
    player_id: int
    game: str
    date: dt.date


async def streaks_ending(
    connection: Connection, keys: Collection[StreakKey]
) -> dict[StreakKey, int]:
    """As `streaks` counts them, but reading back only as far as each one goes."""
    if not keys:
        return {}
    rows = await connection.fetch(
        """
        with recursive walk (player, slug, last, day, length) as (
            select *, last, 0
            from unnest($1::integer[], $2::text[], $3::date[]) as t (player, slug, last)
            union all
            select player, slug, last, day - 1, length + (won is not null)::integer
            from walk left join lateral (
                select true as won from completions
                where player_id = player and game = slug and date = day
                  and kind = 'daily' and solved and not voided limit 1
            ) c on true
            where won
               or (select true from puzzles where game = slug and date = day and voided limit 1)
        )
        select player, slug, last, max(length) from walk group by player, slug, last
        """,
        *columns(keys),
    )
    return {StreakKey(*key): length for *key, length in rows}


async def current_streaks(
    connection: Connection, player_id: int, games: Mapping[str, bool], today: dt.date
) -> dict[str, int]:
    """`games` says of each whether the player still has a puzzle of it to play today."""
    keys = {
        game: [StreakKey(player_id, game, day) for day in (today, today - DAY)] for game in games
    }
    found = await streaks_ending(connection, [key for pair in keys.values() for key in pair])
    return {game: found[now] or found[before] * games[game] for game, (now, before) in keys.items()}
