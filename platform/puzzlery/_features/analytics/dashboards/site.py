"""Who plays, how much, and whether they come back."""

import datetime as dt
from collections import Counter

from msgspec.structs import replace

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._base.wire.query import Query
from puzzlery._features.analytics.charts import Axis, Chart, bars, heatmap_row, line
from puzzlery._features.analytics.dashboards import store
from puzzlery._features.analytics.dashboards.dashboard import Dashboard, headline, narrowed, share

WEEK = 7 * DAY
WEEKS_FOLLOWED = 12
_NEW = "players($play.first)"
_FINISHED = "sum($play.finished)"
_RATE = "avg($play.finished)"


async def site_dashboard(
    connection: Connection, calendar: Calendar, first: dt.date, last: dt.date
) -> Dashboard:
    days = [str(first + DAY * day) for day in range((last - first).days + 1)]
    new, returning, started, finished = (Counter[str]() for _ in range(4))
    for day, cohort, count in await store.activity(connection, calendar, first, len(days), 1):
        (new if cohort == day else returning)[days[day]] += count
    for turnout in await store.turnouts(connection, first, last):
        started[str(turnout.date)] += turnout.started
        finished[str(turnout.date)] += turnout.finished

    players = await _players(connection, first, last)
    plays = Query(of="plays", first=str(first), last=str(last), measures={})
    daily = round((new + returning).total() / len(days), 1)
    rate = share(finished.total(), started.total())
    visits = "distinct(player + ' ' + $play.day)"
    headlines = [
        headline("Players a day", daily, players, f"round({visits} / {len(days)}, 1)"),
        headline("New players", new.total(), players, _NEW),
        headline("Plays started", started.total(), plays, "count()"),
        headline("Plays finished", finished.total(), plays, f"{_FINISHED} || 0"),
        headline("Completion rate", rate, plays, _RATE, "share"),
    ]
    plays = replace(plays, group_by={"Puzzle's date": "date"})
    active, begun = (days if counts.total() else [] for counts in (new + returning, started))
    by_date = Axis("Puzzle's date", "date")
    charts = [
        Chart(
            "Daily players",
            "Players who finished any play that day, archive plays included. "
            "A player is new on the day of their first.",
            Axis("Day", "date"),
            Axis("Players"),
            [
                bars(name, active, [counts[day] for day in active])
                for name, counts in (("Returning", returning), ("New", new))
            ],
            stacked=True,
            query=replace(
                players,
                group_by={"Day": "$play.day"},
                measures={"Returning": f"players() - {_NEW}", "New": _NEW},
            ),
        ),
        Chart(
            "Plays",
            "Plays of each date's puzzles, whenever they were played. A lost play is finished.",
            by_date,
            Axis("Plays"),
            [
                line(name, begun, [counts[day] for day in begun])
                for name, counts in (("Started", started), ("Finished", finished))
            ],
            query=replace(plays, measures={"Started": "count()", "Finished": _FINISHED}),
        ),
        Chart(
            "Completion rate",
            "Plays finished, as a share of those started. Today's is low while plays are in "
            "progress. Imported history holds only finished plays, so it raises the rate.",
            by_date,
            Axis("Finished", unit="share"),
            [line("Finished", begun, [share(finished[day], started[day]) for day in begun])],
            query=replace(plays, measures={"Finished": _RATE}),
        ),
        await _retention(connection, calendar, first, last),
    ]
    return Dashboard(headlines, charts)


async def _players(connection: Connection, first: dt.date, last: dt.date) -> Query:
    """The plays that were made on these days. An archive play's puzzle may be of any date."""
    opened = min(await store.first_date(connection) or first, first)
    played = f"$play.day >= '{first}' && $play.day <= '{last}'"
    return Query(first=str(opened), last=str(last), filter=played, measures={})


async def _retention(
    connection: Connection, calendar: Calendar, first: dt.date, last: dt.date
) -> Chart:
    monday = first - DAY * first.weekday()
    weeks = (last - monday) // WEEK + 1
    found = await store.activity(connection, calendar, monday, weeks * 7, 7)
    players = {(cohort, week): count for week, cohort, count in found}

    def cell(cohort: int, week: int) -> float | str:
        if week >= weeks:
            return ""
        if monday + WEEK * (week + 1) - DAY > calendar.last_closed():
            return "not over"
        return players.get((cohort, week), 0) / players[cohort, cohort]

    cohorts = [week for week in range(weeks) if (week, week) in players]
    later = range(1, min(weeks - 1 - min(cohorts, default=0), WEEKS_FOLLOWED) + 1)
    sunday = monday + WEEK * weeks - DAY
    # A cohort has a figure for a week only if that week has ended by this day.
    known = min(sunday, calendar.last_closed())
    measures = {
        f"Week {gap}": f"players($player.weeksSinceFirst == {gap}) / "
        f"players($player.firstWeek <= '{known - WEEK * (gap + 1) + DAY}')"
        for gap in later
    }
    query = replace(
        narrowed(await _players(connection, monday, sunday), f"$player.firstWeek >= '{monday}'"),
        group_by={"First week": "$player.firstWeek"},
        measures={"Players": "players()"} | measures,
    )
    return Chart(
        "Retention",
        "Players by the week, Monday to Sunday, in which they first finished a play, with their "
        "number. A cell is the share of them who finished one so many weeks later. "
        "Dots mark a week that is not over. It needs a range that touches two weeks.",
        Axis("Weeks later", "category"),
        Axis("First week", unit="share"),
        [
            heatmap_row(
                f"{monday + WEEK * cohort} ({players[cohort, cohort]:,})",
                [str(gap) for gap in later],
                [cell(cohort, cohort + gap) for gap in later],
            )
            for cohort in cohorts
        ],
        query=query,
        keys={
            "First week": [str(monday + WEEK * cohort) for cohort in cohorts],
            "Players": [players[cohort, cohort] for cohort in cohorts],
        },
    )
