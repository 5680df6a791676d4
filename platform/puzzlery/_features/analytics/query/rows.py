"""The rows that a query counts, with only the columns that it reads."""

import datetime as dt
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.wire.query import Of
from puzzlery._features.analytics.query import players
from puzzlery._features.analytics.query.statement import FENCE, Statement
from puzzlery._features.analytics.query.store import DatedPuzzle
from puzzlery._features.analytics.query.wall_clock import day_played, wall_time
from puzzlery._features.analytics.sessions import COUNTED

_CAPITALS = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
# Games take a word in any case. The database's locale may know only ASCII's cases.
_ASCII_WORD = "lower(btrim(m.move ->> 'word') collate \"C\")"
_WORD = f"""
    case when octet_length(m.move ->> 'word') = length(m.move ->> 'word') then {_ASCII_WORD}
         else translate({_ASCII_WORD}, '{_CAPITALS}', '{_CAPITALS.lower()}') end
"""


class Asked(NamedTuple):
    """Which plays a query is about."""

    of: Of
    first: dt.date
    last: dt.date
    puzzles: Sequence[DatedPuzzle]


class Rows:
    """`rows[name]` gives a column's SQL, and notes that the statement needs it."""

    def __init__(self, calendar: Calendar, statement: Statement, asked: Asked) -> None:
        self.asked = asked
        self._calendar = calendar
        self._statement = statement
        self._read = {"player_id"}

    def __getitem__(self, column: str) -> str:
        if column == "last_closed":
            return self._last_closed
        if column in players.FIRST_PLAY_COLUMNS and self._read.isdisjoint(
            players.FIRST_PLAY_COLUMNS
        ):
            self._statement.join(self._with_first_play)
        if column in players.DAY_COLUMNS and self._read.isdisjoint(players.DAY_COLUMNS):
            self._statement.join(self._with_days)
            self._read.add("day")
        self._read.add(column)
        return column

    def leave_out_after(self, last: dt.date) -> None:
        puzzles = [puzzle for puzzle in self.asked.puzzles if puzzle.date <= last]
        self.asked = self.asked._replace(last=min(last, self.asked.last), puzzles=puzzles)

    def sql(self) -> str:
        """Call it once every column has been read."""
        known = self._columns()
        columns = ", ".join(
            f"{known[name]} as {name}" for name in sorted(self._read & known.keys())
        )
        return f"select {columns} from {self._tables()}"

    @cached_property
    def _last_closed(self) -> str:
        return self._statement.parameter(self._calendar.last_closed(), "date")

    def _tables(self) -> str:
        asked, parameter = self.asked, self._statement.parameter
        games = parameter(sorted({puzzle.game for puzzle in asked.puzzles}), "text[]")
        first, last = parameter(asked.first, "date"), parameter(asked.last, "date")
        in_range = f"c.game = any({games}) and c.date between {first} and {last}"
        # PostgreSQL drops a left join whose columns go unused.
        extras = f"""
            left join transient_deeds t on t.play_id = c.play_id
            left join players u on u.id = {self._play}.player_id
        """
        if asked.of == "completions":
            return f"""
                completions c left join puzzles z on z.id = c.puzzle_id {extras}
                where {in_range} and {COUNTED}
            """
        if asked.of == "moves":
            is_last = "lead(index) over (order by index) is null"
            extras += f"""
                cross join lateral (
                    select index, seconds, move, {is_last if "is_last" in self._read else "null"}
                    from moves where play_id = p.id {FENCE}
                ) m (index, seconds, move, is_last)
            """
        puzzles = parameter([puzzle.id for puzzle in asked.puzzles], "integer[]")
        # Naming is_match lets it use the index of plays by puzzle.
        return f"""
            plays p left join puzzles z on z.id = p.puzzle_id
            left join completions c on c.play_id = p.id and {in_range} {extras}
            where p.puzzle_id = any({puzzles}) and p.kind in ('daily', 'archive') and not p.is_match
              and c.voided is not true
        """

    @property
    def _play(self) -> str:
        """The table that has the play's player and puzzle."""
        return "c" if self.asked.of == "completions" else "p"

    def _columns(self) -> dict[str, str]:
        play_id = "c.play_id" if self.asked.of == "completions" else "p.id"
        moves = f"select coalesce(max(index) + 1, 0) from moves where play_id = {play_id}"
        targets = 'lower(z.targets::text collate "C")::text[]'
        plain = {
            "play_id": play_id,
            "player_id": f"{self._play}.player_id",
            "puzzle_id": f"{self._play}.puzzle_id",
            "variant": "z.variant",
            "subvariant": "z.subvariant",
            "persisted": "c.deeds",
            "transient": "t.deeds",
            "account": "case when not u.deleted then u.handle is not null or u.linked end",
            "moves": f"case when z.rules_version is not null and c.imported is not true "
            f"then ({moves}) end",
            "move_index": "m.index",
            "move_seconds": "m.seconds",
            "move": "m.move",
            "is_last": "m.is_last",
            "word": _WORD,
            "wrong": f"case when z.targets <> '{{}}' then {_WORD} <> all({targets}) end",
            **(self._of_completions() if self.asked.of == "completions" else self._of_plays()),
        }
        wall = wall_time(self._calendar, self._statement, "c.finished_at")
        plain["hour"] = f"date_part('hour', {wall})"
        if "since_open" in self._read:
            plain["since_open"] = self._since_open()
        return plain

    def _of_completions(self) -> dict[str, str]:
        return {
            "game": "c.game",
            "date": "c.date",
            "day": day_played(self._calendar, self._statement),
            "solved": "c.solved",
            "archive": "c.kind = 'archive'",
            "imported": "c.imported",
            "finished": "true",
            "abandoned": "false",
            "revision_id": "case when not c.imported then c.revision_id end",
        }

    def _of_plays(self) -> dict[str, str]:
        calendar, statement = self._calendar, self._statement
        begun_on = f"{wall_time(calendar, statement, 'p.started_at')}::date"
        idle_since = statement.parameter(calendar.now() - DAY, "timestamptz")
        clock = "select seconds from moves where play_id = p.id order by index desc limit 1"
        # The play's clock leaves out its pauses.
        elapsed = f"coalesce(({clock}), 0) + p.paused_seconds + p.uncounted_seconds"
        live_at_start = """
            coalesce(
                (select revision_id from deploys where created_at <= p.started_at
                 order by id desc limit 1),
                (select revision_id from deploys order by id limit 1)
            )
        """
        return {
            "game": "z.game",
            "date": "z.date",
            "day": f"""
                case when c.play_id is not null then {day_played(calendar, statement)}
                     when p.kind = 'daily' then z.date else {begun_on} end
            """,
            "solved": "c.solved is true",
            "archive": "coalesce(c.kind, p.kind) = 'archive'",
            "imported": "c.imported is true",
            "finished": "c.play_id is not null",
            "abandoned": f"""
                case when c.play_id is not null or z.date > {self._last_closed} then false
                     else p.started_at + make_interval(secs => {elapsed}) <= {idle_since} end
            """,
            "revision_id": f"""
                case when c.play_id is null then {live_at_start}
                     when not c.imported then c.revision_id end
            """,
        }

    def _since_open(self) -> str:
        dates = [puzzle.date for puzzle in self.asked.puzzles] or [self.asked.first]
        days = range((dates[-1] - dates[0]).days + 1)
        openings = [self._calendar.opens_at(dates[0] + day * DAY) for day in days]
        listed = self._statement.parameter(openings, "timestamptz[]")
        opened = f"({listed})[c.date - {self._statement.parameter(dates[0], 'date')} + 1]"
        return f"extract(epoch from c.finished_at - {opened})::float8"

    def _with_first_play(self, rows: str) -> str:
        return players.with_first_play(self._calendar, self._statement, rows)

    def _with_days(self, rows: str) -> str:
        return players.with_days(
            self._calendar,
            self._statement,
            rows,
            (self.asked.first, self.asked.last),
            looks_ahead="next_day" in self._read,
            has_unfinished=self.asked.of != "completions",
        )
