"""Plays in progress: moves, matches and saved states."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from puzzlery._base.wire.checklists import Checklist
from puzzlery._base.wire.common import Body, Reply
from puzzlery._base.wire.completions import Completion, PlayKind
from puzzlery._base.wire.players import PlayerName
from puzzlery._base.wire.puzzles import DailyPuzzle
from puzzlery._base.wire.teams import Team

MAX_STATE_BYTES = 512 * 1024
Status = Literal["playing", "complete"]
Ending = Literal["played", "resigned", "cancelled", "abandoned"]


class Rematch(Reply, frozen=True):
    status: Annotated[
        Literal["possible", "sent", "received", "accepted"],
        Meta(description="An offer is `sent` by you, or `received` from the other player."),
    ]
    puzzle_id: Annotated[int | None, Meta(description="Once you have a seat in it.")] = None


class Match(Reply, frozen=True):
    seat: Annotated[int, Meta(description="Yours: 0 if you began the match, or 1.")]
    turn: Annotated[int, Meta(description="The seat that moves next.")]
    players: Annotated[list[PlayerName | None], Meta(description="By seat.")]
    invitation: Annotated[str | None, Meta(description="While anyone may take the second seat.")]
    abandoned: Annotated[
        bool, Meta(description="It ended with no completion, because a player was deleted.")
    ] = False
    ending: Annotated[
        Ending | None, Meta(description="Once it is over. Only `played` has a completion.")
    ] = None
    winner: Annotated[int | None, Meta(description="The seat that won, if either did.")] = None
    invited: Annotated[
        PlayerName | None, Meta(description="The player who has yet to accept this rematch.")
    ] = None
    rematch: Annotated[
        Rematch | None, Meta(description="Once it is over, if there is someone to play again.")
    ] = None


class Invitation(DailyPuzzle, frozen=True, kw_only=True):
    invitation: Annotated[str, Meta(description="Whoever opens /join/{invitation} may join you.")]


class MatchInvitation(Reply, frozen=True):
    puzzle: DailyPuzzle
    host: PlayerName
    taken: Annotated[bool, Meta(description="The second seat is no longer free.")]
    seated: Annotated[bool, Meta(description="One of the seats is yours.")]


class ListedMatch(DailyPuzzle, frozen=True, kw_only=True):
    status: Status
    match: Match


class Matches(Reply, frozen=True):
    matches: list[ListedMatch]


class SavedState(Reply, frozen=True):
    version: Annotated[int, Meta(ge=1, le=2**31 - 1, description="More than the last save's.")]
    state: Annotated[str, Meta(description="Whatever the game needs to resume.")]
    seconds: Annotated[float, Meta(ge=0, description="On the game's own clock.")] = 0
    penalty: Annotated[float, Meta(description="Seconds added to it. A bonus is negative.")] = 0


class NewState(SavedState, frozen=True, forbid_unknown_fields=True):
    pass


class GameSettings(Body, frozen=True):
    settings: dict[str, Any]


class PlayLook(Reply, frozen=True, omit_defaults=True):
    """What a puzzle changes about the site's look. Each address is a path on this site."""

    light: Annotated[dict[str, str], Meta(description="Hex colours by token, such as `paper`.")]
    dark: dict[str, str]
    css: Annotated[str, Meta(description="The address of the whole look as one stylesheet.")]
    font: Annotated[str | None, Meta(description="A kind, such as `serif`, or an address.")] = None
    radius: int | None = None
    stroke: int | None = None
    background: Annotated[str | None, Meta(description="A picture's address.")] = None


class Play(Reply, frozen=True, omit_defaults=True):
    id: int
    status: Status
    kind: PlayKind
    seconds: Annotated[float, Meta(description="Until now, or its finish, less any pauses.")]
    force_game_settings: dict[str, Any]
    completion: Completion | None
    body: Annotated[str | None, Meta(description="For a reported game: the puzzle.")] = None
    view: Annotated[dict[str, Any] | None, Meta(description="For a refereed game.")] = None
    moves: Annotated[int | None, Meta(description="For a refereed game: the next index.")] = None
    match: Match | None = None
    checklists: Annotated[list[Checklist], Meta(description="Your unfinished tutorials.")] = []
    saved: Annotated[SavedState | None, Meta(description="For a reported game.")] = None
    settings: Annotated[dict[str, Any], Meta(description="Yours, for a reported game.")] = {}
    help: Annotated[str | None, Meta(description="Markdown that replaces the game's own help.")] = (
        None
    )
    look: PlayLook | None = None
    paused: Annotated[bool, Meta(description="Whether its clock is stopped.")] = False
    team: Team | None = None


class Pause(Body, frozen=True):
    for_help: Annotated[
        bool, Meta(description="To read the help. It is not counted against a game's newcomer.")
    ] = False


class Clock(Reply, frozen=True):
    status: Status
    paused: Annotated[bool, Meta(description="False only if the play is complete.")]
    seconds: Annotated[float, Meta(description="The play's time so far.")]


class Practice(Body, frozen=True):
    options: Annotated[dict[str, str], Meta(description='Such as `{"level": "3"}`.')] = {}
    variant: Annotated[str | None, Meta(description="A slug, or `variant/subvariant`.")] = None
    personal: Annotated[bool, Meta(description="Accept your own words too.")] = False


class Move(Body, frozen=True):
    index: Annotated[int, Meta(ge=0, le=2**31 - 1, description="Moves so far. In a team, yours.")]
    move: Annotated[Any, Meta(description='As the game has it, such as `{"word": "crane"}`.')]


class MoveResult(Reply, frozen=True, omit_defaults=True):
    status: Status
    result: dict[str, Any]
    view: dict[str, Any]
    completion: Completion | None
    match: Match | None = None
    seconds: Annotated[float | None, Meta(description="The play's time at this move.")] = None
    team: Team | None = None
