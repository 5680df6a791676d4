"""One puzzle: how its plays ended, and where the others stopped."""

import datetime as dt
import json
from collections.abc import Mapping

from msgspec.structs import replace

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import MAX_NAME_LENGTH, Query
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import (
    Dashboard,
    Table,
    headline,
    histogram,
    narrowed,
)
from puzzlery._features.analytics.dashboards.game import headlines_of, result_charts
from puzzlery._results.stats.store import puzzle_stats

IDLE = dt.timedelta(hours=24)
_LOST = "$play.finished && !solved"
_STOPPED_AT = {"moves": "$play.moves", "time": "($play.moves > 0 ? $play.lastMoveSeconds : time)"}


async def puzzle_dashboard(connection: Connection, calendar: Calendar, puzzle: Puzzle) -> Dashboard:
    date, has_moves = puzzle.date, puzzle.is_refereed
    assert date is not None
    idle_since = calendar.now() - IDLE if date <= calendar.last_closed() else None
    stopped = store.stopped(puzzle.id, idle_since, has_moves=has_moves)
    finished = store.finished(puzzle.game, date, date, puzzle.id)
    turnouts = await store.turnouts(connection, date, date, puzzle.game)
    [turnout] = (each for each in turnouts if each.puzzle_id == puzzle.id)
    given_up = await store.count_given_up(connection, stopped)
    summary, _ = await store.summaries(connection, finished)
    ended = Query(
        game=puzzle.game,
        first=str(date),
        last=str(date),
        filter=f"puzzle == {puzzle.id}",
        measures={},
    )
    begun = replace(ended, of="plays")
    playing = turnout.started - turnout.finished - given_up
    headlines = [
        headline("Started", turnout.started, begun, "count()"),
        headline("Solved", turnout.solved, begun, "sum(solved) || 0"),
        headline("Lost", turnout.finished - turnout.solved, begun, f"sum({_LOST}) || 0"),
        headline("Given up", given_up, begun, "sum($play.abandoned) || 0"),
        headline("In progress", playing, begun, "sum(!$play.finished && !$play.abandoned) || 0"),
        *(each for each in headlines_of(summary, ended) if "Median" in each.name),
    ]

    by_move = (
        "moves",
        "Where players stop",
        "Plays lost or given up, by the number of their last move. At 0, the player only looked. "
        "Imported plays have no moves, and are left out.",
        "Moves made",
    )
    by_time = (
        "time",
        "When players stop",
        "Plays lost or given up, by the time of their last move. Those with no move are left out, "
        "unless they were imported with a time."
        if has_moves
        else "Lost plays, by the time that they reported. This game reports only how a play ends, "
        "so nobody can know at which move, or when, a player gave up.",
        "Seconds",
    )
    charts = [
        await histogram(
            connection,
            stopped,
            column,
            title=title,
            about=about,
            axis=axis,
            query=narrowed(begun, f"($play.abandoned || {_LOST})"),
            expression=_STOPPED_AT[column],
            not_lost="Given up",
        )
        for column, title, about, axis in ([by_move, by_time] if has_moves else [by_time])
    ]
    charts += await result_charts(connection, finished, ended, turnout.finished)
    stats = (await puzzle_stats(connection, puzzle.id)).stats
    return Dashboard(headlines, charts, _stats_table(stats, ended) if stats else None)


def _stats_table(stats: Mapping[str, float], plays: Query) -> Table:
    """The query reads the stored values, since a rule may depend on the order of the plays."""
    measures = {}
    for number, stat in enumerate(stats, 1):
        name = stat if len(stat) <= MAX_NAME_LENGTH else f"{number}. {stat}"[:MAX_NAME_LENGTH]
        measures[name] = f"max($puzzle.stats[{json.dumps(stat, ensure_ascii=False)}])"
    return Table(
        "Aggregate stats",
        "What the game’s puzzleAggregateStats hold for this puzzle.",
        {"Stat": "", "Value": ""},
        list(stats.items()),
        replace(plays, measures=measures),
    )
