"""The client's calls for badges, events and site stats."""

from puzzlery._base.wire.badges import Badges
from puzzlery._base.wire.events import RunningEvent, RunningEvents, SiteStats, SiteTotal
from puzzlery.client._transport import Calls


class EventCalls(Calls):
    def my_badges(self) -> Badges:
        return self._call("GET", "/me/badges", Badges)

    def events(self) -> list[RunningEvent]:
        """Those that are running."""
        return self._call("GET", "/events", RunningEvents).events

    def site_stats(self) -> list[SiteTotal]:
        return self._call("GET", "/stats", SiteStats).stats
