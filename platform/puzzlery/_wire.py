"""What the API takes and gives. The server and `puzzlery.client` share these."""

import datetime as dt
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from puzzlery._errors import Problem

MAX_REPORT_BYTES = 256 * 1024
MAX_STATE_BYTES = 512 * 1024
MAX_DEEDS = 200
MAX_DEED_ID_CHARACTERS = 100
MAX_DEED_TEXT_CHARACTERS = 1_000
MAX_SHOWN_LEADERBOARDS = 12

Number = int | float
Role = Literal["player", "designer", "analyst", "admin"]
PlayKind = Literal["daily", "archive", "practice", "staging"]
Status = Literal["playing", "complete"]
Order = Literal["Higher=better", "Lower=better"]
Rotation = Literal["Daily", "Weekly", "Monthly", "AllTime"]


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join("ID" if word == "id" else word.title() for word in rest)


class Reply(msgspec.Struct, frozen=True, rename=_camel_case):
    """Later releases may add fields, so readers ignore those that they do not know."""


class Body(msgspec.Struct, frozen=True, rename=_camel_case, forbid_unknown_fields=True):
    """A misspelt field is refused, not ignored."""


class ProblemDetails(Reply, frozen=True, omit_defaults=True):
    type: str
    title: str
    status: int
    detail: Annotated[str, Meta(description="The cause, in words for a person.")]
    field: Annotated[str | None, Meta(description="Such as `deeds[2].value`.")] = None
    code: Annotated[str | None, Meta(description="Why a game refused a move.")] = None
    problems: Annotated[list[Problem] | None, Meta(description="For a refused file.")] = None


class Health(Reply, frozen=True):
    today: dt.date
    revision: Annotated[int, Meta(description="The content that is in production.")]


class NewPlayer(Body, frozen=True):
    name: Annotated[str | None, Meta(description="Shown on boards. Made up if absent.")] = None


class Guest(Reply, frozen=True):
    id: int
    name: str
    token: Annotated[str, Meta(description="Shown only once: the site keeps just its hash.")]


class Me(Reply, frozen=True):
    id: int
    name: str
    roles: list[Role]
    handle: Annotated[str | None, Meta(description="Null for a guest.")] = None


class Session(Guest, frozen=True):
    """A new token for a player who exists already."""


class Handle(Body, frozen=True):
    handle: Annotated[str, Meta(description="Unique, whatever its case. Never shown to others.")]


class Credentials(Handle, frozen=True):
    password: str


class PasswordChange(Body, frozen=True):
    password: str
    new_password: str


class NewPassword(Reply, frozen=True):
    password: str


class NewName(Body, frozen=True):
    name: str


class Code(Body, frozen=True):
    code: Annotated[str, Meta(description="Case, spaces and hyphens do not matter.")]


class DeviceCode(Reply, frozen=True):
    code: str
    expires_at: dt.datetime


class Deletion(Body, frozen=True):
    password: Annotated[str | None, Meta(description="An account must give it.")] = None


class Visibility(Reply, frozen=True):
    hidden: bool


class NewVisibility(Visibility, frozen=True, forbid_unknown_fields=True):
    pass


class PlayerName(Reply, frozen=True):
    id: int
    name: str


class DailyPuzzle(Reply, frozen=True, omit_defaults=True):
    id: int
    game: str
    display_name: Annotated[str, Meta(description="A vertical bar marks a line break.")]
    emoji: str | None
    short_description: str | None
    imported: Annotated[bool, Meta(description="It has no body, and only holds history.")] = False


class Daily(Reply, frozen=True):
    date: dt.date
    puzzles: list[DailyPuzzle]


class ScheduledPuzzle(DailyPuzzle, frozen=True, kw_only=True):
    date: dt.date
    warnings: list[str]


class Deed(Body, frozen=True):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_DEED_ID_CHARACTERS)]
    value: Annotated[Any, Meta(description="Any JSON. A deed whose value is null is ignored.")] = (
        None
    )
    text_representation: Annotated[str, Meta(max_length=MAX_DEED_TEXT_CHARACTERS)] | None = None
    persist: Annotated[bool | None, Meta(description="Keep this number for good.")] = None


Deeds = Annotated[list[Deed], Meta(max_length=MAX_DEEDS)]


class Report(Body, frozen=True):
    deeds: Deeds
    solved: Annotated[bool, Meta(description="False for a loss, which ends a streak.")] = True
    show_leaderboards: Annotated[
        list[str],
        Meta(max_length=MAX_SHOWN_LEADERBOARDS, description="Hidden boards to show this time."),
    ] = []


class BoardResult(Reply, frozen=True, omit_defaults=True):
    stable_id: str
    display_name: str
    value: Annotated[Number, Meta(description="What this play posted.")]
    formatted: str
    rank: Annotated[int | None, Meta(description="Of the player's entry. Absent if hidden.")] = None
    total: int | None = None


class Row(Reply, frozen=True):
    title: str
    formatted: str


class SidebarRow(Row, frozen=True, omit_defaults=True):
    stable_id: Annotated[str | None, Meta(description="The board, if this is its result.")] = None


class PersonalBest(Row, frozen=True):
    previous: Annotated[str, Meta(description="The best that this play beat, formatted.")]


class Badge(Reply, frozen=True):
    name: Annotated[str, Meta(description="A `notableName`, or an achievement's `game:stableID`.")]
    title: str
    icon: str | None = None
    description: str | None = None
    tier: Annotated[str | None, Meta(description="An achievement's.")] = None


