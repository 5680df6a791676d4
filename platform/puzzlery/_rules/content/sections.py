"""The sections of augmentations, each declared once.

The checker, the merge of layers, events, the editor, the deploy diff, `try`, health and the
backtest all walk this table. A new section needs its struct and its field in `Augmentations`, a
row here, and its evaluation. What it stores and shows to players is its own code.
"""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import msgspec

from puzzlery._rules.content import structs
from puzzlery._rules.content.fields import Shape, declared_fields
from puzzlery._rules.content.structs import Augmentations, Entry
from puzzlery_expr import Type

# What an expression's result is used for, which decides the results that the checker accepts.
Purpose = Literal["value", "filter", "condition", "hiding", "anything"]
BacktestList = Literal[
    "leaderboards", "stats", "news", "badges", "site_stats", "checklists", "suspicions"
]


class Name(NamedTuple):
    """Something other than a deed that a section's expressions can read."""

    name: str
    # None if it depends on the content. The checker's `Scope` then works it out.
    type: Type | None = None
    # What the editor suggests for it, each with its description.
    suggestions: Mapping[str, str] = {}
    # True if, in a section that lacks it, it is surely a mistake and not the name of a deed.
    exclusive: bool = False


class Rule(NamedTuple):
    """One thing that is tried on a play: an entry, or one step of a checklist."""

    # What its skips are counted under.
    id: str
    title: str
    shape: Shape


class Form(NamedTuple):
    """How the editor's form offers a section."""

    # The fields that are not folded away under "More options".
    common: tuple[str, ...]
    # A new entry. The page fills in `{game}`, and adds a number to an id that is taken.
    starter: Mapping[str, object]
    # What its buttons call an entry, if not the section's noun.
    noun: str | None = None


def _one_rule(entry: Any) -> list[Rule]:
    """For an entry that has an id, a `displayName` or both."""
    name = getattr(entry, "display_name", "")
    id_ = name if entry.key is None else str(entry.key)
    return [Rule(id_, name or id_, entry)]


def _steps(checklist: structs.Checklist) -> list[Rule]:
    id_ = checklist.stable_id
    return [
        Rule(f"{id_}/{place}", item.title or f"Step {place} of {id_}", item)
        for place, item in enumerate(checklist.items, 1)
    ]


_MEASURE: Mapping[str, Purpose] = {"filterExp": "filter", "valueExp": "value"}


@dataclass(frozen=True, kw_only=True, eq=False)
class ScopeKind:
    """What some expressions can read. Nearly every kind is a section's."""

    # Where they find deeds: () if deeds are bare, and None if they see no play at all.
    deeds_under: tuple[str, ...] | None = ()
    names: tuple[Name, ...] = ()

    def has_name(self, name: str) -> bool:
        return any(each.name == name for each in self.names)


@dataclass(frozen=True, kw_only=True, eq=False)
class Section(ScopeKind):
    # As a config spells it.
    name: str
    # Its entries' struct. The struct's `key` is what a later layer names to replace an entry.
    struct: type[Entry]
    # The heading over its entries, and what one of them is called in a sentence.
    title: str
    noun: str
    # Its position among the sections in the editor's form and in the output of `try`.
    place: int = 100
    # The rules of one entry, and what one is called if not the noun.
    rules_of: Callable[[Any], list[Rule]] = _one_rule
    rule_noun: str | None = None
    # Fields that an entry must fill in, unless it is disabled.
    required: tuple[str, ...] = ()
    # The fields of a rule that hold expressions.
    expressions: Mapping[str, Purpose] = dataclasses.field(default_factory=lambda: _MEASURE)
    # The field that gives a rule's result.
    result_field: str = "valueExp"
    # Whether an event may add entries to it.
    in_events: bool = False
    # None if it is edited only as text.
    form: Form | None = None
    # If it makes one number for each entry, the field of `Effects` that holds them by id.
    values: str | None = None
    # The list of a backtest's report that its rules go in. "stats" suits any section.
    backtest: BacktestList | None = "stats"

    @cached_property
    def declaration(self) -> msgspec.structs.FieldInfo:
        """Its field in `Augmentations`."""
        return declared_fields(Augmentations)[self.name]

    @cached_property
    def field(self) -> str:
        return self.declaration.name

    @property
    def label(self) -> str:
        """The kind of one of its rules, as it is shown beside the rule's title."""
        return (self.rule_noun or self.noun).capitalize()

    def entries(self, augmentations: Augmentations) -> tuple[Any, ...]:
        entries: tuple[Any, ...] = getattr(augmentations, self.field)
        return entries

    def rules(self, augmentations: Augmentations) -> Iterator[Rule]:
        for entry in self.entries(augmentations):
            yield from self.rules_of(entry)


