"""One puzzle: how its plays ended, and where the others stopped."""

import datetime as dt

from puzzlery._base.calendar import Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._features.analytics.charts import shown
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import Dashboard, histogram
from puzzlery._features.analytics.dashboards.game import figures_of, result_charts
from puzzlery._results.stats.store import puzzle_stats

IDLE = dt.timedelta(hours=24)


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
    figures = {
        "Started": shown(turnout.started),
        "Solved": shown(turnout.solved),
        "Lost": shown(turnout.finished - turnout.solved),
        "Given up": shown(given_up),
        "In progress": shown(turnout.started - turnout.finished - given_up),
        **{name: value for name, value in figures_of(summary).items() if "Median" in name},
    }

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
            connection, stopped, column, title=title, about=about, axis=axis, not_lost="Given up"
        )
        for column, title, about, axis in ([by_move, by_time] if has_moves else [by_time])
    ]
    charts += await result_charts(connection, finished, turnout.finished)
    stats = (await puzzle_stats(connection, puzzle.id)).stats
    table = [["Stat", "Value"], *([name, shown(value)] for name, value in stats.items())]
    return Dashboard(figures, charts, table if stats else ())