class Completion(Reply, frozen=True):
    leaderboards: list[BoardResult]
    table: list[Row]
    sidebar: list[SidebarRow]
    user_stats: dict[str, Number]
    puzzle_stats: dict[str, Number]
    notables: Annotated[list[Badge], Meta(description="The badges that this play earned first.")]
    personal_bests: list[PersonalBest]
    kind: Annotated[PlayKind, Meta(description="Only a daily reaches boards and streaks.")]


class Match(Reply, frozen=True):
    seat: Annotated[int, Meta(description="Yours: 0 if you began the match, or 1.")]
    turn: Annotated[int, Meta(description="The seat that moves next.")]
    players: Annotated[list[PlayerName | None], Meta(description="By seat.")]
    invitation: Annotated[str | None, Meta(description="While the second seat is empty.")]


class Invitation(DailyPuzzle, frozen=True, kw_only=True):
    invitation: Annotated[str, Meta(description="Whoever opens /join/{invitation} may play you.")]


class ListedMatch(DailyPuzzle, frozen=True, kw_only=True):
    status: Status
    match: Match


class Matches(Reply, frozen=True):
    matches: list[ListedMatch]


class ChecklistStep(Reply, frozen=True):
    title: str | None
    subtitle: str | None
    help: Annotated[str | None, Meta(description="Markdown.")]
    target: int


class Checklist(Reply, frozen=True):
    stable_id: str
    title: str | None
    steps: list[ChecklistStep]
    done: Annotated[int, Meta(description="How many of its steps are.")]
    count: Annotated[int, Meta(description="Toward the next step's `target`.")]


class Checkpoint(Body, frozen=True):
    deeds: Annotated[Deeds, Meta(description="The play's so far. None for a refereed game.")] = []


class CheckpointResult(Reply, frozen=True):
    checklists: Annotated[list[Checklist], Meta(description="Before the play is complete.")]
    leaderboards: Annotated[list[BoardResult], Meta(description="`postCompletion` ones, after.")]


class SavedState(Reply, frozen=True):
    version: Annotated[int, Meta(ge=1, le=2**31 - 1, description="More than the last save's.")]
    state: Annotated[str, Meta(description="Whatever the game needs to resume.")]
    seconds: Annotated[float, Meta(ge=0, description="On the game's own clock.")] = 0
    penalty: Annotated[float, Meta(ge=0, description="Seconds added to it.")] = 0


class NewState(SavedState, frozen=True, forbid_unknown_fields=True):
    pass


class GameSettings(Body, frozen=True):
    settings: dict[str, Any]


class Play(Reply, frozen=True, omit_defaults=True):
    id: int
    status: Status
    kind: PlayKind
    seconds: Annotated[float, Meta(description="From its start until now, or until its finish.")]
    force_game_settings: dict[str, Any]
    completion: Completion | None
    body: Annotated[str | None, Meta(description="For a reported game: the puzzle.")] = None
    view: Annotated[dict[str, Any] | None, Meta(description="For a refereed game.")] = None
    moves: Annotated[int | None, Meta(description="For a refereed game: the next index.")] = None
    match: Match | None = None
    checklists: Annotated[list[Checklist], Meta(description="Your unfinished tutorials.")] = []
    saved: Annotated[SavedState | None, Meta(description="For a reported game.")] = None
    settings: Annotated[dict[str, Any], Meta(description="Yours, for a reported game.")] = {}


class Practice(Body, frozen=True):
    options: Annotated[dict[str, str], Meta(description='Such as `{"level": "3"}`.')] = {}
    variant: Annotated[str | None, Meta(description="A slug, or `variant/subvariant`.")] = None
    personal: Annotated[bool, Meta(description="Accept your own words too.")] = False


class Move(Body, frozen=True):
    index: Annotated[int, Meta(ge=0, le=2**31 - 1, description="Accepted moves so far.")]
    move: Annotated[Any, Meta(description='As the game has it, such as `{"word": "crane"}`.')]


class MoveResult(Reply, frozen=True, omit_defaults=True):
    status: Status
    result: dict[str, Any]
    view: dict[str, Any]
    completion: Completion | None
    match: Match | None = None


class Entry(Reply, frozen=True):
    rank: int
    player: PlayerName
    value: Number
    formatted: str


class Leaderboard(Reply, frozen=True):
    stable_id: str
    display_name: str
    rotation: Rotation
    total: int
    entries: list[Entry]
    me: Entry | None
    next: Annotated[str | None, Meta(description="The cursor of the page below.")]
    previous: Annotated[str | None, Meta(description="The cursor of the page above.")]


class PuzzleStats(Reply, frozen=True):
    completions: int
    stats: dict[str, Number]


class StatDisplay(Reply, frozen=True):
    display_id: int
    formatted: str


class Best(Row, frozen=True):
    id: Annotated[str, Meta(description="`points`, `time` or a board's stableID.")]
    value: Number


class PlayerStats(Reply, frozen=True):
    played: int
    streak: int
    best_streak: int
    seconds_played: Number
    stats: dict[str, Number]
    displays: list[StatDisplay]
    bests: list[Best]


class SkipCount(Reply, frozen=True):
    section: str
    stable_id: str
    reason: str
    revision: int
    count: int
    example_play_id: int


class Skips(Reply, frozen=True):
    skips: list[SkipCount]
