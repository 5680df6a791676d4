"""The checks on an event's file."""

import datetime as dt
from collections.abc import Iterator

from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.checker.findings import Diagnosis, Finding
from puzzlery._rules.checker.formats import check_format
from puzzlery._rules.checker.scopes import is_name
from puzzlery._rules.checker.sections import Layer, check_sections
from puzzlery._rules.checker.survey import OUR_NAMES, Survey
from puzzlery._rules.content.events import Event, Goal
from puzzlery._rules.content.layout import Address
from puzzlery._rules.content.names import STANDARD_DEEDS, scope_name
from puzzlery._rules.content.sections import SECTIONS

_LONGEST = {"week": dt.timedelta(weeks=1), "year": dt.timedelta(days=365)}
_TAKEN = OUR_NAMES | {each.name for section in SECTIONS for each in section.names}
_WORDS = frozenset({"true", "false", "null", "undefined", "this"})


def check_event(event: Event, survey: Survey) -> Iterator[Finding]:
    yield from _check_times(event)
    yield from _check_names(event, survey)
    if event.goal:
        yield from (finding.under("goal") for finding in _check_goal(event.goal, event, survey))
    for index, part in enumerate(event.games):
        if part.game in survey.games:
            layer = Layer(
                part.game, None, [Address(part.game)], {("games", index): part.augmentations}
            )
            yield from check_sections(layer, survey)
        else:
            message = f"There is no game {quoted(part.game)}. {suggest(part.game, survey.games)}"
            yield Finding(("games", index, "game"), message)


def _check_times(event: Event) -> Iterator[Finding]:
    for field, written in (("from", event.first), ("to", event.last)):
        try:
            dt.datetime.fromisoformat(written)
        except ValueError:
            yield Finding((field,), f"There is no such day or time as {quoted(written)}.")
            return
    if event.ends <= event.starts:
        yield Finding(("to",), 'This is not after "from", so the event would never run.')
    elif event.every and event.ends - event.starts > _LONGEST[event.every]:
        message = f'It would overlap itself every {event.every}. "to" is where its first run ends.'
        yield Finding(("to",), message)
    elif event.every == "year" and (2, 29) in {
        (t.month, t.day) for t in (event.starts, event.ends)
    }:
        message = "It starts or ends as 29 February begins, so it will run in leap years only."
        yield Finding(("every",), message, "warning")


def _check_names(event: Event, survey: Survey) -> Iterator[Finding]:
    declared = (
        str(entry.key)
        for layer in survey.layers.values()
        for entry in (*layer.deeds, *layer.persisted_deeds)
    )
    deeds = set(map(scope_name, (*STANDARD_DEEDS, *declared)))
    games = set(map(scope_name, survey.games))
    for name, value in event.names.items():
        path = ("names", name)
        if not is_name(name) or name in _WORDS:
            message = 'Expressions could not read this. Use a name like "doublePoints".'
            yield Finding(path, message, at_key=True)
        elif name in _TAKEN or name in games or name.removesuffix("Text") in deeds:
            whose = "Puzzlery's" if name in _TAKEN else "a game's" if name in games else "a deed's"
            yield Finding(
                path, f"This name is {whose}, and would hide it. Choose another.", at_key=True
            )
        elif value is None:
            yield Finding(path, "Give this a value, such as true or 2.")


def _check_goal(goal: Goal, event: Event, survey: Survey) -> Iterator[Finding]:
    layers = [*survey.layers.values(), *(part.augmentations for part in event.games)]
    stats = {stat.stable_id for layer in layers for stat in layer.site_stats if not stat.disabled}
    if goal.site_stat_stable_id not in stats and not survey.unreadable:
        message = f"Nothing in siteStats produces {quoted(goal.site_stat_stable_id)}."
        advice = suggest(goal.site_stat_stable_id, sorted(stats))
        yield Finding(("siteStatStableID",), f"{message} {advice}")
    no_text = Diagnosis("a goal has no text. For its value, write %@.")
    for finding in check_format(goal.format_string, no_text, needs_value=True):
        yield finding.under("formatString")
