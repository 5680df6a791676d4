"""The client's calls for watching webhooks. They need the admin role."""

from puzzlery._base.wire.webhooks import Deliveries, Delivery, DeliveryStatus, Webhook, Webhooks
from puzzlery.client._transport import Calls


class WebhookCalls(Calls):
    def webhooks(self) -> list[Webhook]:
        return self._call("GET", "/admin/webhooks", Webhooks).webhooks

    def deliveries(
        self, *, status: DeliveryStatus | None = None, before: int | None = None
    ) -> Deliveries:
        """Newest first. Pass the reply's `next` as `before` for older ones."""
        query = {"status": status, "before": before}
        return self._call("GET", "/admin/webhooks/deliveries", Deliveries, query=query)

    def resend_delivery(self, delivery_id: int) -> Delivery:
        return self._call("POST", f"/admin/webhooks/deliveries/{delivery_id}/resend", Delivery)
