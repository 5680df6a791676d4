"""The shapes of game configs, variants and front-matter.

A disabled entry needs only its id, so other required fields have a blank default here and the
checks insist on them.
"""

import datetime as dt
import re
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from puzzlery._base.wire.leaderboards import Order, Rotation
from puzzlery._rules.content.fields import (
    DeedId,
    DeedKind,
    Disabled,
    DisplayName,
    Expression,
    FilterExp,
    FormatString,
    Id,
    Index,
    Label,
    OptionalStableId,
    Prose,
    SchemaHint,
    ScoreTechnique,
    SecondaryName,
    Shape,
    ShownLabel,
    ShownProse,
    Slug,
    SortValue,
    StableId,
    ValueExp,
    about,
    section,
)
from puzzlery._rules.content.look import Help, Look, LookField
from puzzlery._rules.content.names import title_of


class Entry(Shape, frozen=True, kw_only=True):
    """One item in a section's list."""

    disabled: Disabled = False

    @property
    def key(self) -> str | int | None:
        """What a later layer names to replace this entry. Without one it is only ever added."""
        return getattr(self, "stable_id", None)


class Measure(Entry, frozen=True, kw_only=True):
    """An entry that takes a number from a play."""

    deed_id: DeedId = None
    value_exp: ValueExp = None
    filter_exp: FilterExp = None


class Presented(Measure, frozen=True, kw_only=True):
    """Puzzmo's common fields."""

    display_name: DisplayName = ""
    secondary_name: SecondaryName = None
    format_string: FormatString = "%@"
    order: Annotated[Order, about("Which values rank first on a board.")] = "Higher=better"
    sort_value: SortValue = None


class Leaderboard(Presented, frozen=True, kw_only=True):
    """A ranking of players."""

    stable_id: Annotated[Id, about("The board's permanent id, as game-<slug>:<name>.")]
    subscore_exp: Annotated[Expression | None, about("A second value that breaks ties.")] = None
    rotation: Annotated[Rotation | None, about("How long a board lasts. Daily if absent.")] = None
    score_technique: Annotated[
        ScoreTechnique | None,
        about("Sum each day's best, or every entry. If absent, a player's best entry counts."),
    ] = None
    hidden: Annotated[bool, about("Shown only when the play names it in showLeaderboards.")] = False
    icons: Annotated[tuple[Slug, ...], section("Games whose icons go above the board.")] = ()
    rules: Annotated[
        ShownProse | None, about("Tells players how it is scored, one rule a line.")
    ] = None
    champions_league: Annotated[
        bool, about("A day's winners rank on a champions' board for the next seven days.")
    ] = False
    post_completion: Annotated[bool, about("Feed it only from play after the finish.")] = False


class AggregateStat(Measure, frozen=True, kw_only=True):
    """A running value. A deedID adds to it; a valueExp replaces it, and can read `prior`."""

    stable_id: StableId


class UserStatDisplay(Entry, frozen=True, kw_only=True):
    """A line on a player's profile."""

    display_id: Annotated[Index, about("The line's permanent number, from 0.")]
    user_aggregate_stat_stable_id: Annotated[Id, about("The stableID of the stat to show.")] = ""
    format_string: FormatString = "%@"
    hide_exp: Annotated[Expression | None, about("Hides the line if true. Sees `value`.")] = None
    order: Annotated[float, about("Its place among the lines. Lower comes first.")] = 0

    @property
    def key(self) -> int:
        return self.display_id


class PersistedDeed(Presented, frozen=True, kw_only=True):
    """A deed worked out from others, rounded down and kept for good."""

    stable_id: Annotated[Id | None, about("The new deed's id. If absent, deedID is used.")] = None

    @property
    def key(self) -> str | None:
        return self.stable_id or self.deed_id


class TableRow(Entry, frozen=True, kw_only=True):
    """A row of the table shown after a play."""

    stable_id: OptionalStableId = None
    title: Annotated[ShownLabel, about("The row's heading.")] = ""
    persisted_deed_id: Annotated[Id, about("The persisted deed to show.")] = ""
    format_string: FormatString = "%@"


class SidebarRow(Presented, frozen=True, kw_only=True):
    """A row shown among the leaderboard results after a play."""

    stable_id: OptionalStableId = None


