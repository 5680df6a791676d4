"""The events that are on now. One that is yet to start is a secret."""

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.formats import format_value
from puzzlery._base.numbers import tidy
from puzzlery._base.wire.common import Number
from puzzlery._base.wire.events import EventBoard, EventGoal, RunningEvent
from puzzlery._results.stats.site_totals import read_totals
from puzzlery._rules.content.content import Content
from puzzlery._rules.content.events import Run
from puzzlery._rules.fold.site_totals import TotalKey, goal_keys


def runs_now(calendar: Calendar, content: Content) -> list[Run]:
    return content.events.running_at(calendar.event_time(calendar.now()))


async def running_events(
    connection: Connection, calendar: Calendar, content: Content
) -> list[RunningEvent]:
    """One statement if any has a goal, and otherwise none."""
    runs = runs_now(calendar, content)
    totals = await read_totals(connection, goal_keys(runs))
    return [
        RunningEvent(
            slug=run.slug,
            display_name=run.event.display_name,
            emoji=run.event.emoji,
            description=run.event.description,
            ends_at=run.ends.replace(tzinfo=calendar.zone),
            goal=_goal(run, totals),
            leaderboards=[
                EventBoard(board.stable_id, board.display_name, each.game)
                for each in run.event.games
                for board in each.augmentations.leaderboards
                if not (board.hidden or board.disabled)
            ],
        )
        for run in runs
    ]


def _goal(run: Run, totals: dict[TotalKey, Number]) -> EventGoal | None:
    if (goal := run.event.goal) is None:
        return None
    [key] = goal_keys([run])
    value, target = totals.get(key, 0), tidy(goal.target)
    return EventGoal(
        value=value,
        target=target,
        formatted=format_value(goal.format_string, value),
        formatted_target=format_value(goal.format_string, target),
        reached=value >= target,
    )
