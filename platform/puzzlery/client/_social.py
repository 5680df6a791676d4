"""The client's calls for following, news and reported names."""

import datetime as dt
from types import NoneType

from puzzlery._base.wire.name_reports import NameKind, NameReport, ReportedName, ReportedNames
from puzzlery._base.wire.news import Feed
from puzzlery._base.wire.social import FriendResults, People, Person, Privacy, Profile
from puzzlery.client._transport import Calls


class SocialCalls(Calls):
    def find_players(self, name: str) -> list[Person]:
        """Up to 20 whose name, or its last word, starts with this."""
        return self._call("GET", "/players", People, query={"name": name}).players

    def profile(self, player_id: int) -> Profile:
        return self._call("GET", f"/players/{player_id}", Profile)

    def following(self) -> list[Person]:
        return self._every_page("/me/following")

    def follow(self, player_id: int) -> None:
        self._call("PUT", f"/me/following/{player_id}", NoneType)

    def unfollow(self, player_id: int) -> None:
        self._call("DELETE", f"/me/following/{player_id}", NoneType)

    def followers(self) -> list[Person]:
        return self._every_page("/me/followers")

    def remove_follower(self, player_id: int) -> None:
        self._call("DELETE", f"/me/followers/{player_id}", NoneType)

    def blocked(self) -> list[Person]:
        return self._every_page("/me/blocked")

    def block(self, player_id: int) -> None:
        self._call("PUT", f"/me/blocked/{player_id}", NoneType)

    def unblock(self, player_id: int) -> None:
        self._call("DELETE", f"/me/blocked/{player_id}", NoneType)

    def is_private(self) -> bool:
        return self._call("GET", "/me/privacy", Privacy).private

    def set_private(self, private: bool) -> None:
        self._call("PUT", "/me/privacy", Privacy, body=Privacy(private))

    def news(self, *, cursor: str | None = None, limit: int | None = None) -> Feed:
        """Pass a feed's `next` as the cursor, for older items."""
        query = {"cursor": cursor, "limit": limit}
        return self._call("GET", "/me/news", Feed, query=query)

    def friend_results(
        self, date: dt.date | str = "today", *, days: int | None = None, limit: int | None = None
    ) -> FriendResults:
        """The dailies that those you follow have finished, in the `days` that end with `date`."""
        query = {"date": str(date), "days": days, "limit": limit}
        return self._call("GET", "/me/following/results", FriendResults, query=query)

    def report_name(self, kind: NameKind, subject_id: int) -> None:
        self._call("POST", "/name-reports", NoneType, body=NameReport(kind, subject_id))

    def reported_names(self) -> list[ReportedName]:
        return self._call("GET", "/admin/name-reports", ReportedNames).reports

    def dismiss_reports(self, kind: NameKind, subject_id: int) -> None:
        self._call("DELETE", f"/admin/name-reports/{kind}/{subject_id}", NoneType)

    def reset_name(self, kind: NameKind, subject_id: int) -> None:
        self._call("POST", f"/admin/name-reports/{kind}/{subject_id}/reset", NoneType)

    def _every_page(self, path: str) -> list[Person]:
        page = self._call("GET", path, People)
        players = list(page.players)
        while page.next:
            page = self._call("GET", path, People, query={"cursor": page.next})
            players += page.players
        return players
