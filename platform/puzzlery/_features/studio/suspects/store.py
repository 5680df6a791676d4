"""Reading the queue, and any one play."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

import asyncpg
import msgspec

from puzzlery._base.cursors import NEWEST, Place
from puzzlery._base.db.pool import Connection
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.suspects import (
    InspectedPlay,
    PlayFlag,
    PlayOwner,
    SuspectPlay,
    SuspectPlays,
    SuspectStatus,
    TimedMove,
)
from puzzlery._catalog.referee.store import moves_of


class Wanted(NamedTuple):
    """Which flagged plays to list. None is any."""

    status: SuspectStatus
    game: str | None = None
    stable_id: str | None = None
    player_id: int | None = None


class RuleCount(NamedTuple):
    game: str
    stable_id: str
    display_name: str
    waiting: int
    # Those that no other rule flagged.
    alone: int


class Opening(NamedTuple):
    """A play's first moves, how many it has in all, and the time of its last."""

    moves: list[TimedMove]
    total: int
    seconds: float


_OWNER = "u.id as player_id, u.name, u.hidden, u.deleted"
_MATCHING = """
    s.status = $1 and ($2::text is null or s.game = $2)
    and ($3::text is null or s.flags @> jsonb_build_array(jsonb_build_object('stableID', $3)))
    and ($4::bigint is null or s.play_id in (select id from plays where player_id = $4))
"""


async def suspect_plays(
    connection: Connection, wanted: Wanted, cursor: str | None, limit: int
) -> SuspectPlays:
    """The newest first."""
    rows = await connection.fetch(
        f"""
        select s.*, c.puzzle_id, c.date, c.kind, {_OWNER}
        from (
            select * from suspect_plays s
            where {_MATCHING} and (s.finished_at, s.play_id) < ($5, $6)
            order by s.finished_at desc, s.play_id desc limit $7
        ) s
        join completions c using (play_id) join players u on u.id = c.player_id
        order by s.finished_at desc, s.play_id desc
        """,
        *wanted,
        *(Place.decode(cursor) if cursor else NEWEST),
        limit + 1,
    )
    plays = [
        SuspectPlay(
            id=row["play_id"],
            player=_owner(row),
            puzzle_id=row["puzzle_id"],
            game=row["game"],
            date=row["date"],
            kind=row["kind"],
            finished_at=row["finished_at"],
            status=row["status"],
            flags=_flags(row),
        )
        for row in rows[:limit]
    ]
    total = await connection.fetchval(
        f"select count(*) from suspect_plays s where {_MATCHING}", *wanted
    )
    older = Place(plays[-1].finished_at, plays[-1].id).encode() if len(rows) > limit else None
    return SuspectPlays(plays, total, older)


async def waiting_by_rule(connection: Connection, through: dt.datetime) -> list[RuleCount]:
    """The busiest first. A rule that was renamed has the name of its latest flag."""
    rows = await connection.fetch(
        """
        select game, flag ->> 'stableID',
               (array_agg(flag ->> 'displayName' order by finished_at desc))[1],
               count(*), count(*) filter (where jsonb_array_length(flags) = 1)
        from suspect_plays, jsonb_array_elements(flags) flag
        where status = 'waiting' and finished_at <= $1
        group by 1, 2 order by 4 desc, 1, 2
        """,
        through,
    )
    return [RuleCount(*row) for row in rows]


async def openings(
    connection: Connection, play_ids: Collection[int], most: int
) -> dict[int, Opening]:
    """By play, leaving out those with no moves."""
    rows = await connection.fetch(
        """
        select play_id, count(*), max(seconds), jsonb_agg(jsonb_build_object(
            'index', index, 'seconds', seconds, 'move', move, 'reply', reply, 'seat', seat
        ) order by index) filter (where index < $2)
        from moves where play_id = any($1) group by play_id
        """,
        list(play_ids),
        most,
    )
    return {
        play_id: Opening(msgspec.convert(moves, list[TimedMove]), total, seconds)
        for play_id, total, seconds, moves in rows
    }


async def inspected_play(connection: Connection, play_id: int) -> InspectedPlay:
    row = await connection.fetchrow(
        f"""
        select p.puzzle_id, z.game, z.date, coalesce(c.kind, p.kind) as kind, p.started_at,
               c.finished_at, c.solved, c.imported, c.voided, p.pauses, p.paused_seconds,
               coalesce(t.deeds, '{{}}') || coalesce(c.deeds, '{{}}') as deeds,
               s.flags, s.status, {_OWNER}
        from plays p join puzzles z on z.id = p.puzzle_id join players u on u.id = p.player_id
        left join completions c on c.play_id = p.id
        left join transient_deeds t on t.play_id = p.id
        left join suspect_plays s on s.play_id = p.id
        where p.id = $1
        """,
        play_id,
    )
    if row is None:
        raise NotFoundError(f"There is no play {play_id}.", field="id")
    moves = await moves_of(connection, play_id)
    return InspectedPlay(
        id=play_id,
        player=_owner(row),
        puzzle_id=row["puzzle_id"],
        game=row["game"],
        date=row["date"],
        kind=row["kind"],
        started_at=row["started_at"],
        finished_at=row["finished_at"],
        solved=row["solved"],
        imported=bool(row["imported"]),
        voided=bool(row["voided"]),
        pauses=row["pauses"],
        paused_seconds=row["paused_seconds"],
        deeds=row["deeds"],
        moves=[TimedMove(m.number, m.seconds, m.move, m.reply, m.seat) for m in moves],
        flags=_flags(row),
        flag_status=row["status"],
    )


def _owner(row: asyncpg.Record) -> PlayOwner:
    return PlayOwner(row["player_id"], row["name"], row["hidden"], row["deleted"])


def _flags(row: asyncpg.Record) -> list[PlayFlag]:
    return msgspec.convert(row["flags"] or [], list[PlayFlag])
