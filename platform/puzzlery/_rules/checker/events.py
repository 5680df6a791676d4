"""The checks on an event's file."""

import datetime as dt
from collections.abc import Iterator

from puzzlery._base.files.spelling import quoted, suggest
from puzzlery._rules.checker.constants import check_names
from puzzlery._rules.checker.findings import Diagnosis, Finding
from puzzlery._rules.checker.formats import check_format
from puzzlery._rules.checker.sections import Layer, check_sections
from puzzlery._rules.checker.survey import Survey
from puzzlery._rules.content.events import Event, Goal
from puzzlery._rules.content.layout import Address

_LONGEST = {"week": dt.timedelta(weeks=1), "year": dt.timedelta(days=365)}


def check_event(event: Event, survey: Survey) -> Iterator[Finding]:
    yield from _check_times(event)
    yield from check_names(event.names, survey, may_be_null=False)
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


def _check_goal(goal: Goal, event: Event, survey: Survey) -> Iterator[Finding]:
    layers = [
        survey.site.layer,
        *survey.layers.values(),
        *(part.augmentations for part in event.games),
    ]
    stats = {stat.stable_id for layer in layers for stat in layer.site_stats if not stat.disabled}
    if goal.site_stat_stable_id not in stats and not survey.unreadable:
        message = f"Nothing in siteStats produces {quoted(goal.site_stat_stable_id)}."
        advice = suggest(goal.site_stat_stable_id, sorted(stats))
        yield Finding(("siteStatStableID",), f"{message} {advice}")
    no_text = Diagnosis("a goal has no text. For its value, write %@.")
    for finding in check_format(goal.format_string, no_text, needs_value=True):
        yield finding.under("formatString")
