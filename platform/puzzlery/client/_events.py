"""The client's calls for badges, events and site stats."""

from puzzlery._badges.wire import Badges
from puzzlery._events.wire import RunningEvent, RunningEvents, SiteStats, SiteTotal
from puzzlery.client._transport import Transport


class EventCalls:
    _transport: Transport

    def my_badges(self) -> Badges:
        return self._transport.call("GET", "/me/badges", Badges)

    def events(self) -> list[RunningEvent]:
        """Those that are running."""
        return self._transport.call("GET", "/events", RunningEvents).events

    def site_stats(self) -> list[SiteTotal]:
        return self._transport.call("GET", "/stats", SiteStats).stats
