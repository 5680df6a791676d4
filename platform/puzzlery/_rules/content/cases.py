"""The shape of a file of test cases."""

from typing import Annotated, Any

from msgspec import Meta, field

from puzzlery._base.languages import ENGLISH
from puzzlery._base.wire.completions import MAX_DEEDS, Deeds
from puzzlery._rules.content.fields import Id, Label, Shape, Slug, about
from puzzlery._rules.content.limits import MAX_CASES_IN_A_FILE, MAX_PLAYS_IN_A_CASE
from puzzlery._rules.content.structs import VariantChoice

_DATE = r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}"
_Date = Annotated[str, Meta(pattern=rf"^{_DATE}$", examples=["2027-04-01"])]
_Time = Annotated[str, Meta(pattern=rf"^({_DATE}[T ])?[0-9]{{2}}:[0-9]{{2}}$", examples=["18:30"])]
_NamedDeeds = Annotated[dict[str, Any], Meta(max_length=MAX_DEEDS)]
# A number is compared with the value, and text with the value as players see it.
_Results = dict[str, float | str | None]


class CasePlay(Shape, frozen=True, kw_only=True):
    """One play, given by its deeds or by its moves."""

    game: Annotated[Slug, about("The game's slug.")]
    date: Annotated[_Date | None, about("The puzzle's. If absent, the next day.")] = None
    player: Annotated[Label, about("A name, to tell players apart.")] = ""
    variant: Annotated[
        Label | VariantChoice | None, about("A variant's slug, or variant/subvariant.")
    ] = None
    scheduled: Annotated[
        bool, about("True to play the variant that the schedule or an event picks for its date.")
    ] = False
    deeds: Annotated[
        _NamedDeeds | Deeds | None, about("Values by deed id, or a list as a game reports it.")
    ] = None
    puzzle: Annotated[str | None, about("A puzzle file's text, with any front-matter.")] = None
    moves: Annotated[tuple[Any, ...] | None, about("The moves, as the API takes them.")] = None
    seconds: Annotated[
        Annotated[float, Meta(ge=0, le=10**7)] | None, about("How long the moves take in all.")
    ] = None
    pauses: Annotated[
        tuple[Annotated[float, Meta(ge=0, le=10**7)], ...],
        Meta(max_length=100),
        about("With moves: the seconds that each pause lasts."),
    ] = ()
    solved: Annotated[bool | None, about("False for a loss. Moves decide it themselves.")] = None
    finished_at: Annotated[_Time | None, about("On the site's clock. Noon if absent.")] = None
    archive: Annotated[bool, about("True for a play of a day that is over.")] = False
    offered: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        about("How many games have a puzzle that day. If absent, every game in the content."),
    ] = None
    events: Annotated[tuple[Slug, ...] | None, about("To run in place of its date's events.")] = (
        None
    )


class Expectations(Shape, frozen=True, kw_only=True):
    """What should come of the last play. Whatever is left out is not looked at."""

    leaderboards: Annotated[_Results, about("What it posts, by board. Null is no entry.")] = field(
        default_factory=dict
    )
    entries: Annotated[
        _Results, about("The player's entry after it, by board: a total or a best. Null is none.")
    ] = field(default_factory=dict)
    user_stats: Annotated[dict[str, float | None], about("The player's stats after it.")] = field(
        default_factory=dict
    )
    puzzle_stats: Annotated[dict[str, float | None], about("The puzzle's stats after it.")] = field(
        default_factory=dict
    )
    badges: Annotated[
        tuple[Id, ...] | dict[str, bool | None] | None,
        about("Every badge that it earns, or true or false for some."),
    ] = None
    news: Annotated[
        tuple[Id, ...] | dict[str, bool | str | None] | None,
        about("Every news rule that tells of it, or the text, true or false for some."),
    ] = None
    suspicions: Annotated[
        tuple[Id, ...] | dict[str, bool | None] | None,
        about("Every suspicion that flags it, or true or false for some."),
    ] = None
    table: Annotated[_Results, about("Rows by their titles. Null is no row.")] = field(
        default_factory=dict
    )
    deeds: Annotated[dict[str, Any], about("Its deeds. Null is no such deed.")] = field(
        default_factory=dict
    )
    variant: Annotated[
        Label | None, about('Its variant, or variant/subvariant. "" is the plain game.')
    ] = None
    refused: Annotated[bool | None, about("True if the game refuses its last move.")] = None


class Case(Shape, frozen=True, kw_only=True):
    """Some plays on an empty site, and what should come of the last."""

    name: Annotated[Label, about("What the case shows.")]
    plays: Annotated[
        tuple[CasePlay, ...],
        Meta(description="They run in order.", min_length=1, max_length=MAX_PLAYS_IN_A_CASE),
    ]
    language: Annotated[Label, about("The language of the text that it expects.")] = ENGLISH
    expect: Annotated[Expectations, about("What should come of the last play.")]


CaseFile: Any = Annotated[tuple[Case, ...], Meta(min_length=1, max_length=MAX_CASES_IN_A_FILE)]
