"""Records and tallies in the database."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import msgspec

from puzzlery._base.db.pool import Connection, array_text, columns
from puzzlery._base.db.statements import Read, Rows, Write, write
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.stats import PuzzleStats
from puzzlery._rules.fold.fold import Records
from puzzlery._rules.fold.records import Extremes, Record, RecordKey, Tally

_EXTREMES = msgspec.json.Decoder(dict[str, Extremes])


async def lock_tallies(connection: Connection, puzzle_ids: Collection[int]) -> dict[int, Tally]:
    if not puzzle_ids:
        return {}
    rows = await connection.fetch(
        """
        insert into puzzle_stats as s (puzzle_id) select unnest($1::text::integer[])
        on conflict (puzzle_id) do update set completions = s.completions
        returning puzzle_id, completions, stats
        """,
        array_text(sorted(puzzle_ids)),
    )
    return {row["puzzle_id"]: Tally(row["completions"], row["stats"]) for row in rows}


def tally_writes(tallies: Mapping[int, Tally]) -> Iterator[Write]:
    """Writes the tallies that have changed since they were locked."""
    if fields := columns((id_, t.completions, t.stats) for id_, t in tallies.items() if t.changed):
        yield Write(
            """
            update puzzle_stats p set completions = t.completions, stats = t.stats
            from (
                select unnest($1::text::integer[]) as id,
                       unnest($2::text::integer[]) as completions, json_array_elements($3) as stats
            ) t
            where p.puzzle_id = t.id and p.puzzle_id = any($1::text::integer[])
            """,
            [*map(array_text, fields[:2]), fields[2]],
        )


def record_writes(records: Mapping[int, Records]) -> Iterator[Write]:
    """Writes the records that have changed. The caller holds their players' locks."""
    rows = [
        (player_id, *key, record.played, record.seconds, record.stats, record.extremes, record.sums)
        for player_id, by_key in records.items()
        for key, record in by_key.items()
        if record.changed
    ]
    if fields := columns(rows):
        yield Write(
            """
            insert into player_stats
                (player_id, game, variant, played, seconds, stats, extremes, sums)
            select unnest($1::text::integer[]), unnest($2::text::text[]), unnest($3::text::text[]),
                   unnest($4::text::integer[]), unnest($5::text::float8[]), json_array_elements($6),
                   json_array_elements($7), json_array_elements($8)
            on conflict (player_id, game, variant) do update set
                played = excluded.played, seconds = excluded.seconds,
                stats = excluded.stats, extremes = excluded.extremes, sums = excluded.sums
            """,
            [*map(array_text, fields[:5]), *fields[5:]],
        )


async def replace_records(
    connection: Connection,
    player_id: int,
    records: Records,
    checkpoints: Mapping[RecordKey, Sequence[tuple[int, Mapping[str, Number]]]],
) -> None:
    """For a recomputation. A checkpoint is a completion, and the record's stats just after it."""
    await connection.execute("delete from player_stats where player_id = $1", player_id)
    await write(connection, record_writes({player_id: records}))
    await connection.executemany(
        "update player_stats set checkpoints = $4 where (player_id, game, variant) = ($1, $2, $3)",
        [(player_id, *key, each) for key, each in checkpoints.items()],
    )


async def checkpoints_of(connection: Connection, player_id: int) -> dict[int, dict[str, Number]]:
    """By completion, the stats that the player's latest recomputation had just after it."""
    query = "select checkpoints from player_stats where player_id = $1 and checkpoints is not null"
    return dict(each for row in await connection.fetch(query, player_id) for each in row[0])


async def records_of(
    connection: Connection, player_ids: Collection[int]
) -> defaultdict[int, Records]:
    return await reading_records(player_ids).on(connection)


def reading_records(player_ids: Collection[int]) -> Read[defaultdict[int, Records]]:
    query = """
        select player_id, game, variant, played, seconds, stats, extremes::text, sums
        from player_stats where player_id = any($1::text::integer[])
    """
    return Read(query, [array_text(player_ids)], _records)


def _records(rows: Rows) -> defaultdict[int, Records]:
    records: defaultdict[int, Records] = defaultdict(dict)
    for player_id, game, variant, played, seconds, stats, extremes, sums in rows:
        marks = _EXTREMES.decode(extremes)
        records[player_id][RecordKey(game, variant)] = Record(played, seconds, stats, marks, sums)
    return records


async def puzzle_stats(connection: Connection, puzzle_id: int) -> PuzzleStats:
    row = await connection.fetchrow(
        "select completions, stats from puzzle_stats where puzzle_id = $1", puzzle_id
    )
    return PuzzleStats(*row) if row else PuzzleStats(0, {})
