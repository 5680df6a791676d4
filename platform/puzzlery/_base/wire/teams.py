"""Friends who solve one puzzle together."""

import datetime as dt
from typing import Annotated, Any, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.puzzles import DailyPuzzle

TEAM_SEATS = 4
MAX_CURSOR_BYTES = 256
Obstacle = Literal["full", "over", "blocked"]


class TeamMember(PlayerName, frozen=True):
    seat: Annotated[int, Meta(description="From 0 to 3.")]
    present: Annotated[bool, Meta(description="They have lately asked for the team's news.")]
    cursor: Annotated[Any, Meta(description="Another member's, while they are present.")] = None


class Team(Reply, frozen=True):
    seat: Annotated[int, Meta(description="Yours.")]
    members: list[TeamMember]
    moves: Annotated[int, Meta(description="Everyone's. The view that has more is the newer.")]
    invitation: Annotated[str | None, Meta(description="While someone else may join.")]


class TeamNews(Reply, frozen=True):
    version: Annotated[str, Meta(description="Send it as `after`, to wait for the next change.")]
    status: Literal["playing", "complete"]
    team: Team
    view: Annotated[
        dict[str, Any] | None, Meta(description="Null if no move has been made since `after`.")
    ]


class Joining(Body, frozen=True):
    unranked: Annotated[
        bool, Meta(description="You agree that your own play of the puzzle will not be ranked.")
    ] = False


class Cursor(Body, frozen=True):
    cursor: Annotated[Any, Meta(description="As the game has it. Null hides it.")]


class TeamInvitation(Reply, frozen=True):
    puzzle: DailyPuzzle
    date: Annotated[dt.date | None, Meta(description="Of the puzzle that the team is solving.")]
    members: list[PlayerName]
    seated: Annotated[bool, Meta(description="One of the seats is yours.")]
    obstacle: Annotated[Obstacle | None, Meta(description="Why you cannot join, if you cannot.")]
    ranked_puzzle_id: Annotated[
        int | None, Meta(description="The daily whose ranked play you would give up by joining.")
    ]


class ListedTeam(DailyPuzzle, frozen=True, kw_only=True):
    play_id: int
    date: Annotated[dt.date | None, Meta(description="Of the puzzle that the team is solving.")]
    status: Literal["playing", "complete"]
    members: list[PlayerName]


class Teams(Reply, frozen=True):
    teams: list[ListedTeam]