class Notable(Entry, frozen=True, kw_only=True):
    """A badge for a remarkable play."""

    stable_id: OptionalStableId = None
    value_exp: Annotated[Expression | None, about("Awards the badge if true.")] = None
    notable_name: Annotated[Id, about("The badge to award.")] = ""
    notable_index: Annotated[Index | None, about("Puzzmo's set of badges. Not needed.")] = None
    title: Annotated[ShownLabel | None, about("What players see. If absent, the name's words.")] = (
        None
    )
    icon: Annotated[Label | None, about("An emoji.")] = None
    description: Annotated[ShownLabel | None, about("How the badge is earned.")] = None

    @property
    def shown_title(self) -> str:
        return self.title or title_of(re.sub(r"(?<=[a-z])(?=[A-Z])", "-", self.notable_name))


class Achievement(Entry, frozen=True, kw_only=True):
    """A badge that may look at a player's totals, and everyone's."""

    stable_id: StableId
    name: DisplayName = ""
    description: Annotated[ShownLabel | None, about("How it is earned.")] = None
    icon: Annotated[Label | None, about("An emoji.")] = None
    tier: Annotated[Literal["basic", "fancy", "rare", "mythic"], about("How it looks.")] = "basic"
    unlock_exp: Annotated[
        Expression | None, about("Awards it if true. Sees round, game.player and game.everyone.")
    ] = None
    status: Annotated[Label | None, about("With draft, nobody gets it.")] = None
    timing: Annotated[Label | None, about("Puzzmo's. Here a play's end awards it.")] = None
    site_mapping: Annotated[Any, about("Puzzmo's. Not needed here.")] = None


class ChecklistItem(Shape, frozen=True, kw_only=True):
    """One step of a checklist."""

    title: Annotated[ShownLabel | None, about("What the player should do.")] = None
    subtitle: Annotated[ShownLabel | None, about("A second line.")] = None
    expand_md: Annotated[ShownProse | None, about("Longer help, in Markdown.")] = None
    increment_exp: Annotated[Expression | None, about("The progress that a play makes.")] = None
    filter_exp: FilterExp = None
    target_count: Annotated[Index, about("The progress that finishes the step.")] = 1
    live_update: Annotated[bool, about("Also advance during play.")] = False


class Checklist(Entry, frozen=True, kw_only=True):
    """Steps that teach a game."""

    stable_id: StableId
    type: Annotated[Literal["tutorial"], about("The kind of checklist.")] = "tutorial"
    items: Annotated[tuple[ChecklistItem, ...], section("The steps, in order.")] = ()
    title: Annotated[ShownLabel | None, about("The heading.")] = None
    instructions_visible_from_item_index: Annotated[
        Index | None, about("How many steps unlock the game's help.")
    ] = None


class NewsRule(Measure, frozen=True, kw_only=True):
    """News of a daily play, for the player's followers and clubs."""

    stable_id: StableId
    display_name: DisplayName = ""
    format_string: FormatString = "%@"
    spoiler: Annotated[bool, about("Keep all of it from those still to play, not just %TD.")] = (
        False
    )


class SiteStat(Measure, frozen=True, kw_only=True):
    """A total over all players. A value is added to it, unless its expression reads `prior`."""

    stable_id: StableId
    display_name: DisplayName = ""
    format_string: FormatString = "%@"


class Suspicion(Entry, frozen=True, kw_only=True):
    """A reason for an admin to look at a play. Players are never told of it."""

    stable_id: StableId
    display_name: Annotated[Label, about("What the admin reads, such as Solved too fast.")] = ""
    value_exp: Annotated[Expression | None, about("Flags the play if true.")] = None
    description: Annotated[Prose | None, about("Advice for the admin who judges the play.")] = None


_OtherSpelling = Literal["integer", "int", "float", "bool", "string", "array"]
_KINDS: dict[DeedKind | _OtherSpelling, DeedKind] = {
    **dict.fromkeys(("number", "integer", "int", "float"), "number"),
    **dict.fromkeys(("boolean", "bool"), "boolean"),
    **dict.fromkeys(("text", "string"), "text"),
    **dict.fromkeys(("list", "array"), "list"),
    "object": "object",
}


class DeedDeclaration(Entry, frozen=True, kw_only=True):
    """A deed that the game reports."""

    id: Annotated[Id, about("The deed's id, such as words-found.")]
    type: Annotated[Literal[DeedKind, _OtherSpelling], about("Its kind of value.")] = "number"
    text: Annotated[bool, about("True if it comes with a textRepresentation.")] = False
    texts: Annotated[
        tuple[ShownLabel, ...], section("Texts that it may have, each in every language, for %TD.")
    ] = ()
    persist: Annotated[bool, about("Keep it for good, even if a report does not ask.")] = False
    description: Annotated[Prose | None, about("What it means, for other designers.")] = None
    min: Annotated[float | None, about("The lowest value that an honest play can have.")] = None
    max: Annotated[float | None, about("The highest value that an honest play can have.")] = None

    @property
    def key(self) -> str:
        return self.id

    @property
    def kind(self) -> DeedKind:
        return _KINDS[self.type]


