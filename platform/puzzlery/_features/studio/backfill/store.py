"""The history that a backfill reads, and the rows that it rewrites."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

from puzzlery._base.db.pool import Connection, columns
from puzzlery._catalog.players.store import lock_everyone
from puzzlery._catalog.plays.completions import Receipt
from puzzlery._features.studio.backfill.jobs import Job
from puzzlery._results.leaderboards.board import Board
from puzzlery._results.leaderboards.store import board_from

Span = tuple[str, dt.date, dt.date]


class Completed(NamedTuple):
    id: int
    player_id: int
    puzzle_id: int
    date: dt.date
    kind: str
    finished_at: dt.datetime
    # Neither it nor its puzzle is voided, and its player is not deleted.
    ranks: bool
    scope: dict[str, Any]


async def pause_play(connection: Connection) -> int:
    """Wait for every writer of results, hold off the rest, and give the last completion's id.

    An id is drawn before it commits, so only now is it sure that no lower one is still to come.
    """
    await lock_everyone(connection)
    last: int = await connection.fetchval("select coalesce(max(id), 0) from completions")
    return last


async def ids_after(connection: Connection, span: Span, after: int, limit: int) -> list[int]:
    rows = await connection.fetch(
        """
        select id from completions
        where id > $4 and game = $1 and date between $2 and $3 and kind in ('daily', 'archive')
        order by id limit $5
        """,
        *span,
        after,
        limit,
    )
    return [row[0] for row in rows]


async def completed(connection: Connection, job_id: int, ids: Collection[int]) -> list[Completed]:
    """In commit order, with the scope that the job kept, or else the deeds as they are stored."""
    rows = await connection.fetch(
        """
        select c.id, player_id, puzzle_id, date, kind, finished_at,
               not voided and not (select deleted from players p where p.id = c.player_id)
                   and not (select z.voided from puzzles z where z.id = c.puzzle_id),
               coalesce(
                   (select scope from backfill_plays where job_id = $1 and completion_id = c.id),
                   (coalesce((select t.deeds from transient_deeds t where t.play_id = c.play_id),
                             '{}') || c.deeds)::json
               )
        from completions c where c.id = any($2) order by c.id
        """,
        job_id,
        list(ids),
    )
    return [Completed(*row) for row in rows]


async def wiped_samples(connection: Connection, span: Span, limit: int) -> list[int]:
    """A play for each way that plays without transient deeds differ in what they once had."""
    rows = await connection.fetch(
        """
        select min(play_id) from completions c
        where game = $1 and date between $2 and $3 and kind in ('daily', 'archive') and not voided
          and receipt ->> 'transient' <> '[]'
          and not exists (select from transient_deeds t where t.play_id = c.play_id)
        group by revision_id, kind, receipt ->> 'transient',
                 exists (select from moves m where m.play_id = c.play_id)
        order by 1 limit $4
        """,
        *span,
        limit,
    )
    return [row[0] for row in rows]


async def persisted_deeds(connection: Connection, ids: Collection[int]) -> dict[int, Any]:
    rows = await connection.fetch("select id, deeds from completions where id = any($1)", list(ids))
    return {row[0]: row[1] for row in rows}


async def receipts_of(connection: Connection, ids: Collection[int]) -> dict[int, Receipt]:
    query = "select id, receipt from completions where id = any($1)"
    return {row[0]: msgspec.convert(row[1], Receipt) for row in await connection.fetch(query, ids)}


async def write_receipts(connection: Connection, receipts: Mapping[int, Receipt]) -> None:
    if receipts:
        await connection.execute(
            """
            update completions c set receipt = t.receipt
            from unnest($1::bigint[], $2::json[]) as t (id, receipt)
            where c.id = t.id and c.id = any($1)
            """,
            *columns(receipts.items()),
        )


async def boards_named(connection: Connection, stable_id: str) -> list[Board]:
    rows = await connection.fetch("select * from counted_boards where stable_id = $1", stable_id)
    return [board_from(row) for row in rows]


async def rename_boards(connection: Connection, boards: Sequence[Board], stable_id: str) -> None:
    query = "update boards set stable_id = $2 where id = any($1)"
    await connection.execute(query, [board.id for board in boards], stable_id)


async def keep_scopes(connection: Connection, job: Job, scopes: Mapping[int, Any]) -> None:
    await connection.execute(
        """
        insert into backfill_plays (job_id, completion_id, scope)
        select $1, * from unnest($2::bigint[], $3::json[])
        """,
        job.id,
        list(scopes),
        list(scopes.values()),
    )


async def drop_scopes(connection: Connection, job: Job, limit: int) -> bool:
    """Whether there were any left to drop."""
    dropped = await connection.fetch(
        """
        delete from backfill_plays where job_id = $1 and completion_id = any(array(
            select completion_id from backfill_plays where job_id = $1 limit $2
        )) returning 1
        """,
        job.id,
        limit,
    )
    return bool(dropped)


async def unsettled(connection: Connection, job: Job, limit: int) -> list[tuple[int, int, int]]:
    """Each completion's id, player and puzzle."""
    rows = await connection.fetch(
        """
        select c.id, c.player_id, c.puzzle_id
        from backfill_plays b join completions c on c.id = b.completion_id
        where job_id = $1 and settled_for is null order by completion_id limit $2
        """,
        job.id,
        limit,
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def settle(connection: Connection, job: Job, ids: Collection[int]) -> None:
    await connection.execute(
        """
        update backfill_plays b set settled_for = c.player_id, was_voided = c.voided
        from completions c where job_id = $1 and completion_id = any($2) and c.id = completion_id
        """,
        job.id,
        list(ids),
    )


async def unsettle_changed(connection: Connection, job: Job) -> bool:
    """Reopen the plays of everyone whom a merge or a voiding has touched since they settled."""
    reopened = await connection.fetch(
        """
        update backfill_plays set settled_for = null
        where job_id = $1 and settled_for = any(array(
            select settled_for from backfill_plays b join completions c on c.id = completion_id
            where job_id = $1 and (c.player_id, c.voided) <> (settled_for, was_voided)
        )) returning 1
        """,
        job.id,
    )
    return bool(reopened)


async def ids_of_players(connection: Connection, game: str, players: Collection[int]) -> list[int]:
    rows = await connection.fetch(
        """
        select id from completions
        where player_id = any($2) and game = $1 and kind in ('daily', 'archive') and not voided
        order by id
        """,
        game,
        list(players),
    )
    return [row[0] for row in rows]


async def ids_of_puzzle(connection: Connection, game: str, puzzle_id: int) -> list[int]:
    rows = await connection.fetch(
        """
        select id from completions
        where game = $1 and date = (select date from puzzles where id = $2) and puzzle_id = $2
          and kind in ('daily', 'archive') and not voided
        order by id
        """,
        game,
        puzzle_id,
    )
    return [row[0] for row in rows]


async def write_puzzle_stats(connection: Connection, puzzle_id: int, stats: object) -> None:
    query = "update puzzle_stats set stats = $2 where puzzle_id = $1"
    await connection.execute(query, puzzle_id, stats)
