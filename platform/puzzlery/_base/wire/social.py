from typing import Annotated

from msgspec import Meta

from puzzlery._base.wire.common import Reply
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


class Profile(Person, frozen=True):
    blocked: Annotated[bool, Meta(description="You have blocked them.")]
    private: Annotated[bool, Meta(description="You may see only their name.")]
    games: list[GameRecord]


class Privacy(Reply, frozen=True):
    private: bool


class NewPrivacy(Privacy, frozen=True, forbid_unknown_fields=True):
    pass