class Augmentations(Shape, frozen=True, kw_only=True):
    """The rules that turn a play's deeds into boards, stats and tables."""

    leaderboards: Annotated[tuple[Leaderboard, ...], section("Rankings of players.")] = ()
    puzzle_aggregate_stats: Annotated[
        tuple[AggregateStat, ...], section("Values kept for each puzzle, over all its players.")
    ] = ()
    user_aggregate_stats: Annotated[
        tuple[AggregateStat, ...], section("Lifetime values kept for each player.")
    ] = ()
    user_stat_displays: Annotated[
        tuple[UserStatDisplay, ...], section("How a player's stats appear on their profile.")
    ] = ()
    persisted_deeds: Annotated[
        tuple[PersistedDeed, ...], section("Deeds worked out from others, and kept for good.")
    ] = ()
    completion_table: Annotated[tuple[TableRow, ...], section("The table after a play.")] = ()
    completion_sidebar: Annotated[tuple[SidebarRow, ...], section("The sidebar after a play.")] = ()
    completion_notables: Annotated[tuple[Notable, ...], section("Badges to award.")] = ()
    achievements: Annotated[tuple[Achievement, ...], section("Badges for totals.")] = ()
    checklists: Annotated[tuple[Checklist, ...], section("Tutorials.")] = ()
    force_game_settings: Annotated[
        dict[str, Any], section("Settings of the game that the player cannot change.")
    ] = field(default_factory=dict)
    news: Annotated[tuple[NewsRule, ...], section("News for a player's followers.")] = ()
    site_stats: Annotated[tuple[SiteStat, ...], section("Totals over all players.")] = ()
    suspicions: Annotated[tuple[Suspicion, ...], section("Plays for an admin to look at.")] = ()
    deeds: Annotated[tuple[DeedDeclaration, ...], section("The deeds that the game reports.")] = ()


class AchievementsFile(Shape, frozen=True, kw_only=True):
    """A game's achievements, in a file of their own."""

    schema: SchemaHint = field(default=None, name="$schema")
    game: Annotated[Label | None, about("Puzzmo's slug. Here the file's name is used.")] = None
    team: Annotated[Label | None, about("Puzzmo's name for the makers. Not needed here.")] = None
    achievements: Annotated[tuple[Achievement, ...], section("The badges.")] = ()

    @property
    def augmentations(self) -> Augmentations:
        return Augmentations(achievements=self.achievements)


class VariantChoice(Shape, frozen=True, kw_only=True):
    """The variant that a puzzle belongs to."""

    slug: Annotated[Slug, about("The name of a file in variants/<game>/.")]
    subvariant_slug: Annotated[Slug | None, about("A file in variants/<game>/<variant>/.")] = None


Names = Annotated[
    dict[str, Any],
    section("Constants for expressions. A null one is left for a variant or a puzzle to give."),
]


class FrontMatter(Shape, frozen=True, kw_only=True):
    """What a puzzle file says about itself, above its body."""

    schema: SchemaHint = field(default=None, name="$schema")
    version: Annotated[Literal[1], about("The format's version.")] = field(default=1, name="_v")
    display_name: Annotated[
        ShownLabel | None, about("Replaces the game's name. | breaks lines.")
    ] = None
    emoji: Annotated[Label | None, about("Goes before the name.")] = None
    short_description: Annotated[ShownLabel | None, about("One line about the puzzle.")] = None
    author: Annotated[ShownLabel | None, about("Who made the puzzle.")] = None
    editors_note: Annotated[ShownProse | None, about("Plain text, shown after the finish.")] = None
    variant: Annotated[VariantChoice | None, about("The variant to inherit from.")] = None
    augmentations: Annotated[Augmentations, about("Added to those inherited.")] = Augmentations()
    help: Help = None
    look: LookField = Look()
    names: Names = field(default_factory=dict)


_PuzzleDate = Annotated[
    str, Meta(pattern=r"^(19|2[0-9])[0-9]{2}-[0-9]{2}-[0-9]{2}$", examples=["2031-07-07"])
]


