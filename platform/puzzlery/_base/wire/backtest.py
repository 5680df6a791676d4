import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta, field

from puzzlery._base.wire.common import Body, Number, Reply
from puzzlery._base.wire.leaderboards import Entry, Rotation
from puzzlery._base.wire.players import PlayerName

Change = Literal["new", "changed", "removed", "same"]


class BacktestRequest(Body, frozen=True):
    game: Annotated[str, Meta(max_length=200)]
    first: Annotated[str, Meta(description="YYYY-MM-DD or `today`.")] = field(name="from")
    last: Annotated[str, Meta(description="Included, as `from` is.")] = field(name="to")


class ExamplePlay(Reply, frozen=True):
    id: int
    date: dt.date
    deeds: Annotated[dict[str, str], Meta(description="As text for a person, cut if long.")]
    steps: Annotated[dict[str, str], Meta(description="Each field, with the values it saw.")]


class SkipReason(Reply, frozen=True):
    reason: str
    count: int
    example: ExamplePlay


class BoardOutcome(Reply, frozen=True):
    entered: Annotated[int, Meta(description="Daily plays that posted a result.")]
    skipped: Annotated[int, Meta(description="Daily plays that did not, as for a failed filter.")]
    top: Annotated[list[Entry], Meta(description="Up to ten players, each at their best entry.")]
    skips: list[SkipReason]
    rotation: Rotation
    periods: Annotated[int, Meta(description="Days, weeks or months with an entry in view.")]


class EditedField(Reply, frozen=True):
    field: str
    production: str
    staging: str


class Bar(Reply, frozen=True):
    label: Annotated[str, Meta(description="The value at which it begins, formatted.")]
    production: int
    staging: int


class RankMove(Reply, frozen=True):
    player: PlayerName
    period: Annotated[dt.date | None, Meta(description="Its first day. Null for all time.")]
    production: Annotated[int | None, Meta(description="The rank. Null without an entry.")]
    staging: int | None


class RankMoves(Reply, frozen=True):
    up: int
    down: int
    joined: int
    left: int
    unmoved: int
    notable: Annotated[list[RankMove], Meta(description="Up to ten, nearest the top first.")]


class BacktestedBoard(BoardOutcome, frozen=True):
    """Its own counts and top ten are staging's."""

    stable_id: str
    display_name: str
    change: Change
    edits: list[EditedField]
    production: BoardOutcome | None
    histogram: list[Bar]
    moves: Annotated[RankMoves | None, Meta(description="Null unless the periods are alike.")]


class StatOutcome(Reply, frozen=True):
    fired: int
    skipped: int
    skips: list[SkipReason]


class BacktestedStat(StatOutcome, frozen=True):
    section: str
    stable_id: str
    production: StatOutcome | None


class RuleOutcome(StatOutcome, frozen=True):
    total: Annotated[
        Number,
        Meta(
            description="News items, flagged plays, a site stat's value, "
            "or players with the badge or step."
        ),
    ]
    examples: Annotated[
        list[str], Meta(description="Up to three texts of a news rule, or plays of a suspicion.")
    ]


class BacktestedRule(Reply, frozen=True):
    section: str
    stable_id: Annotated[str, Meta(description="A notable's name, or a step as `checklist/1`.")]
    title: str
    staging: Annotated[RuleOutcome | None, Meta(description="Null on a side that lacks it.")]
    production: RuleOutcome | None


class GoneDeed(Reply, frozen=True):
    name: str
    plays: int
    leaderboards: Annotated[list[str], Meta(description="Those that skip plays for lack of it.")]


class Backtest(Reply, frozen=True):
    completions: Annotated[int, Meta(description="Daily and archive plays of the dates' puzzles.")]
    dailies: Annotated[int, Meta(description="Those that can reach a board.")]
    staging: Annotated[int, Meta(description="The revision that was tried.")]
    production: int
    leaderboards: list[BacktestedBoard]
    removed: Annotated[list[BacktestedBoard], Meta(description="Boards that staging lacks.")]
    stats: list[BacktestedStat]
    news: list[BacktestedRule]
    badges: list[BacktestedRule]
    site_stats: list[BacktestedRule]
    checklists: list[BacktestedRule]
    gone: list[GoneDeed]
    suspicions: list[BacktestedRule] = []
