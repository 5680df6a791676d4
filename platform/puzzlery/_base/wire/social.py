import datetime as dt
from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.badges import ShownBadge
from puzzlery._base.wire.common import Number, Reply
from puzzlery._base.wire.news import NewsPuzzle
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.stats import StatDisplay


class Person(PlayerName, frozen=True):
    following: Annotated[bool, Meta(description="You follow them.")]
    follows_you: bool


class People(Reply, frozen=True):
    players: list[Person]
    next: Annotated[str | None, Meta(description="The cursor of the next page.")] = None


class GameRecord(Reply, frozen=True):
    game: str
    variant: Annotated[str | None, Meta(description="Set for one with `uniqueStats`.")]
    played: int
    streak: int
    best_streak: int
    displays: list[StatDisplay]
    display_name: Annotated[str, Meta(description="Of the game, or of its variant.")] = ""
    emoji: str | None = None


class Profile(Person, frozen=True):
    blocked: Annotated[bool, Meta(description="You have blocked them.")]
    private: Annotated[bool, Meta(description="You may see only their name.")]
    games: list[GameRecord]
    badges: Annotated[list[ShownBadge], Meta(description="Those earned, the newest first.")] = []


class FriendScore(Reply, frozen=True):
    """What a play posted to the first of its game's daily boards that is not hidden."""

    stable_id: str
    display_name: str
    value: Number
    formatted: str
    guarded: Annotated[bool, Meta(description="Finishing the puzzle will show more.")]


class FriendResult(Reply, frozen=True):
    puzzle: NewsPuzzle
    solved: bool
    score: Annotated[FriendScore | None, Meta(description="Null if it reached no such board.")]


class FriendDay(Reply, frozen=True):
    """The dailies of one date that one player has finished."""

    player: PlayerName
    date: dt.date
    finished_at: Annotated[dt.datetime, Meta(description="Of the last of them.")]
    results: Annotated[list[FriendResult], Meta(description="In the order of their finishes.")]


class FriendResults(Reply, frozen=True):
    days: Annotated[list[FriendDay], Meta(description="The latest date and finish first.")]
    more: Annotated[bool, Meta(description="The limit left some out.")]


class Privacy(Reply, frozen=True):
    private: bool


class NewPrivacy(Privacy, frozen=True, forbid_unknown_fields=True):
    pass
