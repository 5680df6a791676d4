"""Writing flags and admins' decisions. No recomputation changes either."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Sequence

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.db.statements import Write
from puzzlery._base.wire.suspects import PlayFlag, SuspectStatus
from puzzlery._catalog.plays.completions import CompletedPlay
from puzzlery._rules.evaluation.effects import Flag
from puzzlery._rules.evaluation.suspicions import can_be_flagged


def flag_writes(plays: Iterable[tuple[CompletedPlay, Sequence[Flag]]]) -> Iterator[Write]:
    """Nothing at all unless a play was flagged."""
    rows = [
        (play.play_id, play.finished_at, play.game, play.played_on, list(map(_stored, flags)))
        for play, flags in plays
        if flags and can_be_flagged(play.kind, imported=play.imported)
    ]
    if rows:
        yield Write(
            """
            insert into suspect_plays (play_id, finished_at, game, played_on, flags)
            select * from rows from (
                unnest($1::bigint[]), unnest($2::timestamptz[]), unnest($3::text[]),
                unnest($4::date[]), jsonb_array_elements($5)
            )
            """,
            columns(rows),
        )


def _stored(flag: Flag) -> PlayFlag:
    rule = flag.rule
    return PlayFlag(rule.stable_id, rule.display_name, rule.description, flag.evidence)


async def status_of(connection: Connection, play_id: int) -> SuspectStatus | None:
    """None if it has no flag. In a transaction, this holds the row's lock."""
    status: SuspectStatus | None = await connection.fetchval(
        "select status from suspect_plays where play_id = $1 for update", play_id
    )
    return status


async def set_status(connection: Connection, play_id: int, status: SuspectStatus) -> None:
    """It does nothing for a play that has no flag."""
    await connection.execute(
        "update suspect_plays set status = $2 where play_id = $1", play_id, status
    )


async def clear_flagged_by(
    connection: Connection, game: str, stable_id: str, through: dt.datetime
) -> int:
    """Clears the waiting plays that this rule flagged and no other did. Gives their number."""
    cleared: int = await connection.fetchval(
        """
        with cleared as (
            update suspect_plays set status = 'cleared' where play_id = any(array(
                select play_id from suspect_plays
                where status = 'waiting' and game = $1 and finished_at <= $3
                  and jsonb_array_length(flags) = 1 and flags #>> '{0,stableID}' = $2
                order by play_id for update
            )) returning 1
        )
        select count(*) from cleared
        """,
        game,
        stable_id,
        through,
    )
    return cleared


async def forget_flags(connection: Connection, play_ids: Collection[int]) -> None:
    # In order, so that this cannot deadlock with `clear_flagged_by`.
    await connection.execute(
        """
        delete from suspect_plays where play_id = any(array(
            select play_id from suspect_plays where play_id = any($1) order by play_id for update
        ))
        """,
        list(play_ids),
    )