class PuzzleHeader(FrontMatter, frozen=True, kw_only=True):
    """What a puzzle file says about itself, and when it is to be played."""

    # It is not stored with the rest, because a puzzle can be moved to another day.
    date: Annotated[_PuzzleDate | None, about("The day to schedule it on.")] = None

    @property
    def day(self) -> dt.date | None:
        """None also for a date that does not exist, which the checker reports."""
        try:
            return dt.date.fromisoformat(self.date or "")
        except ValueError:
            return None


class Variant(FrontMatter, frozen=True, kw_only=True):
    """Front-matter that the puzzles of a variant or subvariant share."""

    unique_stats: Annotated[bool | None, about("Keep its player stats apart.")] = None
    unique_bests: Annotated[
        bool | None, about("Keep its personal bests apart, as for a smaller board.")
    ] = None
    always_listed: Annotated[
        bool | None,
        about(
            "Show it in Practice and Boards even before its first puzzle opens. "
            "False also refuses, until then, a program that asks for it by its slug."
        ),
    ] = None


_Colour = Annotated[
    str, Meta(pattern=r"^#([0-9a-fA-F]{3}){1,2}$", examples=["#2a7f62"], max_length=7)
]


class GameInfo(Shape, frozen=True, kw_only=True):
    """How a game is presented."""

    display_name: Annotated[ShownLabel | None, about("The game's name.")] = None
    slug: Annotated[Label | None, about("Puzzmo's slug. Here the file's name is used.")] = None
    team_id: Annotated[Label | None, about("Puzzmo's id for the makers. Not needed here.")] = None
    emoji: Annotated[Label | None, about("Goes before the name.")] = None
    oneliner: Annotated[ShownLabel | None, about("One line about the game.")] = None
    description: Annotated[ShownProse | None, about("A longer account of the game.")] = None
    highlight_color: Annotated[_Colour | None, about("The game's colour, as hex digits.")] = None
    icon_path: Annotated[Label | None, about("An SVG icon, relative to this file.")] = None
    help_path: Annotated[Label | None, about("Help in Markdown, relative to this file.")] = None


class Output(Shape, frozen=True, kw_only=True):
    """Where a game's build goes."""

    dir: Annotated[Label | None, about("The build folder, relative to this file.")] = None


Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_Date = Annotated[str, Meta(pattern=r"^([0-9]{4}-)?[0-9]{2}-[0-9]{2}$", examples=["04-01"])]


class ScheduleRule(Shape, frozen=True, kw_only=True):
    """What the generator makes on some days. A date beats a weekday, and later beats earlier."""

    weekdays: Annotated[tuple[Weekday, ...], section("Days of the week.")] = ()
    dates: Annotated[tuple[_Date, ...], section("YYYY-MM-DD, or MM-DD for every year.")] = ()
    variant: Annotated[VariantChoice | None, about("The variant. If absent, the plain game.")] = (
        None
    )
    options: Annotated[dict[str, Label], section("Choices that the generator offers.")] = field(
        default_factory=dict
    )


Schedule = Annotated[tuple[ScheduleRule, ...], section("What to generate on which days.")]
_Build = Annotated[
    Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$", examples=["0123456789abcdef" * 2])] | None,
    about("The build that the site hosts. `puzzlery add-game` sets it."),
]
_Refereed = Annotated[
    bool, about("Use the built-in game of this name, rather than a game of the site's own.")
]


class ConfigFile(Augmentations, frozen=True, kw_only=True):
    """A game config as written: a puzzmo.json envelope, or the bare sections."""

    schema: SchemaHint = field(default=None, name="$schema")
    game: Annotated[GameInfo, about("The game's name and looks.")] = GameInfo()
    integrations: Annotated[Augmentations, about("The sections, in an envelope.")] = Augmentations()
    version: Annotated[Literal[1], about("The older envelope's version.")] = field(
        default=1, name="_v"
    )
    augmentations: Annotated[Augmentations, about("The sections, in Puzzmo's older envelope.")] = (
        Augmentations()
    )
    output: Annotated[Output, about("Where the game's build goes.")] = Output()
    schedule: Schedule = ()
    names: Names = field(default_factory=dict)
    build: _Build = None
    refereed: _Refereed = False
    help: Help = None
    look: LookField = Look()


class GameConfig(Shape, frozen=True, kw_only=True):
    """A game config, the same whichever way it was written."""

    game: Annotated[GameInfo, about("The game's name and looks.")] = GameInfo()
    augmentations: Annotated[Augmentations, about("All its sections.")] = Augmentations()
    help: Help = None
    look: LookField = Look()
    output: Annotated[Output, about("Where the game's build goes.")] = Output()
    schedule: Schedule = ()
    names: Names = field(default_factory=dict)
    refereed: _Refereed = False
    build: _Build = None
