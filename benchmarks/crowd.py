"""A simulated crowd for the speed benchmark, made in bulk inside PostgreSQL. Nobody played."""

import datetime as dt

import asyncpg

from puzzlery._features.site import Site
from puzzlery._results.leaderboards import store
from puzzlery._results.leaderboards.keys import FIRST, key_of
from puzzlery._results.leaderboards.ranks import recount
from puzzlery._rules.boards.results import Period
from puzzlery._rules.content.structs import Leaderboard

PLAYERS = 1_000_000
# These have tokens, and a history.
REGULARS = 500_000
BOARD_SIZE = 100_000
# The values of Ribbit's boards, as load.lua draws them.
RANGES = {
    "points": (10, 3000),
    "time": (30, 1800),
    "instaplonks": (20, 900),
    "wordsToStarred": (1, 20),
}


class Players:
    """Only what every release stores in the same way. A player's token is their id."""

    def __init__(self, connection: asyncpg.Connection) -> None:
        self._sql = connection
        self._plays = 0

    async def add(self, count: int, with_tokens: int) -> None:
        # Keys are right by construction, and checking them would take most of the time.
        await self._sql.execute(
            f"""
            set session_replication_role = replica; select setseed(0.5);
            insert into players (name)
            select 'Simulated ' || n from generate_series(1, {count}) n;
            insert into tokens (hash, player_id)
            select sha256(n::text::bytea), n from generate_series(1, {with_tokens}) n
            """
        )

    async def begin(self, puzzle_id: int, first: int, count: int) -> int:
        """Start these players' plays. Returns what to add to a player's id for their play's."""
        offset, self._plays = 10**9 + self._plays - first, self._plays + count
        await self._sql.execute(
            """
            insert into plays (id, started_at, player_id, puzzle_id, kind) overriding system value
            select n + $1::bigint, now(), n, $2, 'daily' from generate_series($3::integer, $4) n
            """,
            offset,
            puzzle_id,
            first,
            first + count - 1,
        )
        return offset

    async def settle(self) -> None:
        """So that no load is measured while PostgreSQL digests the bulk writes."""
        await self._sql.execute("vacuum analyze")
        await self._sql.execute("checkpoint")


class Crowd(Players):
    def __init__(
        self, site: Site, connection: asyncpg.Connection, boards: list[Leaderboard]
    ) -> None:
        super().__init__(connection)
        self._site = site
        self._boards = boards
        self._days = 0
        self.today = site.calendar.today()

    async def gather(self) -> None:
        await self.add(PLAYERS, REGULARS)
        await self._sql.execute(
            f"""
            insert into player_stats
            select n, 'ribbit', '', 9, 900, '{{"frogs": 9, "words": 90}}',
                   '{{"points": [[900], [2000]], "time": [[400], [900]]}}'
            from generate_series(1, {REGULARS}) n
            """
        )

    async def fill_boards(self, date: dt.date, first: int = 1) -> None:
        for board in self._boards:
            await self.fill_board(board, date, first, BOARD_SIZE)

    async def fill_board(self, config: Leaderboard, date: dt.date, first: int, size: int) -> None:
        key = config.stable_id, Period.of(None, date)
        async with self._site.database.transaction() as connection:
            board = (await store.open_boards(connection, {key: config}))[key]
        low, high = RANGES[config.stable_id.split(":")[1]]
        results = [key_of(board.result(value, None)) for value in range(low, high + 1)]
        # In no order, as players come, so that the indexes are no tidier than real ones.
        await self._sql.execute(
            f"""
            insert into entries (result, finished_at, player_id, board_id)
            select result, clock_timestamp(), n, {board.id} from (
                select n, result from (
                    select n, 1 + floor({high - low} * (random() + random()) / 2)::bigint as place
                    from generate_series({first}, {first + size - 1}) n
                ) drawn join unnest($1::bytea[]) with ordinality as t (result, place) using (place)
                order by random()
            ) arrivals
            """,
            results,
        )
        async with self._site.database.transaction() as connection:
            await recount(connection, [(board.id, FIRST)] * size)

    async def live_through(self, days: int) -> None:
        """Add earlier days, each as busy as today, whose plays copy one of today's."""
        for _ in range(days):
            self._days += 1
            date = self.today - dt.timedelta(days=1 + self._days)
            first = 1 + self._days * BOARD_SIZE % REGULARS
            puzzle_id = await self._sql.fetchval(
                """
                insert into puzzles (game, date, front_matter, body) values ('ribbit', $1, '{}', '')
                returning id
                """,
                date,
            )
            offset = await self.begin(puzzle_id, first, BOARD_SIZE)
            await self._sql.execute(
                """
                insert into completions (
                    play_id, finished_at, player_id, puzzle_id, date, game, revision_id, kind,
                    solved, deeds, receipt_template, receipt_numbers, receipt_texts
                )
                select n + $1::bigint, $3::date, n, $2, $3, game, 1, kind, solved, deeds,
                       receipt_template, receipt_numbers, receipt_texts
                from generate_series($4::integer, $5) n,
                     (select * from completions where game = 'ribbit' limit 1) model
                """,
                offset,
                puzzle_id,
                date,
                first,
                first + BOARD_SIZE - 1,
            )
            await self.fill_boards(date, first)

    async def leave_transient_deeds(self) -> int:
        """Every earlier play's, as if their day had only now closed."""
        status = await self._sql.execute(
            """
            insert into transient_deeds
            select play_id, $1::date - 2, '{"wordsPerMinute": 119}' from completions where date < $1
            """,
            self.today,
        )
        return int(status.split()[-1])

    async def bytes_an_entry(self) -> float:
        size: float = await self._sql.fetchval(
            """
            select (pg_total_relation_size('entries') + pg_total_relation_size('rank_ranges'))
                   / (select count(*)::float8 from entries)
            """
        )
        return size
