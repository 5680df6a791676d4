"""Webhooks in the database. Their times are the database's, which every server shares."""

import base64
import datetime as dt
import secrets
from typing import NamedTuple
from urllib.parse import urlsplit

from puzzlery._base.db.pool import Connection
from puzzlery._base.db.statements import Read
from puzzlery._base.errors import ConflictError, NotFoundError
from puzzlery._base.wire.webhooks import Webhook

MAX_WEBHOOKS = 10
ANY_WEBHOOK = Read("select id from webhooks order by id limit 1", (), bool)


class Receiver(NamedTuple):
    """A webhook, with what it takes to send to it."""

    id: int
    url: str
    secret: str
    failures: int = 0


async def add(connection: Connection, url: str, today: dt.date) -> Receiver:
    """In a transaction."""
    await connection.execute("lock table webhooks in share row exclusive mode")
    ids = {url: id_ for id_, url in (await urls(connection)).items()}
    if url in ids:
        raise ConflictError(f"Webhook {ids[url]} has that address already.")
    if len(ids) >= MAX_WEBHOOKS:
        raise ConflictError(f"A site may have {MAX_WEBHOOKS} webhooks. Remove one first.")
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    id_ = await connection.fetchval(
        "insert into webhooks (url, secret, announced_day) values ($1, $2, $3) returning id",
        url,
        secret,
        today,
    )
    return Receiver(id_, url, secret)


async def remove(connection: Connection, webhook_id: int) -> None:
    if not await connection.fetchval("delete from webhooks where id = $1 returning id", webhook_id):
        raise _no_such_webhook(webhook_id)


def _no_such_webhook(webhook_id: int) -> NotFoundError:
    return NotFoundError(f"There is no webhook {webhook_id}. `puzzlery webhooks list` has them.")


async def urls(connection: Connection) -> dict[int, str]:
    return {row[0]: row[1] for row in await connection.fetch("select id, url from webhooks")}


async def described(connection: Connection) -> list[Webhook]:
    rows = await connection.fetch(
        """
        select id, url, paused_for, failures > 0, (
            select count(*) from webhook_deliveries where webhook_id = w.id and status = 'pending'
        ), dropped
        from webhooks w order by id
        """
    )
    return [Webhook(id_, _origin_of(url), *rest) for id_, url, *rest in rows]


def _origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


async def pause(connection: Connection, reason: str, webhook_id: int | None = None) -> list[int]:
    """With no id, it pauses them all. Returns those that it paused."""
    query = "update webhooks set paused_for = $1 where id = coalesce($2, id) returning id"
    return sorted(row["id"] for row in await connection.fetch(query, reason, webhook_id))


async def resume(connection: Connection, webhook_id: int) -> None:
    query = "update webhooks set paused_for = null, rests_until = now() where id = $1 returning id"
    if not await connection.fetchval(query, webhook_id):
        raise _no_such_webhook(webhook_id)


async def end_rest(connection: Connection, webhook_id: int) -> None:
    await connection.execute("update webhooks set rests_until = now() where id = $1", webhook_id)


async def lease_one_with_work(connection: Connection, life: dt.timedelta) -> Receiver | None:
    """The one that has waited longest. If its server dies, the lease runs out by itself."""
    row = await connection.fetchrow(
        """
        update webhooks set leased_until = now() + $1 where id = (
            select id from webhooks w
            where paused_for is null and leased_until <= now() and rests_until <= now() and exists (
                select from webhook_deliveries
                where webhook_id = w.id and status = 'pending' and due_at <= now()
            )
            order by leased_until limit 1 for update skip locked
        ) returning id, url, secret, failures
        """,
        life,
    )
    return None if row is None else Receiver(*row)


async def release(
    connection: Connection, webhook_id: int, failures: int, rest: dt.timedelta
) -> None:
    await connection.execute(
        """
        update webhooks set leased_until = now(), failures = $2, rests_until = now() + $3
        where id = $1
        """,
        webhook_id,
        failures,
        rest,
    )


async def any_untold_of(connection: Connection, day: dt.date) -> bool:
    query = "select exists (select from webhooks where announced_day < $1)"
    return bool(await connection.fetchval(query, day))


async def mark_told_of(connection: Connection, day: dt.date) -> list[int]:
    """Those that had not been told. Of several servers that ask, only one gets each."""
    query = "update webhooks set announced_day = $1 where announced_day < $1 returning id"
    return [row["id"] for row in await connection.fetch(query, day)]
