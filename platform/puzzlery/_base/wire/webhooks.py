"""What admins see of webhooks."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Reply

DeliveryStatus = Literal["pending", "delivered", "failed"]


class Webhook(Reply, frozen=True):
    id: int
    origin: Annotated[str, Meta(description="The rest of the address may be a secret.")]
    paused_for: Annotated[str | None, Meta(description="Why nothing is being sent.")]
    failing: Annotated[bool, Meta(description="The latest attempts all failed.")]
    pending: int
    dropped: Annotated[int, Meta(description="Deleted unsent from a long or old backlog.")]


class Webhooks(Reply, frozen=True):
    webhooks: list[Webhook]


class Delivery(Reply, frozen=True):
    id: int
    webhook_id: int
    message_id: Annotated[str, Meta(description="The `webhook-id` header of every attempt.")]
    type: str
    body: str
    status: DeliveryStatus
    queued_at: dt.datetime
    attempts: int
    attempted_at: dt.datetime | None
    outcome: Annotated[str | None, Meta(description="Of the latest attempt, such as `HTTP 500`.")]


class Deliveries(Reply, frozen=True):
    deliveries: list[Delivery]
    next: Annotated[int | None, Meta(description="Send it as `before` for older ones.")]
