"""The job that empties the outbox. It holds no database connection while a receiver thinks."""

import asyncio
import datetime as dt
import logging
from http import HTTPStatus
from time import monotonic

from puzzlery._base.wire.webhooks import Delivery
from puzzlery._catalog.webhooks import outbox, store
from puzzlery._catalog.webhooks.outbox import Attempt
from puzzlery._catalog.webhooks.store import Receiver
from puzzlery._features.site import Site

MAX_ATTEMPTS = 20
_AT_ONCE = 20
# A turn may run over by one round, and must still end well inside its lease.
_TURN_SECONDS = 5
_LEASE = dt.timedelta(seconds=30)
_SECOND = dt.timedelta(seconds=1)
_LONGEST_REST = 30 * _SECOND
_LONGEST_BACKOFF = dt.timedelta(hours=6)

_log = logging.getLogger(__name__)


async def step(site: Site) -> bool:
    async with site.database.connection() as connection:
        receiver = await store.lease_one_with_work(connection, _LEASE)
    if receiver is None:
        return False
    failures = await _take_turn(site, receiver)
    rest = min(2 ** min(failures - 1, 10) * _SECOND, _LONGEST_REST) if failures else 0 * _SECOND
    async with site.database.connection() as connection:
        await store.release(connection, receiver.id, failures, rest)
    return True


async def _take_turn(site: Site, receiver: Receiver) -> int:
    """Sends what is due. Returns how many rounds in a row have now got nothing through."""
    # httpx is slow to import, and a site with no webhook never needs it.
    from puzzlery._features.publishing.webhooks import posting

    failures, ends_at = receiver.failures, monotonic() + _TURN_SECONDS
    async with await posting.new_client() as client:
        while monotonic() < ends_at:
            async with site.database.connection() as connection:
                # A receiver that is down gets one message at a time, however many are waiting.
                due = await outbox.due(connection, receiver.id, 1 if failures else _AT_ONCE)
            if not due:
                break
            answers = await asyncio.gather(*(posting.post(client, receiver, each) for each in due))
            attempts = [
                _attempt(delivery, answer.outcome, succeeded=answer.is_success)
                for delivery, answer in zip(due, answers, strict=True)
            ]
            async with site.database.connection() as connection:
                await outbox.record(connection, attempts)
                # Standard Webhooks gives this status the meaning "send me no more".
                if any(answer.status == HTTPStatus.GONE for answer in answers):
                    await store.pause(connection, "It answered 410 Gone.", receiver.id)
            if not any(answer.is_success for answer in answers):
                if not failures:
                    _log.warning("Webhook %d is failing: %s", receiver.id, answers[0].outcome)
                return failures + 1
            failures = 0
    return failures


def _attempt(delivery: Delivery, outcome: str, *, succeeded: bool) -> Attempt:
    backoff = min(2 * 3**delivery.attempts * _SECOND, _LONGEST_BACKOFF)
    if succeeded:
        return Attempt(delivery.id, "delivered", outcome, backoff)
    is_last = delivery.attempts + 1 >= MAX_ATTEMPTS
    return Attempt(delivery.id, "failed" if is_last else "pending", outcome, backoff)
