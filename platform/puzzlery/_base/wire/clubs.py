"""What the clubs' routes take and give."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.leaderboards import Entry, Order
from puzzlery._base.wire.players import PlayerName

Needs = Literal["all", "any"]
BoardState = Literal["shown", "sealed", "expired"]


class NewClub(Body, frozen=True):
    name: str


class ClubChange(Body, frozen=True):
    name: str | None = None
    owner_id: Annotated[int | None, Meta(description="The member to hand it over to.")] = None


class ClubBoardRules(Body, frozen=True, kw_only=True):
    name: str
    value_exp: Annotated[str, Meta(description="Such as `typeshift.time + spelltower.time`.")]
    filter_exp: str | None = None
    order: Order = "Higher=better"
    format_string: str = "%@"
    needs: Annotated[
        Needs, Meta(description="How many of the value's games a member must have finished.")
    ] = "all"


class ClubBoard(Reply, frozen=True):
    id: int
    name: str
    value_exp: str
    filter_exp: str | None
    order: Order
    format_string: str
    needs: Needs


class SavedClubBoard(ClubBoard, frozen=True):
    warnings: list[str]


class ListedClub(Reply, frozen=True):
    id: int
    name: str
    size: int


class ClubInvitation(Reply, frozen=True):
    name: str
    size: int
    full: bool
    club_id: Annotated[int | None, Meta(description="Set if you are a member already.")]


class Clubs(Reply, frozen=True):
    clubs: list[ListedClub]


class Club(Reply, frozen=True):
    id: int
    name: str
    owner_id: int
    invitation: Annotated[str, Meta(description="The link is `/clubs/join/` and this.")]
    members: Annotated[list[PlayerName], Meta(description="In the order in which they joined.")]
    boards: list[ClubBoard]


class StillToPlay(Reply, frozen=True):
    player: PlayerName
    games: list[str]


class ClubStandings(Reply, frozen=True):
    board: ClubBoard
    state: Annotated[
        BoardState,
        Meta(
            description="`sealed` until you finish the puzzles that it could spoil, and `expired` "
            "once a deed that it reads is wiped. Neither has entries."
        ),
    ]
    sealed_by: Annotated[list[str], Meta(description="The games for you to finish.")]
    entries: list[Entry]
    waiting: list[StillToPlay]
    unranked: Annotated[
        list[PlayerName], Meta(description="They played, but failed the filter or got no number.")
    ]


class ClubDay(Reply, frozen=True):
    date: dt.date
    boards: list[ClubStandings]
