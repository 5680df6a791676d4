"""Timed, site-wide content. Its times are those of the clock on the wall in the site's zone."""

import datetime as dt
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property, reduce
from operator import or_
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, field

import puzzlery_expr as expr
from puzzlery._base.errors import NotFoundError
from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.content import structs
from puzzlery._rules.content.fields import (
    FormatString,
    Id,
    Label,
    Prose,
    SchemaHint,
    Shape,
    Slug,
    about,
    section,
)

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


class EventGame(Shape, frozen=True, kw_only=True):
    """What one game gains while the event runs."""

    game: Annotated[Slug, about("The game's slug.")]
    leaderboards: Annotated[tuple[structs.Leaderboard, ...], section("Rankings of players.")] = ()
    completion_sidebar: Annotated[tuple[structs.SidebarRow, ...], section("Rows to show.")] = ()
    completion_notables: Annotated[tuple[structs.Notable, ...], section("Badges to award.")] = ()
    news: Annotated[tuple[structs.NewsRule, ...], section("News for a player's followers.")] = ()
    site_stats: Annotated[tuple[structs.SiteStat, ...], section("Totals over all players.")] = ()

    @property
    def augmentations(self) -> structs.Augmentations:
        names = set(self.__struct_fields__) - {"game"}
        return structs.Augmentations(**{name: getattr(self, name) for name in names})


class Event(Shape, frozen=True, kw_only=True):
    """Something that holds across the site for a while."""

    schema: SchemaHint = field(default=None, name="$schema")
    display_name: Annotated[Label, about("The name that players see on Today.")]
    emoji: Annotated[Label | None, about("Goes before the name.")] = None
    description: Annotated[Prose | None, about("What players should know of it.")] = None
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
        """What its goal's progress is kept under. Moving a single event's dates keeps that."""
        return f"{self.slug}/{self.starts.date()}" if self.event.every else self.slug


class Events:
    def __init__(self, by_slug: Mapping[str, Event]) -> None:
        self.by_slug = dict(sorted(by_slug.items()))

    def running_at(self, moment: dt.datetime) -> list[Run]:
        runs = (_run_at(slug, event, moment) for slug, event in self.by_slug.items())
        return sorted((run for run in runs if run), key=lambda run: run.starts)

    def supposed(self, slug: str) -> Run:
        """For a trial, in which the event is running whatever the time."""
        if slug not in self.by_slug:
            message = f"There is no event {quoted(slug)}. {suggest(slug, self.by_slug)}"
            raise NotFoundError(message, field="event")
        return Run(slug, self.by_slug[slug], dt.datetime.min, dt.datetime.max)  # noqa: DTZ901

    def names_at(self, moment: dt.datetime) -> dict[str, Any]:
        return self.names_in(self.running_at(moment))

    def names_in(self, runs: Iterable[Run]) -> dict[str, Any]:
        """Those of other events are undefined, so that no deed can pose as one."""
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
