"""Players' current streaks, which take no longer to read after years of play than after a week.

Counting goes back day by day, but stops at the player's mark for the game. A mark is the length of
their streak on a past date. Whatever changes plays of that date or earlier must forget the mark.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzlery._base.calendar import DAY
from puzzlery._base.db.pool import Connection, array_text, text_columns
from puzzlery._base.db.statements import Read, Rows, Write, nothing_to_read, write
from puzzlery._catalog.players.store import lock_players
from puzzlery._results.stats.streaks import IS_BRIDGED, IS_WON, MARKED_AGO
from puzzlery._rules.fold.streaks import StreakDays

_MOST_DAYS_COUNTED = 7

# For each player and game: the streak that ends on the day before $3, how many days were counted
# to find it, its mark's date, and whether $3 itself is won or bridged. $4 is today.
_COUNT = f"""
    select player, slug,
           counted.length + case when reached = mark.date then mark.length else 0 end,
           $3 - reached, mark.date, {IS_WON} is not null, {IS_BRIDGED} is true
    from (select $3::date as day, $4::date as today) asked
    cross join unnest($1::text::integer[]) player cross join unnest($2::text::text[]) slug
    left join lateral (
        select date, length from streak_marks where player_id = player and game = slug limit 1
    ) mark on true
    cross join lateral (
        with recursive walk (day, length) as (
            select $3 - 1, 0
            union all
            select day - 1, length + (won is not null)::integer
            from walk, lateral (select {IS_WON} as won offset 0) w
            where day is distinct from mark.date and (won or {IS_BRIDGED})
        )
        select day as reached, length from walk order by day limit 1
    ) counted
"""


class Streak(NamedTuple):
    until_yesterday: int
    days_counted: int
    marked_on: dt.date | None
    is_won_today: bool
    is_bridged_today: bool

    def length(self, *, can_still_play: bool) -> int:
        """Today ends a streak only once the player has no puzzle of the game left to play."""
        goes_on = self.is_won_today or self.is_bridged_today or can_still_play
        return self.until_yesterday + self.is_won_today if goes_on else 0

    def needs_mark(self, today: dt.date) -> bool:
        # A mark is that recent only if the clock has gone back, and its days may be played again.
        is_too_recent = self.marked_on is not None and self.marked_on > today - MARKED_AGO
        return is_too_recent or self.days_counted > _MOST_DAYS_COUNTED


# By player and then by game.
Streaks = defaultdict[int, dict[str, Streak]]


def reading_streaks(
    player_ids: Collection[int], games: Collection[str], today: dt.date
) -> Read[Streaks]:
    if not games:
        return nothing_to_read(defaultdict(dict))
    return Read(_COUNT, [array_text(player_ids), array_text(games), today, today], _streaks)


def _streaks(rows: Rows) -> Streaks:
    streaks: Streaks = defaultdict(dict)
    for player_id, game, *streak in rows:
        streaks[player_id][game] = Streak(*streak)
    return streaks


async def current_streak(connection: Connection, player_id: int, game: str, today: dt.date) -> int:
    streak = (await reading_streaks([player_id], [game], today).on(connection))[player_id][game]
    has_finished_all = not streak.is_won_today and await connection.fetchval(
        """
        select count(*) between 1 and (
            select count(*) from completions
            where player_id = $1 and game = $2 and date = $3 and kind = 'daily'
        ) from puzzles where game = $2 and date = $3
        """,
        player_id,
        game,
        today,
    )
    return streak.length(can_still_play=not has_finished_all)


async def mark_streaks(
    connection: Connection, player_id: int, games: Collection[str], today: dt.date
) -> None:
    """In a transaction. The player's lock keeps their plays from changing while it counts."""
    await lock_players(connection, [player_id])
    date = today - MARKED_AGO
    arguments = array_text([player_id]), array_text(games), date + DAY, today
    rows = await connection.fetch(_COUNT, *arguments)
    await write(connection, _mark_writes([row[:3] for row in rows], date))


def due_mark_writes(
    days: StreakDays, played: Iterable[tuple[int, str]], today: dt.date
) -> Iterator[Write]:
    """For those of these players and games whose streaks a commit had to count a long way back."""
    date = today - MARKED_AGO
    counted = [today - DAY * ago for ago in range(1, _MOST_DAYS_COUNTED + 2)]
    due = [
        (player_id, game, days.ending(player_id, game, date))
        for player_id, game in played
        if all(days.runs_through(player_id, game, day) for day in counted)
    ]
    return _mark_writes(due, date)


def _mark_writes(lengths: Sequence[Sequence[object]], date: dt.date) -> Iterator[Write]:
    """Each is a player, a game and their streak on that date. The caller holds their locks."""
    if lengths:
        yield Write(
            """
            insert into streak_marks (player_id, game, length, date)
            select unnest($1::text::integer[]), unnest($2::text::text[]),
                   unnest($3::text::integer[]), $4::date
            on conflict (player_id, game) do update
            set date = excluded.date, length = excluded.length
            """,
            [*text_columns(lengths), date],
        )


async def forget_marks(connection: Connection, player_ids: Collection[int]) -> None:
    """The caller holds their locks."""
    if player_ids:
        query = "delete from streak_marks where player_id = any($1)"
        await connection.execute(query, list(player_ids))


async def forget_marks_over_plays(
    connection: Connection, player_id: int, play_ids: Collection[int]
) -> None:
    """The player's that have counted the date of one of these. The caller holds their lock."""
    await connection.execute(
        """
        delete from streak_marks m using plays p join puzzles z on z.id = p.puzzle_id
        where p.id = any($2) and m.player_id = $1 and m.game = z.game and m.date >= z.date
        """,
        player_id,
        list(play_ids),
    )


async def forget_marks_over(connection: Connection, puzzle_id: int) -> None:
    """Those that have counted this puzzle's date. The caller holds everyone's lock."""
    await connection.execute(
        """
        delete from streak_marks m using puzzles p
        where p.id = $1 and m.game = p.game and m.date >= p.date
        """,
        puzzle_id,
    )
