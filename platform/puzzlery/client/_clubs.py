"""The client's calls for clubs."""

import datetime as dt
from types import NoneType

from puzzlery._base.wire import clubs as wire
from puzzlery._base.wire.news import Feed
from puzzlery.client._transport import Calls, segment


class ClubCalls(Calls):
    def create_club(self, name: str) -> wire.Club:
        body = wire.NewClub(name)
        return self._call("POST", "/clubs", wire.Club, body=body, repeatable=False)

    def clubs(self) -> list[wire.ListedClub]:
        return self._call("GET", "/me/clubs", wire.Clubs).clubs

    def club(self, club_id: int) -> wire.Club:
        return self._call("GET", f"/clubs/{club_id}", wire.Club)

    def change_club(
        self, club_id: int, *, name: str | None = None, owner_id: int | None = None
    ) -> wire.Club:
        """Rename it, or hand it over to a member."""
        body = wire.ClubChange(name, owner_id)
        return self._call("PATCH", f"/clubs/{club_id}", wire.Club, body=body)

    def delete_club(self, club_id: int) -> None:
        self._call("DELETE", f"/clubs/{club_id}", NoneType)

    def replace_club_invitation(self, club_id: int) -> wire.Club:
        return self._call("POST", f"/clubs/{club_id}/invitation", wire.Club)

    def club_invitation(self, invitation: str) -> wire.ClubInvitation:
        """Which club it is for. Reading it joins nothing."""
        return self._call("GET", f"/invitations/clubs/{segment(invitation)}", wire.ClubInvitation)

    def join_club(self, invitation: str) -> wire.Club:
        path = f"/me/clubs/{segment(invitation)}"
        return self._call("PUT", path, wire.Club)

    def remove_from_club(self, club_id: int, player_id: int) -> None:
        """To leave, give your own id."""
        self._call("DELETE", f"/clubs/{club_id}/members/{player_id}", NoneType)

    def add_club_board(self, club_id: int, rules: wire.ClubBoardRules) -> wire.SavedClubBoard:
        path = f"/clubs/{club_id}/boards"
        return self._call("POST", path, wire.SavedClubBoard, body=rules, repeatable=False)

    def replace_club_board(
        self, club_id: int, board_id: int, rules: wire.ClubBoardRules
    ) -> wire.SavedClubBoard:
        path = f"/clubs/{club_id}/boards/{board_id}"
        return self._call("PUT", path, wire.SavedClubBoard, body=rules)

    def delete_club_board(self, club_id: int, board_id: int) -> None:
        self._call("DELETE", f"/clubs/{club_id}/boards/{board_id}", NoneType)

    def club_day(self, club_id: int, date: dt.date | str = "today") -> wire.ClubDay:
        path = f"/clubs/{club_id}/days/{segment(date)}"
        return self._call("GET", path, wire.ClubDay)

    def club_news(
        self, club_id: int, *, limit: int | None = None, cursor: str | None = None
    ) -> Feed:
        query = {"limit": limit, "cursor": cursor}
        return self._call("GET", f"/clubs/{club_id}/news", Feed, query=query)
