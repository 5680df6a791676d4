"""Records and tallies in the database."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import msgspec

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection, array_text, columns
from puzzlery._base.db.statements import Read, Rows, Write, write
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.stats import PuzzleStats
from puzzlery._rules.content.content import Resolved
from puzzlery._rules.fold.records import Extremes, Record, RecordKey, Tally
from puzzlery._rules.fold.streaks import Streaks, streaks

Records = dict[RecordKey, Record]

_EXTREMES = msgspec.json.Decoder(dict[str, Extremes])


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
        ledger = cls({}, await records_of(connection, player_ids))
        await ledger.lock_tallies(connection, puzzle_ids)
        return ledger

    async def lock_tallies(self, connection: Connection, puzzle_ids: Collection[int]) -> None:
        rows = await connection.fetch(
            """
            select puzzle_id, completions, stats from puzzle_stats where puzzle_id = any($1)
            order by puzzle_id for no key update
            """,
            list(puzzle_ids),
        )
        self.tallies = {row[0]: Tally(row["completions"], row["stats"]) for row in rows}

    def record(self, player_id: int, rules: Resolved) -> Record:
        records, key = self._records[player_id], RecordKey.of(rules)
        return records.get(key) or records.setdefault(key, Record())

    def stats_by_symbol(self, player_id: int) -> dict[str, dict[str, Number]]:
        return {key.symbol: record.stats for key, record in self._records[player_id].items()}

    async def write(self, connection: Connection) -> None:
        await write(connection, self.writes())

    def writes(self) -> Iterator[Write]:
        tallies = [(id_, t.completions, t.stats) for id_, t in self.tallies.items() if t.changed]
        records = [
            (player_id, *key, record.played, record.seconds, record.stats, record.extremes)
            for player_id, by_key in self._records.items()
            for key, record in by_key.items()
            if record.changed
        ]
        if tallies:
            yield Write(
                """
                update puzzle_stats p set completions = t.completions, stats = t.stats
                from unnest($1::integer[], $2::integer[], $3::json[]) as t (id, completions, stats)
                where p.puzzle_id = t.id and p.puzzle_id = any($1)
                """,
                columns(tallies),
            )
        if fields := columns(records):
            yield Write(
                """
                insert into player_stats
                    (player_id, game, variant, played, seconds, stats, extremes)
                select * from rows from (
                    unnest($1::text::integer[]), unnest($2::text::text[]), unnest($3::text::text[]),
                    unnest($4::text::integer[]), unnest($5::text::float8[]),
                    json_array_elements($6), json_array_elements($7)
                )
                on conflict (player_id, game, variant) do update set
                    played = excluded.played, seconds = excluded.seconds,
                    stats = excluded.stats, extremes = excluded.extremes
                """,
                [*map(array_text, fields[:5]), *fields[5:]],
            )


async def records_of(connection: Connection, player_ids: Collection[int]) -> dict[int, Records]:
    return await reading_records(player_ids).on(connection)


def reading_records(player_ids: Collection[int]) -> Read[dict[int, Records]]:
    query = """
        select player_id, game, variant, played, seconds, stats, extremes::text from player_stats
        where player_id = any($1::text::integer[])
    """
    return Read(query, [array_text(player_ids)], _records)


def _records(rows: Rows) -> dict[int, Records]:
    records: dict[int, Records] = defaultdict(dict)
    for player_id, game, variant, played, seconds, stats, extremes in rows:
        marks = _EXTREMES.decode(extremes)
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