def _prior(description: str) -> Name:
    return Name("prior", Type.number() | Type.missing(), {"prior": description}, exclusive=True)


_STAT_FORM = Form(
    ("stableID", "deedID", "valueExp", "filterExp"), {"stableID": "new-stat", "deedID": "points"}
)
_SHOWN = ("displayName", "deedID", "valueExp", "filterExp", "formatString")

LEADERBOARDS = Section(
    name="leaderboards",
    struct=structs.Leaderboard,
    title="Leaderboards",
    noun="leaderboard",
    place=1,
    required=("displayName",),
    expressions={**_MEASURE, "subscoreExp": "value"},
    in_events=True,
    form=Form(
        (*_SHOWN, "order", "rotation"),
        {
            "stableID": "game-{game}:new-leaderboard",
            "displayName": "New leaderboard",
            "deedID": "points",
        },
    ),
    backtest="leaderboards",
)
PUZZLE_STATS = Section(
    name="puzzleAggregateStats",
    struct=structs.AggregateStat,
    title="Puzzle stats",
    noun="puzzle stat",
    place=4,
    names=(
        _prior("The value so far."),
        Name(
            "wallClockComplete",
            Type.number() | Type.missing(),
            {"wallClockComplete": "Seconds since the puzzle opened."},
            exclusive=True,
        ),
    ),
    form=_STAT_FORM,
    values="puzzle_stats",
)
PLAYER_STATS = Section(
    name="userAggregateStats",
    struct=structs.AggregateStat,
    title="Player stats",
    noun="player stat",
    place=2,
    deeds_under=("deeds",),
    names=(_prior("The value so far."), Name("uas", exclusive=True)),
    form=_STAT_FORM,
    values="user_stats",
)
STAT_DISPLAYS = Section(
    name="userStatDisplays",
    struct=structs.UserStatDisplay,
    title="Stat displays",
    noun="profile line",
    place=3,
    # These are worked out when a profile is shown, not when a play finishes.
    rules_of=lambda _: [],
    required=("userAggregateStatStableID",),
    expressions={"hideExp": "hiding"},
    deeds_under=None,
    names=(Name("value", Type.number(), {"value": "The stat that is shown."}),),
    form=Form(
        ("userAggregateStatStableID", "formatString", "hideExp"),
        {"formatString": "%@"},
        noun="stat display",
    ),
    backtest=None,
)
PERSISTED_DEEDS = Section(
    name="persistedDeeds",
    struct=structs.PersistedDeed,
    title="Persisted deeds",
    noun="persisted deed",
)
TABLE = Section(
    name="completionTable",
    struct=structs.TableRow,
    title="Table",
    noun="table row",
    place=5,
    rules_of=lambda row: [Rule(row.title, row.title, row)],
    required=("title", "persistedDeedID"),
    expressions={},
    form=Form(
        ("title", "persistedDeedID", "formatString"),
        {"title": "Points", "persistedDeedID": "points"},
    ),
    backtest=None,
)
SIDEBAR = Section(
    name="completionSidebar",
    struct=structs.SidebarRow,
    title="Sidebar",
    noun="sidebar row",
    place=6,
    required=("displayName",),
    in_events=True,
    form=Form(_SHOWN, {"displayName": "Points", "deedID": "points"}),
    backtest=None,
)
NOTABLES = Section(
    name="completionNotables",
    struct=structs.Notable,
    title="Badges",
    noun="badge",
    place=8,
    rules_of=lambda notable: [Rule(notable.notable_name, notable.shown_title, notable)],
    required=("valueExp", "notableName"),
    expressions={"valueExp": "condition"},
    in_events=True,
    form=Form(
        ("title", "notableName", "icon", "valueExp"),
        {
            "notableName": "{game}-badge",
            "title": "New badge",
            "icon": "⭐",
            "valueExp": "points >= 100",
        },
    ),
    backtest="badges",
)
ACHIEVEMENTS = Section(
    name="achievements",
    struct=structs.Achievement,
    title="Achievements",
    noun="achievement",
    place=10,
    rules_of=lambda each: [] if each.status == "draft" else [Rule(each.key, each.name, each)],
    required=("name", "unlockExp"),
    expressions={"unlockExp": "condition"},
    result_field="unlockExp",
    deeds_under=("round",),
    names=(
        Name("round", suggestions={"round.won": "Whether this play solved the puzzle."}),
        Name("game", suggestions={"game.player.played": "The player's plays, with this one."}),
    ),
    form=Form(
        ("name", "icon", "description", "unlockExp"),
        {
            "stableID": "new-achievement",
            "name": "New achievement",
            "icon": "🏅",
            "unlockExp": "round.won",
        },
    ),
    backtest="badges",
)
CHECKLISTS = Section(
    name="checklists",
    struct=structs.Checklist,
    title="Checklists",
    noun="checklist",
    rules_of=_steps,
    rule_noun="checklist step",
    expressions={"filterExp": "condition", "incrementExp": "anything"},
    result_field="incrementExp",
    backtest="checklists",
)
NEWS = Section(
    name="news",
    struct=structs.NewsRule,
    title="News",
    noun="news item",
    place=7,
    rule_noun="news",
    names=(
        Name("previousBest", exclusive=True),
        Name("streak", Type.number(0), {"streak": "Days solved in a row, with this one."}),
    ),
    in_events=True,
    form=Form(
        _SHOWN,
        {
            "stableID": "new-best",
            "displayName": "New best",
            "deedID": "points",
            "filterExp": "points > previousBest.points",
            "formatString": "set a new best of %@",
        },
    ),
    backtest="news",
)
SITE_STATS = Section(
    name="siteStats",
    struct=structs.SiteStat,
    title="Site stats",
    noun="site stat",
    place=9,
    names=(_prior("The total so far. Reading it replaces the total."),),
    in_events=True,
    form=Form(
        _SHOWN, {"stableID": "{game}-points", "displayName": "Points scored", "deedID": "points"}
    ),
    values="site_stats",
    backtest="site_stats",
)
SUSPICIONS = Section(
    name="suspicions",
    struct=structs.Suspicion,
    title="Suspicions",
    noun="suspicion",
    place=11,
    required=("displayName", "valueExp"),
    expressions={"valueExp": "condition"},
    in_events=True,
    form=Form(
        ("displayName", "valueExp", "description"),
        {
            "stableID": "new-suspicion",
            "displayName": "Solved too fast",
            "valueExp": "$play.solved && time < 5",
        },
    ),
    backtest="suspicions",
)
DEEDS = Section(
    name="deeds",
    struct=structs.DeedDeclaration,
    title="Deeds",
    noun="deed",
    rules_of=lambda _: [],
    expressions={},
    backtest=None,
)

# In the order of the fields of `Augmentations`.
SECTIONS = (
    LEADERBOARDS,
    PUZZLE_STATS,
    PLAYER_STATS,
    STAT_DISPLAYS,
    PERSISTED_DEEDS,
    TABLE,
    SIDEBAR,
    NOTABLES,
    ACHIEVEMENTS,
    CHECKLISTS,
    NEWS,
    SITE_STATS,
    SUSPICIONS,
    DEEDS,
)
BY_NAME = {section.name: section for section in SECTIONS}
IN_DISPLAY_ORDER = tuple(sorted(SECTIONS, key=lambda section: section.place))


def sections_with(name: str) -> list[Section]:
    """Those whose expressions can read this name."""
    return [section for section in SECTIONS if section.has_name(name)]
