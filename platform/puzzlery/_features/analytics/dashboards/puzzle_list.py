"""The list of puzzles, as numbers to download and as a query."""

import datetime as dt
from collections.abc import Mapping, Sequence

from puzzlery._base.wire.query import Query
from puzzlery._catalog.puzzles.store import Puzzle
from puzzlery._features.analytics.dashboards.dashboard import Table, share
from puzzlery._features.analytics.dashboards.store import Turnout


def puzzle_list(
    turnouts: Sequence[Turnout],
    puzzles: Mapping[int, Puzzle],
    game: str,
    first: dt.date,
    last: dt.date,
) -> Table:
    return Table(
        "Puzzles",
        "Finished is a share of the plays started, and solved is a share of those finished.",
        {
            "Date": "",
            "Game": "",
            "Puzzle": "",
            "Started": "",
            "Finished": "share",
            "Solved": "share",
        },
        [
            [
                str(each.date),
                puzzles[each.puzzle_id].game,
                each.puzzle_id,
                each.started,
                share(each.finished, each.started),
                share(each.solved, each.finished),
            ]
            for each in turnouts
        ],
        Query(
            game=game or None,
            of="plays",
            first=str(first),
            last=str(last),
            group_by={"Date": "date", "Game": "$play.game", "Puzzle": "puzzle"},
            measures={
                "Started": "count()",
                "Finished": "avg($play.finished)",
                "Solved": "sum(solved) / sum($play.finished)",
            },
            order_by="-Date",
        ),
    )
