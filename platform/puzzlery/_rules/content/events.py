"""Events: content that applies across the site for a while. Times are in the site's zone."""

import datetime as dt
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from msgspec import Meta, defstruct, field

import puzzlery_expr as expr
from puzzlery._base.errors import NotFoundError
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.content.fields import (
    FormatString,
    Id,
    Label,
    SchemaHint,
    Shape,
    ShownLabel,
    ShownProse,
    Slug,
    about,
    section,
)
from puzzlery._rules.content.sections import SECTIONS
from puzzlery._rules.content.structs import Augmentations, VariantChoice

_DAY = dt.timedelta(days=1)
_WEEK = dt.timedelta(weeks=1)
_Moment = Annotated[
    str,
    Meta(
        pattern=r"^[12][0-9]{3}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2})?$",
        examples=["2025-12-24", "2025-12-24T18:00"],
    ),
]


class Goal(Shape, frozen=True, kw_only=True):
    """What all players work toward together."""

    site_stat_stable_id: Annotated[Id, about("The siteStats entry whose growth counts.")]
    target: Annotated[float, Meta(gt=0, description="How much it should grow in the event.")]
    format_string: FormatString = "%@"


class _ForGame(Shape, frozen=True, kw_only=True):
    game: Annotated[Slug, about("The game's slug.")]
    variant: Annotated[
        VariantChoice | None, about("The variant to generate on the event's days.")
    ] = None
    force_game_settings: Annotated[
        dict[str, Any], section("Settings for the daily puzzles of the event's days.")
    ] = field(default_factory=dict)


_EVENT_SECTIONS = [each for each in SECTIONS if each.in_events]

if TYPE_CHECKING:  # mypy cannot follow a base class that is made at run time.
    _WithSections = _ForGame
else:
    _WithSections = defstruct(
        "_WithSections",
        [(each.field, each.declaration.type, ()) for each in _EVENT_SECTIONS],
        bases=(_ForGame,),
        kw_only=True,
    )


class EventGame(_WithSections, frozen=True, kw_only=True):
    """What one game gains while the event runs."""

    @property
    def augmentations(self) -> Augmentations:
        return Augmentations(**{each.field: getattr(self, each.field) for each in _EVENT_SECTIONS})


class Event(Shape, frozen=True, kw_only=True):
    """Something that holds across the site for a while."""

    schema: SchemaHint = field(default=None, name="$schema")
    display_name: Annotated[ShownLabel, about("The name that players see on Today.")]
    emoji: Annotated[Label | None, about("Goes before the name.")] = None
    description: Annotated[ShownProse | None, about("What players should know of it.")] = None
    first: Annotated[_Moment, about("Its first day, or the minute that it starts.")] = field(
        name="from"
    )
    last: Annotated[_Moment, about("Its last day, or the minute that it ends.")] = field(name="to")
    every: Annotated[Literal["week", "year"] | None, about("How often it comes again.")] = None
    names: Annotated[dict[str, Any], section("Values that every expression can read.")] = field(
        default_factory=dict
    )
    goal: Annotated[Goal | None, about("Shown on Today, with a progress bar.")] = None
    games: Annotated[tuple[EventGame, ...], section("Boards and badges of its own.")] = ()

    @property
    def starts(self) -> dt.datetime:
        """Raises ValueError for a date that does not exist, as `ends` does."""
        return dt.datetime.fromisoformat(self.first)

    @property
    def ends(self) -> dt.datetime:
        is_a_day = len(self.last) == len("YYYY-MM-DD")
        return dt.datetime.fromisoformat(self.last) + is_a_day * _DAY


class Run(NamedTuple):
    """One of the times that an event takes place."""

    slug: str
    event: Event
    starts: dt.datetime
    ends: dt.datetime

    @property
    def id(self) -> str:
        """The key of its goal's progress. A one-off event keeps it when its dates are moved."""
        return f"{self.slug}/{self.starts.date()}" if self.event.every else self.slug


class Events:
    def __init__(self, by_slug: Mapping[str, Event]) -> None:
        self.by_slug = dict(sorted(by_slug.items()))

    def running_at(self, moment: dt.datetime) -> list[Run]:
        runs = (_run_at(slug, event, moment) for slug, event in self.by_slug.items())
        return sorted((run for run in runs if run), key=lambda run: run.starts)

    def parts_on(self, game: str, date: dt.date) -> list[EventGame]:
        """What shapes a day's puzzle: the events that are running as the day opens."""
        runs = self.running_at(dt.datetime.combine(date, dt.time.min))
        return [part for run in runs for part in run.event.games if part.game == game]

    def settings_on(self, game: str, date: dt.date) -> dict[str, Any]:
        parts = self.parts_on(game, date)
        return {name: value for part in parts for name, value in part.force_game_settings.items()}

    def supposed(self, slug: str) -> Run:
        """A run that is always on, for trying an event outside its dates."""
        if slug not in self.by_slug:
            message = f"There is no event {quoted(slug)}. {suggest(slug, self.by_slug)}"
            raise NotFoundError(message, field="event")
        return Run(slug, self.by_slug[slug], dt.datetime.min, dt.datetime.max)  # noqa: DTZ901

    def names_in(self, runs: Iterable[Run]) -> dict[str, Any]:
        """These runs' names. Other events' names are undefined, so a deed cannot stand in."""
        given = {name: value for run in runs for name, value in run.event.names.items()}
        return dict.fromkeys(self.name_types, expr.UNDEFINED) | given

    @cached_property
    def name_types(self) -> dict[str, expr.Type]:
        types: dict[str, list[expr.Type]] = {}
        for event in self.by_slug.values():
            for name, value in event.names.items():
                types.setdefault(name, [expr.Type.missing()]).append(expr.Type.of(value))
        return {name: reduce(or_, each) for name, each in types.items()}


def _run_at(slug: str, event: Event, moment: dt.datetime) -> Run | None:
    # A stored revision is not checked again, and 29 February does not come every year.
    with suppress(ValueError):
        starts, ends = event.starts, event.ends
        if moment < starts:
            return None
        if event.every == "week":
            shift = (moment - starts) // _WEEK * _WEEK
            starts, ends = starts + shift, ends + shift
        elif event.every == "year":
            years = moment.year - starts.year - (moment < starts.replace(year=moment.year))
            starts, ends = (each.replace(year=each.year + years) for each in (starts, ends))
        if moment < ends:
            return Run(slug, event, starts, ends)
    return None
