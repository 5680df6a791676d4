"""Ready questions for the query page."""

import datetime as dt
from collections.abc import Collection
from functools import partial

from puzzlery._base.date_range import recent_days
from puzzlery._base.wire.query import Query

_GAME = {"game": "$play.game"}
# Imported history has no unfinished plays, true hours or revisions.
_PLAYED_HERE = "!$play.imported"
_GUESSING_GAMES = ("wardle", "slidefive")
# Most newcomers must have had a week in which to come back.
_TIME_TO_RETURN = dt.timedelta(weeks=8)
_HARDER = {"seconds": "avg(time)", "solved": "avg(solved)", "players": "players()"}


def examples(today: dt.date, games: Collection[str]) -> dict[str, Query]:
    query = partial(Query, first=recent_days(today)[0], last="today")
    return {
        "Which first game keeps players best?": query(
            first=str(today - _TIME_TO_RETURN),
            filter="$play.first",
            group_by={"first game": "$player.firstGame"},
            measures={
                "back next day": "avg($player.cameBackNextDay)",
                "back in a week": "avg($player.cameBackInAWeek)",
                "new players": "count()",
            },
            intervals=True,
        ),
        "What share of plays are finished?": query(
            of="plays",
            filter=_PLAYED_HERE,
            group_by=_GAME | {"variant": "variant"},
            measures={"finished": "avg($play.finished)", "started": "count()"},
            intervals=True,
        ),
        "Which games are played together?": query(
            filter="$player.games > 1",
            group_by=_GAME | {"on the same day as": "each($player.otherGames)"},
            measures={"plays": "count()", "players": "players()"},
        ),
        "At what hour do people play?": query(
            filter=_PLAYED_HERE, group_by={"hour": "$play.hour"}, measures={"plays": "count()"}
        ),
        "What do people guess wrong, and when do they give up?": query(
            game=next((game for game in _GUESSING_GAMES if game in games), None),
            of="moves",
            group_by={"move": "$move.index + 1"},
            measures={
                "reached": "count()",
                "gave up": "avg($move.last && $play.abandoned)",
                "commonest wrong guess": "mode($move.wrong ? $move.word : undefined)",
            },
        ),
        "What are the points a second?": query(
            filter="points !== undefined && time > 0",
            group_by=_GAME,
            measures={"points a second": "sum(points) / sum(time)"},
            intervals=True,
        ),
        "Did the variant make it harder?": query(
            group_by=_GAME | {"variant": "variant"}, measures=_HARDER, intervals=True
        ),
        "Did that deploy make it harder?": query(
            filter=_PLAYED_HERE,
            group_by=_GAME | {"revision": "revision"},
            measures=_HARDER,
            intervals=True,
        ),
        "Do accounts and guests differ?": query(
            of="plays",
            filter=f"{_PLAYED_HERE} && $player.account !== undefined",
            group_by={"kind": "$player.account ? 'account' : 'guest'"},
            measures={
                "finished": "avg($play.finished)",
                "back next day": "avg($player.cameBackNextDay)",
                "plays each": "count() / players()",
                "players": "players()",
            },
            intervals=True,
        ),
    }
