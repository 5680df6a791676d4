"""What a lake holds. Each table is the SQL view of its name, less the partitions' two columns."""

import datetime as dt
from typing import NamedTuple

from puzzlery._features.analytics.export.table import Columns
from puzzlery._features.analytics.query.secrets import without_secrets

# Raise this when a table's columns or rows change, so that older lakes are written again.
FORMAT = 1


class Day(NamedTuple):
    game: str
    date: dt.date


class LakeTable(NamedTuple):
    name: str
    # These are public: a column may be added at the end, but none may change or go.
    columns: Columns
    # For PostgreSQL's `format`, with a game, a date, and the last date that has closed. Its order
    # is total, so the same rows always make the same file.
    sql: str


_GAME, _DATE, _LAST_CLOSED = "%1$L", "%2$L::date", "%3$L::date"
_OF_DAY = f"game = {_GAME} and date = {_DATE}"
_PLAY: Columns = {"play_id": "integer", "player_id": "integer", "puzzle_id": "integer"}
_VARIED: Columns = _PLAY | {"variant": "text", "subvariant": "text", "kind": "text"}

TABLES = (
    LakeTable(
        "completions",
        _VARIED
        | {
            "solved": "boolean",
            "finished_at": "time",
            "revision": "integer",
            "deeds": "json",
            "imported": "boolean",
        },
        f"""
        select play_id, player_id, puzzle_id, variant, subvariant, kind, solved, finished_at,
               revision, {without_secrets("deeds", _LAST_CLOSED)}, imported
        from analytics.completions c where {_OF_DAY} order by play_id
        """,
    ),
    LakeTable(
        "plays",
        _VARIED | {"started_at": "time", "finished_at": "time", "solved": "boolean"},
        f"""
        select play_id, player_id, puzzle_id, variant, subvariant, kind, started_at, finished_at,
               solved
        from analytics.plays where {_OF_DAY} order by play_id
        """,
    ),
    LakeTable(
        "moves",
        _PLAY | {"index": "integer", "seconds": "number", "move": "json", "reply": "json"},
        # Not from the view of moves, which has to wait for the day to end in every time zone.
        f"""
        select play_id, player_id, puzzle_id, index, seconds, move, reply
        from (select * from analytics.plays where {_OF_DAY} order by play_id) play
        join moves using (play_id)
        where {_DATE} <= {_LAST_CLOSED} order by play_id, index
        """,
    ),
)
