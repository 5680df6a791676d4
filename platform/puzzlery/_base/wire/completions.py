"""What a game reports when a play ends, and what its player is told."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from puzzlery._base.wire.common import Body, Number, Reply

MAX_REPORT_BYTES = 256 * 1024
MAX_DEEDS = 200
MAX_DEED_ID_CHARACTERS = 100
MAX_DEED_TEXT_CHARACTERS = 1_000
MAX_SHOWN_LEADERBOARDS = 12
PlayKind = Literal["daily", "archive", "practice", "staging"]


class Deed(Body, frozen=True):
    id: Annotated[
        str,
        Meta(min_length=1, max_length=MAX_DEED_ID_CHARACTERS, description="Such as words-found."),
    ]
    value: Annotated[Any, Meta(description="Any JSON. A deed whose value is null is ignored.")] = (
        None
    )
    text_representation: Annotated[
        Annotated[str, Meta(max_length=MAX_DEED_TEXT_CHARACTERS)] | None,
        Meta(description="What `%TD` shows."),
    ] = None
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
