"""The rows that a query counts, with only the columns that it reads."""

import datetime as dt
from functools import cached_property

from puzzlery._base.calendar import DAY, Calendar
from puzzlery._base.db.pool import Connection
from puzzlery._features.analytics.query.players import JOINS
from puzzlery._features.analytics.query.statement import FENCE, Statement
from puzzlery._features.analytics.query.store import Asked
from puzzlery._features.analytics.query.wall_clock import day_played, wall_time
from puzzlery._features.analytics.sessions import COUNTED

_CAPITALS = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
# Games take a word in any case. The database's locale may know only ASCII's cases.
_WORD = f"""
    case when octet_length(typed) = length(typed) then lower(typed)
         else translate(lower(typed), '{_CAPITALS}', '{_CAPITALS.lower()}') end
"""


async def read_only_these_days(connection: Connection) -> None:
    """For the rest of the transaction, make reading a whole table or index look costly.

    PostgreSQL does not know that a month's plays lie together. It would read every month's, and a
    query would grow slower with the site's history.
    """
    await connection.execute("set local enable_seqscan = off; set local cpu_index_tuple_cost = 0.5")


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
        if column == "every_game":
            return self._statement.parameter(self.asked.every_game, "text[]")
        if column == "ratings":
            return self._ratings
        if (join := JOINS.get(column)) and join not in map(JOINS.get, self._read):
            self._statement.join(
                lambda rows: join(self._calendar, self._statement, self.asked, rows)
            )
            self._read |= {"play_id", "day"}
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

    @cached_property
    def _ratings(self) -> str:
        return self._statement.parameter(self.asked.ratings, "jsonb")

    def _tables(self) -> str:
        asked, parameter = self.asked, self._statement.parameter
        games = parameter(sorted({puzzle.game for puzzle in asked.puzzles}), "text[]")
        first, last = parameter(asked.first, "date"), parameter(asked.last, "date")
        in_range = f"c.game = any({games}) and c.date between {first} and {last}"
        puzzles = "puzzles"
        if "wrong" in self._read:
            # The fence has each puzzle's answers put in small letters once, not once a move.
            puzzles = f"""(
                select id, game, date, variant, subvariant, rules_version,
                       nullif(lower(targets::text collate "C"), '{{}}')::text[] as answers
                from puzzles where date between {first} and {last} {FENCE}
            )"""
        # PostgreSQL drops a left join whose columns go unused.
        joins = f"""
            left join {puzzles} z on z.id = {self._play}.puzzle_id
                and z.date between {first} and {last}
            left join puzzle_stats s on s.puzzle_id = {self._play}.puzzle_id
            left join transient_deeds t on t.play_id = c.play_id
        """
        if asked.of == "completions":
            return f"completions c {joins} where {in_range} and {COUNTED}"
        ids = parameter([puzzle.id for puzzle in asked.puzzles], "integer[]")
        # Naming is_match lets it use the index of plays by puzzle.
        begun = f"p.puzzle_id = any({ids}) and p.kind in ('daily', 'archive') and not p.is_match"
        if asked.of == "moves":
            return f"""
                plays p left join completions c on c.play_id = p.id and {in_range} {joins}
                cross join lateral ({self._moves()}) m where {begun} and c.voided is not true
            """
        # A full join is always done with a hash table. Otherwise the site's size would decide
        # between that and a look-up for each play, which is half as much work again. Asking
        # `is not null` would let the planner make it a left join.
        return f"""
            (select * from plays p where {begun}) p
            full join (select * from completions c where {in_range}) c on c.play_id = p.id {joins}
            where num_nulls(p.id) <> 1 and c.voided is not true
        """

    def _moves(self) -> str:
        """Those of the play `p`. PostgreSQL works out only the columns that are used."""
        is_last = "lead(index) over (order by index) is null" if "is_last" in self._read else "null"
        return f"""
            select index, seconds, move, btrim(move ->> 'word') collate "C" as typed,
                   {is_last} as is_last
            from moves where play_id = p.id {FENCE}
        """

    @property
    def _play(self) -> str:
        """The table that has the play's player and puzzle."""
        return "c" if self.asked.of == "completions" else "p"

    def _columns(self) -> dict[str, str]:
        play_id = "c.play_id" if self.asked.of == "completions" else "p.id"
        moves = f"select coalesce(max(index) + 1, 0) from moves where play_id = {play_id}"
        plain = {
            "play_id": play_id,
            "player_id": f"{self._play}.player_id",
            "puzzle_id": f"{self._play}.puzzle_id",
            "variant": "z.variant",
            "subvariant": "z.subvariant",
            "stats": "s.stats",
            "persisted": "c.deeds",
            "transient": "t.deeds",
            "moves": f"case when z.rules_version is not null and c.imported is not true "
            f"then ({moves}) end",
            "last_move": f"(select seconds from moves where play_id = {play_id} "
            "order by index desc limit 1)",
            "move_index": "m.index",
            "move_seconds": "m.seconds",
            "move": "m.move",
            "is_last": "m.is_last",
            "word": _WORD,
            "wrong": f"{_WORD} <> all(z.answers)",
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
