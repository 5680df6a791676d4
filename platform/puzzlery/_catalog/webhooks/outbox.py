"""Deliveries in the database. Each is written in the transaction of the thing that it tells of."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzlery._base.db.pool import Connection, columns
from puzzlery._base.db.statements import Write
from puzzlery._base.errors import NotFoundError
from puzzlery._base.wire.webhooks import Deliveries, Delivery, DeliveryStatus
from puzzlery._catalog.webhooks.messages import Message

MAX_PENDING = 100_000
MAX_DONE = 10_000
KEPT_FOR = dt.timedelta(days=7)
_A_PAGE = 50
_DELIVERY = """
    id, webhook_id, 'msg_' || message_id, type, body, status, queued_at, attempts, attempted_at,
    outcome
"""


class Attempt(NamedTuple):
    delivery_id: int
    status: DeliveryStatus
    outcome: str
    next_in: dt.timedelta


def delivery_writes(
    messages: Iterable[Message], webhook_ids: Sequence[int] | None = None
) -> Iterator[Write]:
    """To every webhook, unless some are named. It waits for no lock."""
    if fields := columns(messages):
        yield Write(
            """
            insert into webhook_deliveries (webhook_id, type, player_id, body)
            select w.id, m.* from unnest($1::text[], $2::integer[], $3::text[]) m, webhooks w
            where $4::integer[] is null or w.id = any($4)
            """,
            [*fields, webhook_ids],
        )


async def due(connection: Connection, webhook_id: int, limit: int) -> list[Delivery]:
    """None once the webhook is removed or paused."""
    rows = await connection.fetch(
        f"""
        select {_DELIVERY} from webhook_deliveries
        where webhook_id = $1 and status = 'pending' and due_at <= now()
            and exists (select from webhooks w where w.id = $1 and paused_for is null)
        order by due_at limit $2
        """,
        webhook_id,
        limit,
    )
    return [Delivery(*row) for row in rows]


async def record(connection: Connection, attempts: Sequence[Attempt]) -> None:
    """It skips a locked row, which is then sent again, so it cannot deadlock with a merge."""
    await connection.execute(
        """
        update webhook_deliveries d
        set status = t.status, outcome = t.outcome, due_at = now() + t.next_in,
            attempts = attempts + 1, attempted_at = now()
        from unnest($1::bigint[], $2::text[], $3::text[], $4::interval[])
            as t (id, status, outcome, next_in)
        where d.id = t.id and d.id = any(array(
            select id from webhook_deliveries where id = any($1) for update skip locked
        ))
        """,
        *columns(attempts),
    )


async def queue_again(connection: Connection, delivery_id: int) -> Delivery:
    """It goes to the front of the queue, and has all of its attempts again."""
    row = await connection.fetchrow(
        f"""
        update webhook_deliveries
        set status = 'pending', attempts = 0, queued_at = now(), due_at = '-infinity'
        where id = $1 and webhook_id in (select id from webhooks) returning {_DELIVERY}
        """,
        delivery_id,
    )
    if row is None:
        raise NotFoundError(f"There is no delivery {delivery_id}, or no longer.", field="id")
    return Delivery(*row)


async def newest(
    connection: Connection, status: DeliveryStatus | None, before: int | None
) -> Deliveries:
    rows = await connection.fetch(
        f"""
        select {_DELIVERY} from webhook_deliveries
        where status = coalesce($1, status) and id < coalesce($2, 9223372036854775807)
            and webhook_id in (select id from webhooks)
        order by id desc limit {_A_PAGE + 1}
        """,
        status,
        before,
    )
    page = [Delivery(*row) for row in rows[:_A_PAGE]]
    return Deliveries(page, page[-1].id if len(rows) > _A_PAGE else None)


async def trim(connection: Connection, limit: int) -> int:
    """Delete up to `limit` that are too old, too many, or of a webhook that was removed."""
    deleted: int = await connection.fetchval(
        """
        with placed as (
            select id, webhook_id, queued_at, status = 'pending' as is_pending, row_number() over (
                partition by webhook_id, status order by queued_at desc, id desc
            ) as place
            from webhook_deliveries
        ), deleted as (
            delete from webhook_deliveries where id = any(array(
                select id from webhook_deliveries where id = any(array(
                    select id from placed
                    where place > case when is_pending then $1::integer else $2::integer end
                        or queued_at < now() - $3::interval
                        or webhook_id not in (select id from webhooks)
                    limit $4
                )) for update skip locked
            )) returning webhook_id, status
        ), counted as (
            update webhooks w set dropped = dropped + unsent
            from (
                select webhook_id, count(*) as unsent from deleted where status = 'pending'
                group by webhook_id
            ) d where w.id = d.webhook_id
        )
        select count(*) from deleted
        """,
        MAX_PENDING,
        MAX_DONE,
        KEPT_FOR,
        limit,
    )
    return deleted
