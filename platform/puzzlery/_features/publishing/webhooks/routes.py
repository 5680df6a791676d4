"""Admins watch deliveries here. Only the host's command line can set an address."""

from typing import Annotated

from litestar import Response, Router, get, post
from litestar.params import FromQuery, QueryParameter

from puzzlery._base.web.parameters import Id
from puzzlery._base.web.rendering import render
from puzzlery._base.wire.webhooks import Deliveries, Delivery, DeliveryStatus, Webhooks
from puzzlery._catalog.webhooks import outbox, store
from puzzlery._features.request import SiteRequest

_Before = Annotated[int | None, QueryParameter(ge=1, le=2**63 - 1)]


@get("/admin/webhooks", role="admin")
async def list_webhooks(request: SiteRequest) -> Webhooks:
    """Each webhook, and how its deliveries are going."""
    async with request.site.database.connection() as connection:
        return Webhooks(await store.described(connection))


@get("/admin/webhooks/deliveries", role="admin")
async def list_deliveries(
    request: SiteRequest, status: FromQuery[DeliveryStatus | None] = None, before: _Before = None
) -> Deliveries:
    """Fifty messages to webhooks, newest first."""
    async with request.site.database.connection() as connection:
        return await outbox.newest(connection, status, before)


@post("/admin/webhooks/deliveries/{id:int}/resend", role="admin", status_code=202)
async def resend_delivery(request: SiteRequest, id: Id) -> Delivery:
    """Send a message again now, with the same id and body."""
    async with request.site.database.connection() as connection:
        delivery = await outbox.queue_again(connection, id)
        await store.end_rest(connection, delivery.webhook_id)
    return delivery


@get("/studio/webhooks", role="admin", include_in_schema=False)
async def webhooks_page(
    request: SiteRequest, status: FromQuery[DeliveryStatus | None] = None, before: _Before = None
) -> Response[bytes]:
    async with request.site.database.snapshot() as connection:
        webhooks = await store.described(connection)
        page = await outbox.newest(connection, status, before)
    zone = request.site.calendar.zone
    return render(
        request, "studio/webhooks.html", webhooks=webhooks, page=page, shown=status, zone=zone
    )


api = Router("/", route_handlers=[list_webhooks, list_deliveries, resend_delivery], tags=["Studio"])
